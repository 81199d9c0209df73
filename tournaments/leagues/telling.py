"""Notices to whole squads. That a fixture is set, moved or near is told as for any match."""

from django.utils.translation import gettext as _

from tournaments.events.models import Entry
from tournaments.leagues.models import Season, SquadMember, Team, TeamSeason
from tournaments.matches.models import Match
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import Letter, notify, post
from tournaments.players.models import Player


def tell_of_moves(closed: Season, opened: Season) -> None:
    """To each team that has changed division."""
    before = TeamSeason.objects.filter(division__season=closed)
    levels = dict(before.values_list("team", "division__level"))
    entered = TeamSeason.objects.filter(division__season=opened).select_related("team", "division")
    subjects = {}
    for each in entered:
        if step := each.division.level - levels.get(each.team_id, each.division.level):
            subject = (
                _("%(team)s goes up to %(division)s for %(season)s")
                if step < 0
                else _("%(team)s goes down to %(division)s for %(season)s")
            )
            facts = {"team": each.team, "division": each.division, "season": opened}
            subjects[each.team_id] = subject % facts
    path = opened.get_absolute_url()
    letters = [
        Letter(member.player_id, Kind.ANNOUNCEMENT, subjects[member.team_id], path=path)
        for member in SquadMember.objects.playing().filter(team__in=subjects)
    ]
    post(opened.league.club_id, letters)


def tell_of_deleting(season: Season) -> None:
    """To its squads, who were told of its fixtures. Call this while it still has them."""
    league = season.league
    members = SquadMember.objects.playing().filter(team__seasons__division__season=season)
    notify(
        to=Player.objects.filter(squads__in=members),
        kind=Kind.MATCH_MOVED,
        club=league.club,
        subject=_("%(season)s of %(league)s was called off") % {"season": season, "league": league},
        body=_("Its fixtures will not be played."),
        path=league.get_absolute_url(),
    )


def tell_of_quitting(team: Team, entry: Entry) -> None:
    """To its own squad, and to those that had still to play it. Call this before it withdraws."""
    unplayed = Match.objects.filter(sides__entries=entry, status__in=Match.OPEN)
    met = SquadMember.objects.playing().filter(team__seasons__entry__sides__match__in=unplayed)
    notify(
        to=Player.objects.filter(squads__in=met),
        kind=Kind.MATCH_MOVED,
        club=team.league.club,
        subject=_("%(team)s has left %(league)s") % {"team": team, "league": team.league},
        body=_("Its remaining fixtures will not be played."),
        path=team.get_absolute_url(),
    )
