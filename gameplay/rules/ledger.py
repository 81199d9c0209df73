"""The running score of a game, hand by hand. Online games and paper sheets both keep one."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from .ending import Verdict, judge
from .public import Score, SideResult, Winner, as_json
from .ruleset import RuleSet
from .scoring import score_hand
from .sheet_entry import SheetEntry


class SideTotal(NamedTuple):
    score: int
    bags: int
    """Bags still carried toward the limit."""
    display_score: int
    place: int
    """From 1, shared by sides that are level. Before the game ends it is the standing so far."""
    sets: int
    bags_taken: int


@dataclass(frozen=True, slots=True)
class Ledger:
    rules: RuleSet
    start: tuple[Score, ...]
    hands: tuple[tuple[SideResult, ...], ...] = ()
    verdict: Verdict | None = None

    @classmethod
    def blank(cls, rules: RuleSet) -> Self:
        return cls(rules, (Score(0, 0),) * rules.sides)

    def add(self, entries: tuple[SheetEntry, ...], *, time_up: bool) -> Self:
        results, outright = score_hand(self.rules, entries, self.scores)
        hands = (*self.hands, results)
        verdict = judge(self.rules.ending, hands, outright, time_up=time_up)
        return replace(self, hands=hands, verdict=verdict)

    @property
    def scores(self) -> tuple[Score, ...]:
        return tuple(Score(r.score, r.bags) for r in self.hands[-1]) if self.hands else self.start

    @property
    def display_scores(self) -> tuple[int, ...]:
        if not self.rules.scoring.bags_as_last_digit:
            return tuple(score for score, _ in self.scores)
        # The digit is written after the tens, so -50 with 2 bags reads -52.
        return tuple(score + (bags % 10) * (-1 if score < 0 else 1) for score, bags in self.scores)

    @property
    def winner(self) -> Winner:
        return self.verdict.winner if self.verdict else None

    @property
    def end_reason(self) -> str | None:
        return self.verdict.reason if self.verdict else None

    @property
    def totals(self) -> tuple[SideTotal, ...]:
        first, losers = (self.verdict.first, self.verdict.losers) if self.verdict else ((), ())
        merit = [(i in first, i not in losers, now.score) for i, now in enumerate(self.scores)]
        return tuple(
            SideTotal(
                score=now.score,
                bags=now.bags,
                display_score=self.display_scores[side],
                place=1 + sum(other > merit[side] for other in merit),
                sets=sum(hand[side].set for hand in self.hands),
                bags_taken=sum(hand[side].bags_taken for hand in self.hands),
            )
            for side, now in enumerate(self.scores)
        )

    def to_json(self) -> dict[str, Any]:
        hands = [
            [{"points": r.points, "score": r.score, "bags": r.bags, "set": r.set} for r in hand]
            for hand in self.hands
        ]
        return {"hands": hands, "winner": self.winner}

    def to_detailed_json(self) -> dict[str, Any]:
        """`to_json` with each side's explaining lines, the totals, and why the game ended."""
        return {
            "hands": as_json(self.hands),
            "winner": self.winner,
            "end_reason": self.end_reason,
            "totals": as_json(self.totals),
        }
