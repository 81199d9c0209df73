"""Whom each entry met, with unplayed rounds counted as FIDE's 2023 tiebreak rules count them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tournaments.formats.interface import Format, FormatOptions, Lineups, last_round
from tournaments.formats.ledger import Kind, Ledger, Turn, place_points
from tournaments.formats.model import EntryId, Stage
from tournaments.formats.ordering import lot

UNPLAYED = {
    Kind.BYE: "bye",
    Kind.REQUESTED_BYE: "requested bye",
    Kind.FORFEIT_WIN: "won by forfeit",
    Kind.FORFEIT_LOSS: "lost by forfeit",
    Kind.WITHDRAWN: "withdrawn",
    Kind.ABSENT: "absent",
    Kind.PLAYED: "against a bot",
}
BY_CHOICE = (Kind.REQUESTED_BYE, Kind.FORFEIT_LOSS, Kind.WITHDRAWN, Kind.ABSENT)


class Term(NamedTuple):
    """One line of a tiebreak's working."""

    value: float
    round: int | None = None
    opponents: tuple[EntryId, ...] = ()
    note: str = ""
    dropped: bool = False
    factors: tuple[float, ...] = ()


class Opponent(NamedTuple):
    term: Term
    share: float
    by_choice: bool = False


class Opposition:
    """A stage's records, as the tiebreaks read them."""

    def __init__(
        self, stage: Stage, format: Format[FormatOptions], lineups: Lineups, ledger: Ledger
    ) -> None:
        self.plan = stage.plan
        self.ledger = ledger
        self._lineups = lineups
        self._stage = stage
        self._rounds = last_round(stage) if format.counts_absences else 0
        self._per_round = self.plan.side_seats if format.individuals else self.plan.table_sides - 1

    @cached_property
    def lots(self) -> dict[EntryId, int]:
        order = sorted(self._stage.entrants, key=lambda e: lot(self.plan.random_seed, e.seed))
        return {entrant.id: place for place, entrant in enumerate(order, 1)}

    def opponents(self, entry: EntryId) -> Iterator[Opponent]:
        """An unplayed round stands for an opponent with the entry's own points."""
        own = self.ledger[entry].points
        best = place_points(self.plan)[0]
        for turn in self._turns[entry]:
            played = turn.against if turn.kind is Kind.PLAYED else ()
            met = [(other, share) for other, share in played if other in self.ledger]
            for other, share in met:
                points, note = self._strength[other]
                yield Opponent(Term(points, turn.round, (other,), note), share)
            for _ in range(self._per_round - len(met)):
                term = Term(own, turn.round, note=f"{UNPLAYED[turn.kind]}, so own points")
                yield Opponent(term, turn.points / best if best else 0, turn.kind in BY_CHOICE)

    @cached_property
    def _turns(self) -> dict[EntryId, list[Turn]]:
        """Each entry's rounds, absences included."""
        drawn = defaultdict(set)
        for fixture in self._stage.fixtures if self._rounds else ():
            for entry in self._lineups[fixture.key].entries:
                drawn[entry].add(fixture.round)
        turns = {}
        for entry, record in self.ledger.items():
            missed = [n for n in range(1, self._rounds + 1) if n not in drawn[entry]]
            absences = [Turn(number, Kind.ABSENT, 0) for number in missed]
            turns[entry] = sorted(record.turns + absences, key=lambda turn: turn.round)
        return turns

    @cached_property
    def _strength(self) -> dict[EntryId, tuple[float, str]]:
        """What each entry is worth as an opponent: its rounds since withdrawing are draws."""
        worth = place_points(self.plan)
        draw = self.plan.points.draw if len(worth) == 2 else sum(worth) / len(worth)
        strength = {}
        for entry, record in self.ledger.items():
            points, since = record.points, 0
            if record.entrant.withdrawn:
                for turn in reversed(self._turns[entry]):
                    if turn.kind not in (Kind.WITHDRAWN, Kind.ABSENT):
                        break
                    points += draw - turn.points
                    since += 1
            note = f"with a draw for each round since withdrawing, {since} in all" if since else ""
            strength[entry] = (points, note)
        return strength
