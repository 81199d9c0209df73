"""A team's page: its fixtures, its squad and its history, and what its captain can change."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spades_site.pages.league.frame import (
    action_on,
    feed_of,
    find_league,
    posted_id,
    posted_ids,
    posted_text,
    render_league,
)
from tournaments.events.people import Who
from tournaments.leagues import squads, teams
from tournaments.leagues.fixtures import fixtures, of_team
from tournaments.leagues.history import campaigns_of
from tournaments.leagues.models import SquadMember, Team
from tournaments.leagues.seasons import season_called
from tournaments.players.clubs import organizes
from tournaments.players.models import Player


def _find(request: HttpRequest, slug: str, pk: int) -> Team:
    league = find_league(request, slug)
    return get_object_or_404(league.teams.prefetch_related(teams.with_squad()), pk=pk)


@require_safe
@never_cache
def team(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    found, visitor = _find(request, slug, pk), request.user
    campaigns = campaigns_of(found)
    played = [each.division.season for each in reversed(campaigns)]
    season = season_called(played, request.GET.get("season", "")) or season_called(played)
    matches = of_team(found).filter(tournament__division__season=season)
    in_charge = found.captain == visitor or organizes(visitor, found.league.club_id)
    squad = list(found.squad.all())
    context = {
        "team": found,
        "campaigns": campaigns,
        "campaign": next((each for each in campaigns if each.division.season == season), None),
        "fixtures": fixtures(matches) if season else [],
        "manages": in_charge and not found.quit_at,
        "squad": [each for each in squad if in_charge or each.role != SquadMember.Role.INVITED],
        "own_place": next((each for each in squad if each.player == visitor), None),
        **feed_of(request, found.calendar_path),
    }
    return render_league(request, found.league, "team", context)


_action = action_on(_find)


@_action
def rename(request: HttpRequest, team: Team, by: Player) -> str:
    renamed = teams.rename_team(team=team, name=posted_text(request, "name"), by=by)
    return _("The team is now called %s.") % renamed.name


@_action
def add(request: HttpRequest, team: Team, by: Player) -> str:
    typed = posted_text(request, "who")
    by_name = organizes(by, team.league.club_id) and not typed.startswith("@")
    who = Who(name=typed) if by_name else Who(username=typed.removeprefix("@"))
    member = squads.add_to_squad(team=team, who=who, by=by)
    if member.role == SquadMember.Role.INVITED:
        return _("%s has been invited, and is in the squad on accepting.") % member.player.name
    return _("%s is in the squad, as a reserve.") % member.player.name


@_action
def join(request: HttpRequest, team: Team, by: Player) -> str:
    squads.join_squad(team=team, by=by)
    return _("You are in the squad of %s.") % team.name


@_action
def remove(request: HttpRequest, team: Team, by: Player) -> str:
    player_id = posted_id(request, "player")
    squads.remove_from_squad(team=team, player_id=player_id, by=by)
    return _("You are not in the squad.") if player_id == by.pk else _("Taken out of the squad.")


@_action
def regulars(request: HttpRequest, team: Team, by: Player) -> str:
    squads.set_regulars(team=team, player_ids=posted_ids(request, "players"), by=by)
    return _("They are the regulars from the next fixture on.")


@_action
def captain(request: HttpRequest, team: Team, by: Player) -> str:
    squads.set_captain(team=team, player_id=posted_id(request, "player"), by=by)
    return _("The captain has been chosen.")
