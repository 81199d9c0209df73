"""The kernel's data. `position` and `tables` fill these from a view and its rule set."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Record: TypeAlias = Any
"""One element of an array of these types. Compiled code takes it by reference."""
Records: TypeAlias = Any
Network: TypeAlias = NDArray[np.float32]

NONE = -1
NEVER = 1 << 30
NIL, BLIND_NIL = 1, 2
FREE, WHIZ, MIRROR, SUICIDE = range(4)
FAILED_ARE_BAGS, FAILED_COUNT, FAILED_IGNORED = range(3)
ANOTHER_HAND, HIGHER_LAST_BID, DRAW = range(3)
BAGS_FREE, BAGS_CHEAP, BAGS_DEAR, BAGS_SET = range(4)


def _record(numbers: str, fours: str = "", *others: tuple[Any, ...]) -> np.dtype[Any]:
    """Whole numbers, then sets of four whole numbers that go by seat or by side."""
    fields: list[Any] = [(name, np.int64) for name in numbers.split()]
    fields += [(name, np.int64, (4,)) for name in fours.split()]
    return np.dtype([*fields, *others], align=True)


GAME = _record(
    # The pack and the play. `spades_wait` is the tricks before unbroken spades may be led.
    "pack sides spades_wait club_leads all_lowest_clubs first_trick_trumps calling_joker must_beat "
    # The bidding. `exchange` goes by NIL and BLIND_NIL.
    "team_bids constraint nil_allowed least_bid min_contract max_contract "
    # The scoring.
    "bag_points bag_limit bag_penalty bags_carry shortfall set_at_overtricks set_at_double "
    "failed_nil blind_loss ten_bid ten_bid_loss "
    # The ending.
    "target floor max_hands min_hands sets_in_a_row sets_in_total tie boston_wins "
    # What is fixed for this hand.
    "first_leader cancel_card time_up",
    "exchange nil_win nil_loss bidders bag_worry urgent",
    # How a side's hands usually go under these rules: see `pace`.
    *((name, np.float64) for name in ("pace", "spread", "bag_rate", "set_rate")),
)

HAND = _record(
    # `placed` cards are in this trick, of which `best`, from `winner`, is winning.
    # `voids` has a bit for each seat in each suit's group of four.
    "turn placed led best winner tricks broken gone voids bidding",
    # `said` is a seat's bid or announcement, in half tricks. A `settled` side has no more to say.
    "cards played won nil said contract blind settled",
)

STANDING = _record(
    "hands", "score bags sets_running sets points bags_taken was_set contract boston"
)

CHOICES = _record("size", "", ("cards", np.int64, (16,)), ("scores", np.float64, (16,)))

OUT_OF_PLAY = 4
BELIEF = _record(
    # `loose` lists the `size` cards whose place is unknown, and `holder` says where each is now.
    "size plays exchanged",
    "bid_heard",
    ("random", np.uint64),
    ("cards", np.int64, (5,)),
    ("barred", np.int64, (5,)),
    ("loose", np.int64, (56,)),
    ("holder", np.int64, (56,)),
    ("played", np.int64, (52,)),
    ("fit", np.float64, (5,)),
)

# What is noted of each play-out, for the side that is deciding.
WORTH, WIN, POINTS, RIVAL_POINTS, MADE, NIL_MADE, BAGS, RIVAL_SET = range(8)
NOTES = 8


def blank(kind: np.dtype[Any], size: int = 1) -> Records:
    return np.zeros(size, kind)
