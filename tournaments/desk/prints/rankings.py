"""The stored standings as plain rows, with the prizes once the places are final."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from tournaments.desk.prints.order import Context, NothingToPrint, Order
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.formats import FORMATS, TIEBREAKS
from tournaments.standings.models import Standings
from tournaments.standings.selectors import standings_of


@dataclass(frozen=True, slots=True)
class Placing:
    rank: int
    shared: bool
    group: int | None
    name: str
    players: str
    # Why the entry is no longer playing, if it is not.
    left: str
    record: str
    points: float
    tiebreaks: list[float | None]
    prize: str


@dataclass(frozen=True, slots=True)
class Ranking:
    placings: list[Placing]
    # Empty where points decide nothing, as in a knock-out.
    points_label: str
    record_label: str
    tiebreak_labels: list[str]
    final: bool
    counting: bool
    # Entries' records are then from different stages.
    several_stages: bool

    @property
    def groups(self) -> list[tuple[int | None, list[Placing]]]:
        return [(n, list(same)) for n, same in groupby(self.placings, lambda each: each.group)]

    @property
    def has_prizes(self) -> bool:
        return any(placing.prize for placing in self.placings)


def standings(order: Order) -> Context:
    stage = order.stage
    found = ranking(order.tournament, stage)
    if not found.placings:
        raise NothingToPrint(_("There are no standings until play starts."))
    title = _("Final placings") if found.final else _("Standings")
    return {"ranking": found, "title": title, "subject": stage.label if stage else ""}


def ranking(tournament: Tournament, stage: Stage | None = None) -> Ranking:
    """Of one stage, or else of the whole tournament."""
    stored = standings_of(tournament, stage.number if stage else Standings.OVERALL)
    final = stage is None and stored.status == Tournament.Status.FINISHED
    started = list(tournament.stages.exclude(started_at=None))
    stage = stage or (started[0] if len(started) == 1 else None)
    tiebreaks, points_label = [], ""
    if stage and not (chosen := FORMATS[stage.format]).elimination:
        tiebreaks = list(stage.tiebreaks or chosen.default_tiebreaks)
        points_label = _("Percent") if chosen.same_deals else _("Points")
    draws = any(row["draws"] for row in stored.rows)
    level = Counter((row["group"], row["rank"]) for row in stored.rows)
    # Each group has a first place of its own, so the event's prizes cannot go by them.
    one_list = len({row["group"] for row in stored.rows}) == 1
    prizes = tournament.prizes if final and one_list else []
    return Ranking(
        [
            _placing(row, level[row["group"], row["rank"]], draws, tiebreaks, prizes)
            for row in stored.rows
        ],
        points_label,
        _("W–D–L") if draws else _("W–L"),
        [TIEBREAKS[name].label for name in tiebreaks],
        final,
        counting=not stored.current,
        several_stages=stage is None and len(started) > 1,
    )


def _placing(
    row: dict[str, Any], level: int, draws: bool, tiebreaks: list[str], prizes: list[str]
) -> Placing:
    entry, rank = row["entry"], row["rank"]
    status, players = Entry.Status(entry["status"]), " & ".join(entry["players"])
    counts = (row["wins"], row["draws"], row["losses"]) if draws else (row["wins"], row["losses"])
    # Those who are level share the prizes of all the places that they fill.
    prize = " + ".join(prizes[rank - 1 : rank - 1 + level])
    if status == Entry.Status.DISQUALIFIED:
        prize = ""
    return Placing(
        rank=rank,
        shared=level > 1,
        group=row["group"],
        name=entry["name"],
        players="" if players == entry["name"] else players,
        left="" if status == Entry.Status.ACTIVE else str(status.label),
        record="–".join(map(str, counts)),
        points=row["points"],
        tiebreaks=[row["tiebreaks"].get(name) for name in tiebreaks],
        prize=_("Shared: %s") % prize if prize and level > 1 else prize,
    )
