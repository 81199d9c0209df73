"""Judging a choice after the game, on nothing but the view from which it was made."""

from typing import NamedTuple

from gameplay.rules import Action, RuleSet, View

from . import expert
from .advice import advantage
from .expert.coverage import is_modelled

GLANCE = expert.FULL_BUDGET // 10
# A choice must cost this much of the chance of winning, and this many standard errors.
LEAST_COST = 0.005
SURE = 2


class Mistake(NamedTuple):
    better: Action
    chance: float
    """Of winning the game, after the choice that was made."""
    better_chance: float
    reason: str


class _Comparison(NamedTuple):
    made: expert.Estimate
    best: expert.Estimate

    @property
    def cost(self) -> float:
        return self.best.win - self.made.win


def can_review(rules: RuleSet) -> bool:
    return is_modelled(rules)


def judge(view: View, action: Action, key: bytes) -> Mistake | None:
    """None for a choice that was sound, or that the expert does not model.

    Most are cleared at a glance. The rest get a full search on fresh deals, so that the luck which
    made one look bad is not counted in its cost.
    """
    glance = _compare(view, action, GLANCE, key + b"glance")
    if glance is None or glance.cost + glance.made.error < LEAST_COST:
        return None
    full = _compare(view, action, expert.FULL_BUDGET, key)
    if full is None or full.cost < max(LEAST_COST, SURE * full.made.error):
        return None
    made, best = full
    reason = advantage(view, best, made) or "At this score, it wins the game more often."
    return Mistake(best.action, made.win, best.win, reason)


def _compare(view: View, action: Action, budget: int, key: bytes) -> _Comparison | None:
    analysis = expert.analyse(view, budget=budget, key=key)
    if analysis is None:
        return None
    made, best = analysis.of(action), analysis.of(analysis.choice)
    return _Comparison(made, best) if made and best else None
