"""The arithmetic of where unseen cards lie."""

from functools import lru_cache
from math import comb


@lru_cache(maxsize=65_536)
def holds_fewer(than: int, *, of: int, held: int, pool: int) -> float:
    """The chance that a hand of `held` from `pool` has fewer `than` so many `of` some cards."""
    pool = max(pool, of, held)
    ways = sum(comb(of, k) * comb(pool - of, held - k) for k in range(min(than, held + 1)))
    return ways / comb(pool, held)


@lru_cache(maxsize=4096)
def binomial(trials: int, chance: float) -> tuple[float, ...]:
    """The chance of each number of successes, from none to all."""
    return tuple(
        comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)
    )
