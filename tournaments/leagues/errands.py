"""What waits on one player in their leagues."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.events.models import Tournament
from tournaments.leagues.fixtures import UNREPORTED, fixtures
from tournaments.leagues.models import League, SquadMember
from tournaments.leagues.no_shows import pending_claims
from tournaments.leagues.pool import requests_for
from tournaments.leagues.proposals import standing_proposals
from tournaments.matches.dated import OVERDUE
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
    errands = _results(player) + _invitations(player)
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


def _results(player: Player) -> list[Errand]:
    """Those to confirm or to report. A fixture that is called shows as the next match instead."""
    entered = SideEntry.objects.filter(entry__team_season__team__squad__player=player)
    overdue = Q(status__in=UNREPORTED, starts_at__lt=timezone.now() - OVERDUE)
    waiting = Match.objects.filter(
        Q(pk__in=entered.values("side__match")) | Q(pk__in=player.substitutions.values("match")),
        Q(status=Match.Status.REPORTED) | overdue,
        called=False,
        tournament__status=Tournament.Status.RUNNING,
        tournament__venue=Tournament.Venue.IN_PERSON,
        tournament__division__isnull=False,
    )
    found = list(waiting.order_by("starts_at").values_list("pk", flat=True)[:MOST_OF_A_KIND])
    errands = []
    for fixture in fixtures(Match.objects.filter(pk__in=found)) if found else ():
        own = (team for side, team in fixture.sides if player in side.players)
        team = next(own, None) or fixture.captained_by(player)
        if team and fixture.is_overdue:
            kind, summary, path = "overdue", _("%s has no result"), fixture.get_absolute_url()
        elif team and fixture.is_to_be_confirmed_by(player):
            kind, summary, path = "result", _("A result to confirm: %s"), fixture.match_path
        else:
            continue
        label = _("See the fixture") if fixture.is_overdue else _("Check the result")
        about = (fixture.match.starts_at, fixture.id, team.pk)
        errands.append(Errand(kind, fixture.league, summary % fixture, path, label, *about))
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
