"""Where each player sits, and with whom, round by round when partners rotate."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.events.models import Entry, Stage
from tournaments.matches.models import Match, SideEntry
from tournaments.standings.pictures.meetings import Verdict, read_meetings, verdict


@dataclass(frozen=True, slots=True)
class Sitting:
    table: str | None
    # From 1, clockwise.
    seat: int
    partner: str
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Seating:
    rounds: list[int]
    # None for a round that the player sits out.
    rows: list[tuple[Entry, list[Sitting | None]]]


def seating(stage: Stage, entries: Sequence[Entry]) -> Seating:
    theirs = SideEntry.objects.filter(entry__in=entries).values("side__match")
    names = dict(stage.tournament.entries.values_list("pk", "name"))
    seats = stage.tournament.rule_set.side_seats
    sittings = {
        (entry, meeting.round): Sitting(
            meeting.table,
            seats[index][position] + 1,
            next((names[other] for other in side if other != entry), _("a bot")),
            verdict(meeting, index),
        )
        for meeting in read_meetings(Match.objects.filter(round__stage=stage, pk__in=theirs))
        for index, side in enumerate(meeting.sides)
        for position, entry in enumerate(side)
    }
    rounds = list(stage.rounds.values_list("number", flat=True))
    return Seating(rounds, [(e, [sittings.get((e.pk, n)) for n in rounds]) for e in entries])
