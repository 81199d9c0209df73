"""One step of Adagrad on a network of the kernel's kind, and its features as arrays."""

import numpy as np
from numba import njit

from gameplay.bots.expert.kernel import auction, policy
from gameplay.bots.expert.kernel.bits import lowest, suit_of
from gameplay.bots.expert.kernel.lanes import OUTPUTS, WIDTH
from gameplay.bots.expert.networks import aligned

SHARED_ROWS, OWN_ROWS, BID_ROWS = 13, 8, 32
MOST_CARDS = 13
fast = njit(fastmath=True, error_model="numpy")


def new_network(rows, seed):
    weights = np.random.RandomState(seed).normal(0, 0.05, (rows, WIDTH))
    weights[:OUTPUTS] = np.resize([0.4, -0.4], WIDTH)
    weights[1] = np.resize([0.4, 0.4, -0.4, -0.4], WIDTH)
    return aligned(weights)


@fast
def play_features(game, hand, cards, options, shared, own):
    """Fills in the rows for the seat on turn and for each option, and says how many those are."""
    rows, aim = policy.situation_rows(game, hand, cards)
    for place in range(SHARED_ROWS):
        shared[place] = rows[place]
    size, waiting = 0, options
    while waiting:
        card = lowest(waiting)
        waiting &= waiting - 1
        of_card = policy.suit_rows(game, hand, cards, suit_of(card))
        of_card_too = policy.card_rows(game, hand, cards, options, aim, card)
        for place, row in enumerate(of_card + of_card_too):
            own[size, place] = row
        size += 1
    return size


@fast
def bid_features(game, hand, seat, cards, found):
    size = 0
    for row in auction.heard_rows(game, hand, seat):
        found[size] = row
        size += 1
    for suit in range(4):
        for row in auction.holding_rows(game, cards, suit):
            found[size] = row
            size += 1


@fast
def add_rows(network, rows, lanes):
    for row in rows:
        for lane in range(WIDTH):
            lanes[lane] += network[row, lane]


@fast
def read(network, row, lanes):
    total = np.float32(0)
    for lane in range(WIDTH):
        total += max(lanes[lane], np.float32(0)) * network[row, lane]
    return total


@fast
def nudge(network, squares, row, slope, rate):
    """Each row keeps one sum of squares for all its lanes."""
    size = np.float32(0)
    for lane in range(WIDTH):
        size += slope[lane] * slope[lane]
    squares[row] += size / WIDTH
    step = np.float32(rate / np.sqrt(squares[row]))
    for lane in range(WIDTH):
        network[row, lane] += step * slope[lane]


@fast
def card_chances(network, shared, own, size, lanes, chances):
    """Each option's chance of being played. `lanes` keeps the sums for `raise_ratings`."""
    lanes[MOST_CARDS] = 0
    add_rows(network, shared, lanes[MOST_CARDS])
    top = -1e30
    for option in range(size):
        for lane in range(WIDTH):
            lanes[option, lane] = lanes[MOST_CARDS, lane]
        add_rows(network, own[option], lanes[option])
        chances[option] = read(network, 0, lanes[option])
        top = max(top, chances[option])
    total = 0.0
    for option in range(size):
        chances[option] = np.exp(chances[option] - top)
        total += chances[option]
    for option in range(size):
        chances[option] /= total


@fast
def raise_ratings(network, squares, shared, own, size, lanes, pulls, rate):
    """Moves each option's rating in proportion to its pull."""
    common, outer, slope = lanes[MOST_CARDS], lanes[MOST_CARDS + 1], lanes[MOST_CARDS + 2]
    common[:], outer[:] = 0, 0
    for option in range(size):
        pull = np.float32(pulls[option])
        if abs(pull) < 1e-4:
            continue
        for lane in range(WIDTH):
            slope[lane] = pull * network[0, lane] * (lanes[option, lane] > 0)
            common[lane] += slope[lane]
            outer[lane] += pull * max(lanes[option, lane], np.float32(0))
        for row in own[option]:
            nudge(network, squares, row, slope, rate)
    for row in shared:
        nudge(network, squares, row, common, rate)
    nudge(network, squares, 0, outer, rate / 3)
