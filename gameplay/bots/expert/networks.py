"""The fitted networks, which `scripts/fit_expert` makes."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .kernel.records import Network

WEIGHTS = Path(__file__).with_name("weights.npz")
_CACHE_LINE = 64


class Networks(NamedTuple):
    bids: Network
    usual: Network
    """How others are expected to play."""
    strong: Network
    """How the expert expects its own side to play the rest of a hand."""


@cache
def networks(sides: int) -> Networks:
    table = "partners" if sides == 2 else "solo"
    with np.load(WEIGHTS) as stored:
        names = ("bids", f"usual_{table}", f"strong_{table}")
        return Networks(*(aligned(stored[name]) for name in names))


def aligned(weights: Network) -> Network:
    """A copy whose rows do not straddle the processor's cache lines."""
    room = np.zeros(weights.size + _CACHE_LINE, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    copy = room[start : start + weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy
