"""What a search found."""

from dataclasses import dataclass

from gameplay.rules import Action


@dataclass(frozen=True, slots=True)
class Estimate:
    """What to expect of one action, for the side that takes it. Chances go from 0 to 1."""

    action: Action
    win: float
    """The chance of winning the game."""
    error: float
    """The standard error of the gap in `win` between this action and the chosen one."""
    points: float
    """On this hand, with any bag penalty."""
    rival_points: float
    """The same for the other side, or for the one with the best score where there are several."""
    contract: float
    """The chance of not being set."""
    nil: float
    """The chance that no nil of this side fails. It is 1 where there is none."""
    bags: float
    rival_set: float
    play_outs: int
    """How many this rests on. An action that is soon seen to be poor gets few."""


@dataclass(frozen=True, slots=True)
class Analysis:
    choice: Action
    """What the expert does. Among near equals it is the usual action, not the highest figure."""
    estimates: tuple[Estimate, ...]
    """In the order of the view's `legal`. Calls, which are not modelled, have none."""
    play_outs: int

    def of(self, action: Action) -> Estimate | None:
        return next((found for found in self.estimates if found.action == action), None)
