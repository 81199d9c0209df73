"""Who met whom and how it ended, for pictures that show too many matches to load as cards."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.formats.model import Bye, Outcome, OutcomeKind
from tournaments.matches.claims import stored_outcome
from tournaments.matches.models import Match, Result, Side, Table


@dataclass(frozen=True, slots=True)
class Meeting:
    match_id: int
    round: int
    group: int | None
    status: str
    table: str | None
    bye: Bye | None
    sides: tuple[tuple[int, ...], ...]
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """A meeting as one of its sides saw it. `kind` is won, lost, drawn, live, void or due."""

    match_id: int
    kind: str
    mark: str
    detail: str = ""


def read_meetings(matches: QuerySet[Match]) -> list[Meeting]:
    """In order of play, in three queries. Play-offs for the cut are left out."""
    matches = matches.filter(playoff=False).exclude(key="")
    sides: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    members = Side.objects.filter(match__in=matches).order_by("index", "members__position")
    for match_id, index, entry in members.values_list("match", "index", "members__entry"):
        sides[match_id][index] = sides[match_id].get(index, ()) + ((entry,) if entry else ())
    confirmed = Result.objects.filter(match__in=matches, status=Result.Status.CONFIRMED)
    results = {result.match_id: result for result in confirmed.defer("sheets")}
    rows = matches.values_list(
        "id", "round__number", "group", "status", "table__number", "table__name", "bye", "walkover"
    )
    meetings = []
    for pk, number, group, status, table_number, table_name, bye, walkover in rows:
        table = str(Table(number=table_number, name=table_name)) if table_number else None
        result = Result(**walkover) if walkover else results.get(pk)
        outcome = stored_outcome(result) if result and status == Match.Status.FINISHED else None
        lineup = tuple(sides[pk].values())
        terms = Bye(**bye) if bye else None
        meetings.append(Meeting(pk, number, group, status, table, terms, lineup, outcome))
    return meetings


def verdict(meeting: Meeting, side: int) -> Verdict:
    outcome = meeting.outcome
    if outcome is None:
        if meeting.status == Match.Status.VOID:
            return Verdict(meeting.match_id, "void", _("Void"))
        if meeting.status == Match.Status.PLAYING:
            return Verdict(meeting.match_id, "live", _("Live"))
        if meeting.status in (Match.Status.REPORTED, Match.Status.DISPUTED):
            return Verdict(meeting.match_id, "due", str(Match.Status(meeting.status).label))
        return Verdict(meeting.match_id, "due", "")
    kind, mark = "won", pgettext("result", "Won")
    if outcome.places[side] > 1:
        kind, mark = "lost", pgettext("result", "Lost")
    elif outcome.places.count(1) > 1:
        kind, mark = "drawn", pgettext("result", "Drew")
    return Verdict(meeting.match_id, kind, mark, _score(outcome, side))


def _score(outcome: Outcome, side: int) -> str:
    """The side's own figure first: a game's score, or games won."""
    if outcome.kind is not OutcomeKind.PLAYED:
        return _("forfeit") if outcome.forfeits else _("bye")
    figures = list(outcome.games[0].scores or ())
    if len(outcome.games) > 1:
        won = [game.places for game in outcome.games if game.places.count(1) == 1]
        figures = [sum(places[n] == 1 for places in won) for n in range(len(outcome.places))]
    own_first = figures[side : side + 1] + figures[:side] + figures[side + 1 :]
    return " : ".join(map(str, own_first))
