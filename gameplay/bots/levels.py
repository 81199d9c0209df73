"""The bots that can take a seat."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from gameplay.rules import Action, View
from gameplay.rules.actions import Choose

from . import easy, standard


class _Level(NamedTuple):
    label: str
    decide: Callable[[View, Random], Action]


_REGISTRY = {
    "easy": _Level("Easy", easy.decide),
    "standard": _Level("Standard", standard.decide),
}
LEVELS: Mapping[str, str] = {name: level.label for name, level in _REGISTRY.items()}


def choose(level: str, view: View, rng: Random) -> Action:
    """What a bot of this level does, given the view of the seat on turn."""
    if level not in _REGISTRY:
        raise ValueError(f"There is no bot level {level!r}. Choose from {', '.join(LEVELS)}.")
    if not view.legal:
        raise ValueError("It is not this seat's turn.")
    if len(view.legal) == 1 and not isinstance(view.legal[0], Choose):
        return view.legal[0]
    return _REGISTRY[level].decide(view, rng)
