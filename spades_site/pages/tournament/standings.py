"""The stored standings, laid out as tables with their cut lines and working."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from spades_site.pages.tournament.visit import Visit, tournament_page
from tournaments.events.models import Entry, Stage
from tournaments.formats import FORMATS, TIEBREAKS
from tournaments.formats.tiebreaks import Tiebreak
from tournaments.standings.models import Standings
from tournaments.standings.selectors import standings_of

ROWS_A_PAGE = 64


@dataclass(frozen=True, slots=True)
class Figure:
    """One tiebreak, for one row."""

    label: str
    value: float | None
    decided: bool
    working: list[str]


@dataclass(slots=True)
class Line:
    # The stored row, in the API's shape.
    row: dict[str, Any]
    tiebreaks: list[str]
    through: bool = False
    last_above_cut: bool = False

    @property
    def entry(self) -> int:
        return int(self.row["entry"]["id"])

    @property
    def left(self) -> str:
        status = Entry.Status(self.row["entry"]["status"])
        return "" if status == Entry.Status.ACTIVE else str(status.label)

    @property
    def decided_by(self) -> str:
        name = self.row["decided_by"]
        return TIEBREAKS[name].label if name in TIEBREAKS else name and _("Play-off")

    @property
    def figures(self) -> list[Figure]:
        values, working = self.row["tiebreaks"], self.row["working"]
        decider = self.row["decided_by"]
        return [
            Figure(TIEBREAKS[n].label, values.get(n), n == decider, working.get(n, []))
            for n in self.tiebreaks
        ]


@tournament_page
def standings(visit: Visit) -> HttpResponse:
    started = [stage for stage in visit.stages if stage.started_at]
    asked = next((stage for stage in started if stage.number == visit.number("stage")), None)
    stage = started[0] if len(started) == 1 else asked
    return visit.render("standings", {"started": started, **ranking(visit, stage, ROWS_A_PAGE)})


def ranking(visit: Visit, stage: Stage | None, size: int) -> dict[str, object]:
    """A page of one stage's standings, or with None of the overall ones. Groups stay whole."""
    stored = standings_of(visit.tournament, stage.number if stage else Standings.OVERALL)
    orders = {each.number: tiebreak_names(each) for each in visit.stages}
    lines = [Line(row, orders.get(row["stage"], [])) for row in stored.rows]
    groups = [list(same) for _group, same in groupby(lines, lambda line: line.row["group"])]
    following = visit.stages[stage.number : stage.number + 1] if stage else []
    if stage and stage.advance and following:
        _mark_cut(groups, stage.advance, following[0])
    if len(groups) > 1:
        size = max(1, size // max(map(len, groups)))
    else:
        groups, size = [lines[start : start + size] for start in range(0, len(lines), size)], 1
    page = visit.page(groups, size, lambda group: any(line.entry == visit.team for line in group))
    chosen = FORMATS[stage.format] if stage else None
    tiebreaks = tiebreaks_of(stage) if stage else []
    merits = 1 + chosen.same_deals - chosen.elimination if chosen else 1
    return {
        "stage": stage,
        "format": chosen,
        # Rank, name and record; what the format ranks by; the tiebreaks or the game points.
        "columns": 3 + merits + (len(tiebreaks) or 2),
        "page": page,
        "tiebreaks": tiebreaks,
        "any_draws": any(row["draws"] for row in stored.rows),
        "counting": not stored.current and not visit.tournament.is_being_set_up,
    }


def tiebreak_names(stage: Stage) -> list[str]:
    """In the organizer's order, which a stored row's keys do not keep on PostgreSQL."""
    return list(stage.tiebreaks or FORMATS[stage.format].default_tiebreaks)


def tiebreaks_of(stage: Stage) -> list[Tiebreak]:
    return [TIEBREAKS[name] for name in tiebreak_names(stage)]


def _mark_cut(groups: list[list[Line]], advance: int, following: Stage) -> None:
    through = set(following.starters.values_list("entry", flat=True))
    for group in groups:
        for line in group:
            line.through = line.entry in through
        staying = [line for line in group if line.through or not line.left]
        above = [line for line in group if line.through] if through else staying[:advance]
        if above and above[-1] is not group[-1]:
            above[-1].last_above_cut = True
