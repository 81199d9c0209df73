"""What waits on one player in their leagues."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.leagues.fixtures import fixtures
from tournaments.leagues.models import League, SquadMember
from tournaments.leagues.no_shows import pending_claims
from tournaments.leagues.pool import requests_for
from tournaments.leagues.proposals import standing_proposals
from tournaments.matches.models import Match, SideEntry
from tournaments.players.models import Player

MOST_OF_A_KIND = 10


@dataclass(frozen=True, slots=True)
class Errand:
    kind: str
    league: League
    summary: str
    # The page to do it on, and the label of a link to it.
    path: str
    label: str
    at: datetime | None = None
    fixture_id: int | None = None
    team_id: int | None = None


def errands_of(player: Player) -> list[Errand]:
    captained = SideEntry.objects.filter(
        side__match=OuterRef("match"),
        entry__team_season__team__squad__player=player,
        entry__team_season__team__squad__is_captain=True,
    )
    offers = standing_proposals().filter(Exists(captained)).exclude(team__squad__player=player)
    claims = pending_claims().filter(team__league__in=League.objects.organized_by(player))
    wording = {
        "proposal": (offers, _("%(team)s proposes a time for %(fixture)s"), _("Answer")),
        "substitute": (
            requests_for(player),
            _("%(team)s needs a substitute for %(fixture)s"),
            _("See the seat"),
        ),
        "no_show": (claims, _("%(team)s claims a no-show in %(fixture)s"), _("Rule on it")),
    }
    asked = [
        (kind, match_id, team_id, team_name)
        for kind, (rows, _summary, _label) in wording.items()
        for match_id, team_id, team_name in _askers(rows)
    ]
    matches = Match.objects.filter(pk__in=[row[1] for row in asked])
    about = {fixture.id: fixture for fixture in fixtures(matches)} if asked else {}
    errands = _invitations(player)
    for kind, match_id, team_id, team_name in asked:
        fixture, (_rows, summary, label) = about[match_id], wording[kind]
        route = "admin:league_fixture" if kind == "no_show" else "league-fixture"
        errands.append(
            Errand(
                kind,
                fixture.league,
                summary % {"team": team_name, "fixture": fixture},
                reverse(route, args=[fixture.league.slug, match_id]),
                label,
                fixture.match.starts_at,
                match_id,
                team_id,
            )
        )
    return errands


def _askers(rows: QuerySet[Any]) -> list[tuple[int, int, str]]:
    """Each fixture and team once, however many times or seats it is about."""
    return list(dict.fromkeys(rows.values_list("match", "team", "team__name")))[:MOST_OF_A_KIND]


def _invitations(player: Player) -> list[Errand]:
    invited = player.squads.filter(role=SquadMember.Role.INVITED).select_related("team__league")
    return [
        Errand(
            "invitation",
            each.team.league,
            _("You are invited to play for %s") % each.team.name,
            each.team.get_absolute_url(),
            _("Answer"),
            team_id=each.team_id,
        )
        for each in invited[:MOST_OF_A_KIND]
    ]
