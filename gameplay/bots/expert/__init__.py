"""The expert bot, and its opinions for hints and reviews. See docs/bots.md.

Importing this package does not import numba: the first search does, and `warm_up` is one.

What is searched  `coverage`, `candidates`
The search        `search`, which returns `estimates`, and the compiled `kernel`
Feeding it        `tables` (the rules), `position` (a view), `pace`, `networks`
"""

from collections.abc import Sequence
from random import Random

from gameplay import rules as engine
from gameplay.rules import Action, RuleSet, View
from gameplay.rules.actions import Call
from gameplay.rules.public import HistoryRow, Score, SideResult

from .. import standard
from .coverage import searches
from .estimates import Analysis, Estimate

__all__ = [
    "FULL_BUDGET",
    "Analysis",
    "Estimate",
    "analyse",
    "decide",
    "searches",
    "warm_up",
    "winning_chances",
]

FULL_BUDGET = 20_000
"""The most play-outs for one decision."""


def decide(view: View, *, budget: int = FULL_BUDGET, key: bytes) -> Action:
    """The same view, budget and key always give the same action."""
    usual = standard.decide(view, Random(0))
    if not searches(view) or isinstance(usual, Call):
        return usual
    from .search import best_action

    return best_action(view, usual, budget, key)


def analyse(view: View, *, budget: int = FULL_BUDGET, key: bytes) -> Analysis | None:
    """An estimate for each legal action, or None where the expert does as the standard bot does."""
    if not searches(view):
        return None
    usual = view.legal[0] if len(view.legal) == 1 else standard.decide(view, Random(0))
    if isinstance(usual, Call):
        return None
    from .search import analysis

    return analysis(view, usual, budget, key)


def winning_chances(
    rules: RuleSet, history: Sequence[Sequence[HistoryRow | SideResult]], *, time_up: bool = False
) -> tuple[float, ...]:
    """Each side's chance, between equal players, after these hands.

    `history` is a view's `history` or a ledger's `hands`, or the first few of either. A game that
    was won outright, by a call or a Boston, shows no sign of it there: ask its `winner`.
    """
    from .kernel.winning import chance_between_hands
    from .pace import paced_game
    from .position import standings

    scores = [Score(row.score, row.bags) for row in history[-1]] if history else []
    game, now = paced_game(rules).copy(), standings(scores, history)[0]
    game["time_up"] = time_up
    return tuple(chance_between_hands(game[0], now, side) for side in range(rules.sides))


def warm_up() -> None:
    """Compiles the kernel, or loads it from the cache, so that no later decision has to."""
    rules = engine.resolve_rules()
    state = engine.new_game(rules, bytes(32))
    decide(engine.view(state, state.turn), budget=1, key=b"")
    winning_chances(rules, ())
