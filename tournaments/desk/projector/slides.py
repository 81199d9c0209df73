"""What the hall is shown, cut to what can be read from its far end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext as _

from tournaments.desk.prints import pairings
from tournaments.desk.prints.brackets import matches_that_fit
from tournaments.desk.prints.rankings import Ranking, ranking
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.formats import FORMATS
from tournaments.matches.models import Match
from tournaments.players.name_keys import sort_key
from tournaments.standings.pictures.bracket import played_boxes
from tournaments.standings.pictures.bracket_layout import Box
from tournaments.standings.pictures.bracket_parts import Part, columns_by_half, cut_up

T = TypeVar("T")

ROWS = 10
# A list no longer than this has the screen's whole width.
ONE_COLUMN = 8
MATCHES_A_COLUMN = 4
LAST_ROUNDS = 3
PODIUM = 4


@dataclass(frozen=True, slots=True)
class Panel:
    """One of a slide's one or two columns."""

    items: Sequence[object]
    title: str = ""


@dataclass(frozen=True, slots=True)
class Slide:
    # Its template in templates/desk/projector/.
    kind: str
    title: str
    subtitle: str = ""
    panels: Sequence[Panel] = ()
    ranking: Ranking | None = None

    @property
    def rows(self) -> int:
        return max((len(panel.items) for panel in self.panels), default=0)


def slides(tournament: Tournament) -> list[Slide]:
    started = list(tournament.stages.exclude(started_at=None))
    if tournament.status == Tournament.Status.CANCELLED:
        return [Slide("notice", _("This tournament is cancelled"), tournament.cancel_reason)]
    if tournament.is_being_set_up or not started:
        return list(_entries(tournament)) or [Slide("notice", _("Welcome"))]
    if tournament.status == Tournament.Status.FINISHED and (final := ranking(tournament)).final:
        placings = _standings(final, _("Final placings"))
        return [*_champion(final), *placings, *_bracket(started[-1])]
    found = list(_tables(tournament, started[-1]))
    # In a knock-out, the bracket is the standings.
    ranked = [stage for stage in started if not FORMATS[stage.format].elimination]
    if ranked and _has_results(ranked[-1]):
        stage = ranked[-1]
        found += _standings(ranking(tournament, stage), _("Standings"), stage.label)
    found += _bracket(started[-1])
    return found or [Slide("notice", _("The next round is coming"))]


def _entries(tournament: Tournament) -> Iterator[Slide]:
    names = tournament.entries.filter(status=Entry.Status.ACTIVE).values_list("name", flat=True)
    for page in _evenly(sorted(names, key=sort_key), 2 * ROWS):
        yield Slide("entries", _("Welcome"), _("%d entered") % len(names), _columns(page))


def _tables(tournament: Tournament, stage: Stage) -> Iterator[Slide]:
    cards = pairings.current_cards(tournament)
    found = pairings.by_entry(cards, pairings.without_a_match(tournament, stage, cards))
    pages = _evenly(found, 2 * ROWS)
    for page in pages:
        span = f"{page[0].name[:2].strip()} – {page[-1].name[:2].strip()}" if len(pages) > 1 else ""
        subtitle = " · ".join(filter(None, (pairings.rounds_named(cards), span)))
        yield Slide("tables", _("Find your table"), subtitle, _columns(page))


def _standings(table: Ranking, title: str, subtitle: str = "") -> Iterator[Slide]:
    if len(table.groups) == 1:
        pages = [_columns(page) for page in _evenly(table.placings, 2 * ROWS)]
    else:
        panels = [
            Panel(part, _("Group %d") % group if group else "")
            for group, placings in table.groups
            for part in _evenly(placings, ROWS)
        ]
        pages = [panels[start : start + 2] for start in range(0, len(panels), 2)]
    for page in pages:
        yield Slide("standings", title, subtitle, page, table)


def _champion(final: Ranking) -> Iterator[Slide]:
    winners = [placing for placing in final.placings if placing.rank == 1 and not placing.left]
    if 1 <= len(winners) <= PODIUM:
        behind = [each for each in final.placings if each.rank in (2, 3) and not each.left]
        title = _("Champion") if len(winners) == 1 else _("Joint winners")
        shown = behind if len(winners) + len(behind) <= PODIUM else []
        yield Slide("champion", title, panels=[Panel(winners), Panel(shown)])


def _bracket(stage: Stage) -> Iterator[Slide]:
    if not FORMATS[stage.format].elimination:
        return
    due = Match.objects.filter(round__stage=stage, status__in=Match.OPEN, playoff=False)
    open_ids = set(due.values_list("pk", flat=True))
    halves = columns_by_half(played_boxes(stage))
    for half in halves:
        for parts in _bracket_screens(half, open_ids, double=len(halves) > 1):
            yield Slide("bracket", _("Bracket"), parts[0].title, [Panel([part]) for part in parts])


def _bracket_screens(
    columns: list[list[Box]], open_ids: set[int], *, double: bool
) -> Iterator[list[Part]]:
    """The parts where play is, each with the round that it leads to, or else the last rounds."""
    playing = [n for n, boxes in enumerate(columns) if any(b.match_id in open_ids for b in boxes)]
    ending = max(0, len(columns) - LAST_ROUNDS)
    columns = columns[min([*playing, ending]) :]
    tall = matches_that_fit(columns, MATCHES_A_COLUMN)
    small = max(map(len, columns)) <= tall
    parts = cut_up(columns, wide=4 if small else 2, tall=tall, double=double)
    shown = [part for part in parts if part.match_ids & open_ids] or parts[-1:]
    abreast = 1 if small else 2
    return (shown[start : start + abreast] for start in range(0, len(shown), abreast))


def _has_results(stage: Stage) -> bool:
    finished = Match.objects.filter(round__stage=stage, status=Match.Status.FINISHED)
    return finished.filter(walkover__isnull=True).exists()


def _columns(items: Sequence[object]) -> list[Panel]:
    size = len(items) if len(items) <= ONE_COLUMN else -(-len(items) // 2)
    return [Panel(part) for part in _evenly(items, size)]


def _evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """In as few parts as will do, so that the last is not left with one or two."""
    if not items:
        return []
    size = -(-len(items) // -(-len(items) // most))
    return [items[start : start + size] for start in range(0, len(items), size)]
