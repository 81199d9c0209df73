"""Who plays whom, under which rules and for how long."""

from dataclasses import dataclass

from gameplay.rules import RuleSet

from ..levels import LEVELS

PROGRAM = "exec:"
BUDGET = 2000
PATIENCE = 10.0
MAX_GAMES = 1_000_000
MAX_BUDGET = 1_000_000
MAX_PATIENCE = 3600


class ArenaError(Exception):
    """The message is a sentence for whoever ran the contest."""


@dataclass(frozen=True)
class Contest:
    a: str
    """A level, or `exec:` and a command. It has one side, and B has all the others."""
    b: str
    rules: RuleSet
    games: int
    seed: int = 0
    budget: int = BUDGET
    """The expert's play-outs a decision."""
    patience: float = PATIENCE
    """The seconds that a program has for each answer."""

    def __post_init__(self) -> None:
        for name in (self.a, self.b):
            if name not in LEVELS and not name.startswith(PROGRAM):
                raise ArenaError(
                    f"There is no bot {name!r}. Choose from {', '.join(LEVELS)}, "
                    f"or give a program as {PROGRAM}COMMAND."
                )
        if not 1 <= self.games <= MAX_GAMES:
            raise ArenaError(f"The number of games must be from 1 to {MAX_GAMES:,}.")
        if not 1 <= self.budget <= MAX_BUDGET:
            raise ArenaError(f"The budget must be from 1 to {MAX_BUDGET:,} play-outs.")
        if not 0 < self.patience <= MAX_PATIENCE:
            raise ArenaError(f"The timeout must be above 0 and at most {MAX_PATIENCE} seconds.")
