"""The bots that can take a seat."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from gameplay.rules import Action, View
from gameplay.rules.actions import Choose

from . import easy, expert, standard


class _Level(NamedTuple):
    label: str
    decide: Callable[[View, Random], Action]
    search: Callable[..., Action] | None = None
    """Takes a view, a `budget` and a `key`. Without a budget, `decide` stands in for it."""


_REGISTRY = {
    "easy": _Level("Easy", easy.decide),
    "standard": _Level("Standard", standard.decide),
    "expert": _Level("Expert", standard.decide, expert.decide),
}
LEVELS: Mapping[str, str] = {name: level.label for name, level in _REGISTRY.items()}
SEARCHERS = frozenset(name for name, level in _REGISTRY.items() if level.search)


def is_forced(view: View) -> bool:
    return len(view.legal) == 1 and not isinstance(view.legal[0], Choose)


def searches(level: str, view: View) -> bool:
    """Whether a bot of this level would spend a budget on this view."""
    return level in SEARCHERS and not is_forced(view) and expert.searches(view)


def choose(
    level: str,
    view: View,
    rng: Random,
    *,
    budget: int = expert.FULL_BUDGET,
    key: bytes | None = None,
) -> Action:
    """What a bot of this level does, given the view of the seat on turn.

    A level that searches spends at most `budget` play-outs. Its randomness all comes from `key`,
    or from `rng` if there is none.
    """
    if level not in _REGISTRY:
        raise ValueError(f"There is no bot level {level!r}. Choose from {', '.join(LEVELS)}.")
    if not view.legal:
        raise ValueError("It is not this seat's turn.")
    if is_forced(view):
        return view.legal[0]
    _, decide, search = _REGISTRY[level]
    if search is None or budget <= 0:
        return decide(view, rng)
    return search(view, budget=budget, key=rng.randbytes(32) if key is None else key)
