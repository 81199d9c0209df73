"""Teams: making them, naming them, and quitting."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.events.changes import lock_tournament, record
from tournaments.events.entries import name_of, save_lineups
from tournaments.events.models import Entry, Tournament
from tournaments.events.people import People, Who
from tournaments.leagues.leagues import lock_league, lock_to_organize, log
from tournaments.leagues.models import League, SquadMember, Team
from tournaments.leagues.telling import tell_of_quitting
from tournaments.matches.withdrawals import withdraw
from tournaments.players.clubs import organizes
from tournaments.players.models import Player
from tournaments.players.name_keys import name_key
from tournaments.players.names import clean_name
from tournaments.players.sanctions import require_good_standing

MAX_SQUAD = 12
MAX_TEAMS = 1000
Role = SquadMember.Role


@dataclass(frozen=True)
class TeamPlan:
    """One of the league's teams, by `id` or by name, or else a new one.

    `players` replace its squad: the regulars first, then any reserves.
    """

    name: str = ""
    players: Sequence[Who] = ()
    id: int | None = None
    # In its division. Teams with none follow in the order given.
    seed: int | None = None


def with_squad(path: str = "squad") -> "Prefetch[str]":
    return Prefetch(path, SquadMember.objects.select_related("player"))


def current_entries() -> QuerySet[Entry]:
    """Those that have fixtures still to play, in the order that their tournaments are locked."""
    playing = (Tournament.Status.OPEN, Tournament.Status.RUNNING)
    found = Entry.objects.filter(status=Entry.Status.ACTIVE, tournament__status__in=playing)
    return found.order_by("tournament_id")


def lock_to_captain(team: Team, by: Player) -> Team:
    """The team as it is now, in a locked league, for its captain or an organizer."""
    league = lock_league(team.league_id)
    team = league.teams.prefetch_related(with_squad()).get(pk=team.pk)
    require_captain(team, by)
    if team.quit_at:
        raise Conflict(_("%s has left the league.") % team.name)
    return team


def require_captain(team: Team, by: Player) -> None:
    if organizes(by, team.league.club_id):
        return
    if team.captain != by:
        raise Forbidden(_("Only the team's captain and the organizers can do that."))
    require_good_standing(by, team.league.club)


@transaction.atomic
def add_team(*, league: League, plan: TeamPlan, by: Player) -> Team:
    """It plays from the next season that is made."""
    league = lock_to_organize(league.pk, by)
    before = set(league.teams.values_list("pk", flat=True))
    team = save_teams(league, [plan])[0]
    if team.pk in before:
        raise _name_taken(team.name)
    log(league, by, _("Added the team %s.") % team.name)
    return team


def save_teams(league: League, plans: Sequence[TeamPlan]) -> list[Team]:
    """In a locked league. A team that had quit is back, and a player leaves any idle team."""
    known = list(league.teams.prefetch_related(with_squad()))
    by_id = {team.pk: team for team in known}
    by_name = {name_key(team.name): team for team in known}
    people, size = People(league.club, recognise=True), league.team_size
    people.prefer(player.pk for team in known for player in team.players)
    squads: dict[Team, list[Player]] = {}
    for plan in plans:
        players = [people.find(who) for who in plan.players]
        team = by_id.get(plan.id or 0)
        if plan.id and team is None:
            raise _invalid(_("The league has no team with the id %d.") % plan.id)
        if team is None:
            name = name_of(plan.name, players[:size])
            team = by_name.get(name_key(name)) or league.teams.create(name=name)
            by_name[name_key(name)] = team
        if team in squads:
            raise _invalid(_("The team “%s” is listed twice.") % team.name)
        squads[team] = players
    if len(by_name) > MAX_TEAMS:
        raise _invalid(_("A league has at most %s teams.") % f"{MAX_TEAMS:,}")
    people.save()
    _check_squads(league, {team: given or team.players for team, given in squads.items()})
    for team, players in squads.items():
        if players:
            _replace_squad(team, players, size)
    league.teams.filter(pk__in=[team.pk for team in squads]).update(quit_at=None)
    saved = league.teams.prefetch_related(with_squad()).in_bulk([team.pk for team in squads])
    return [saved[team.pk] for team in squads]


@transaction.atomic
def rename_team(*, team: Team, name: str, by: Player) -> Team:
    """Past seasons keep the name that it had then."""
    team, name = lock_to_captain(team, by), clean_name(name)
    others = team.league.teams.exclude(pk=team.pk).values_list("name", flat=True)
    if name_key(name) in map(name_key, others):
        raise _name_taken(name)
    if name == team.name:
        return team
    sentence = _("Renamed %(old)s to %(new)s.") % {"old": team.name, "new": name}
    team.name = name
    team.save(update_fields=["name"])
    for entry in current_entries().filter(team_season__team=team):
        tournament, entry.name = lock_tournament(entry.tournament_id), name
        save_lineups(tournament, [(entry, entry.players)])
        record(tournament, by, sentence)
    log(team.league, by, sentence)
    return team


@transaction.atomic
def quit_league(*, team: Team, by: Player, annul: bool = False) -> Team:
    """Its remaining fixtures are forfeits. With `annul`, none of this season's counts."""
    league = lock_to_organize(team.league_id, by)
    team = league.teams.get(pk=team.pk)
    if team.quit_at:
        return team
    for entry in current_entries().filter(team_season__team=team):
        tell_of_quitting(team, entry)
        withdraw(entry=entry, annul=annul, by=by)
    team.quit_at = timezone.now()
    team.save(update_fields=["quit_at"])
    team.squad.filter(role=Role.INVITED).delete()
    log(league, by, _("%s left the league.") % team.name)
    return team


def _check_squads(league: League, squads: dict[Team, list[Player]]) -> None:
    size = league.team_size
    others = SquadMember.objects.playing().filter(team__league=league).exclude(team__in=squads)
    busy = others.filter(team__seasons__entry__in=current_entries().order_by())
    teams = dict(busy.values_list("player", "team__name"))
    for team, players in squads.items():
        if not size <= len(players) <= MAX_SQUAD:
            sentence = ngettext(
                "“%(name)s” has %(count)d player. A squad has from %(size)d to %(most)d.",
                "“%(name)s” has %(count)d players. A squad has from %(size)d to %(most)d.",
                len(players),
            )
            facts = {"name": team.name, "count": len(players), "size": size, "most": MAX_SQUAD}
            raise _invalid(sentence % facts)
        for player in players:
            if player.pk in teams:
                sentence = _("%(player)s already plays for %(team)s.")
                raise _invalid(sentence % {"player": player.name, "team": teams[player.pk]})
            teams[player.pk] = team.name
    others.filter(player__in=[player for players in squads.values() for player in players]).delete()


def _replace_squad(team: Team, players: list[Player], size: int) -> None:
    """The captain stays if they can. Otherwise it is the first who has an account."""
    captain = team.captain if team.captain in players else None
    captain = captain or next((player for player in players if player.username), players[0])
    team.squad.all().delete()
    SquadMember.objects.bulk_create(
        SquadMember(
            team=team,
            player=player,
            role=Role.REGULAR if index < size else Role.RESERVE,
            is_captain=player == captain,
        )
        for index, player in enumerate(players)
    )


def _name_taken(name: str) -> Invalid:
    sentence = _("The league already has a team called “%s”.") % name
    return Invalid(sentence, fields={"name": sentence})


def _invalid(sentence: str) -> Invalid:
    return Invalid(sentence, fields={"teams": sentence})
