"""Deals that fit all that a seat knows, each about as often as bids and play make it likely.

It is a Metropolis walk: a few unseen cards change hands, and the change is kept or not by how well
the new hands explain what their players did. Cards that a seat cannot hold never go to it.
"""

from math import exp, log

import numpy as np

from .auction import bid_fit
from .bits import above, count
from .compiling import inlined, inner
from .policy import rate
from .records import OUT_OF_PLAY, Network, Record, Records
from .tricks import distinct, legal_cards, play

# Nobody plays just as the network does: its ratings are softened, and any card may be a slip.
SHARPNESS = 0.7
SLIPS = 0.06
_TRIES_TO_FIT = 20_000


@inlined
def random_below(belief: Record, limit: int) -> int:
    """From the top half of a 64-bit linear congruential generator, with Knuth's constants."""
    state = belief.random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    belief.random = state
    return int(np.int64(state >> np.uint64(32)) * limit >> 32)


@inner
def replay(game: Record, belief: Record, past: Records) -> None:
    """Fills `past` with the hand before each card, and bars what would have made that illegal."""
    for index in range(belief.plays):
        hand, bit = past[index], 1 << belief.played[index]
        for place in range(belief.size):
            other = 1 << belief.loose[place]
            if not legal_cards(game, hand, bit | other) & bit:
                belief.barred[hand.turn] |= other
        past[index + 1] = hand
        play(past[index + 1], belief.played[index])


@inner
def _move(belief: Record, place: int, holder: int) -> None:
    bit = 1 << belief.loose[place]
    belief.cards[belief.holder[place]] ^= bit
    belief.cards[holder] ^= bit
    belief.holder[place] = holder


@inner
def _rotate(belief: Record, first: int, second: int, third: int) -> None:
    """Each card goes to the next one's holder. With `third` the same as `second` it is a swap."""
    one, two, three = belief.holder[first], belief.holder[second], belief.holder[third]
    _move(belief, first, two)
    _move(belief, second, three)
    _move(belief, third, one)


@inlined
def _misplaced(belief: Record) -> int:
    wrong = 0
    for seat in range(4):
        wrong += count(belief.cards[seat] & belief.barred[seat])
    return wrong


@inner
def shuffle(belief: Record) -> None:
    """Any deal that is possible."""
    for place in range(1, belief.size):
        other = random_below(belief, place + 1)
        if other != place:
            _rotate(belief, place, other, other)
    wrong = _misplaced(belief)
    for _ in range(_TRIES_TO_FIT):
        if wrong == 0:
            break
        first, second = random_below(belief, belief.size), random_below(belief, belief.size)
        _rotate(belief, first, second, second)
        if _misplaced(belief) > wrong:
            _rotate(belief, first, second, second)
        wrong = _misplaced(belief)


@inner
def _fit(
    game: Record,
    belief: Record,
    past: Records,
    seat: int,
    least: float,
    networks: tuple[Network, Network],
    rated: Record,
) -> float:
    """The logarithm of the chance that the seat acted as it did. It gives up below `least`."""
    if seat == OUT_OF_PLAY:
        return 0.0
    now, (bids, plays) = past[belief.plays], networks
    opening, fit = belief.cards[seat] | now.played[seat], 0.0
    if belief.bid_heard[seat]:
        fit = bid_fit(game, now, seat, opening, belief.exchanged, bids)
    for index in range(belief.plays):
        hand = past[index]
        if hand.turn != seat or fit < least:
            continue
        cards = opening & ~hand.played[seat]
        options = distinct(hand, legal_cards(game, hand, cards))
        if count(options) > 1:
            rate(game, hand, cards, options, plays, rated)
            chosen = count(options & ~above(belief.played[index])) - 1
            total = 0.0
            for place in range(rated.size):
                total += exp(SHARPNESS * (rated.scores[place] - rated.scores[max(0, chosen)]))
            fit += log((1 - SLIPS) / total + SLIPS / rated.size)
    return fit


@inner
def walk(
    game: Record,
    belief: Record,
    past: Records,
    steps: int,
    networks: tuple[Network, Network],
    rated: Record,
) -> None:
    """Tries `steps` changes. A holder's `fit` above zero is yet to be worked out."""
    for holder in range(5):
        if belief.fit[holder] > 0:
            belief.fit[holder] = _fit(game, belief, past, holder, -1e30, networks, rated)
    for _ in range(steps if belief.size else 0):
        first, second = random_below(belief, belief.size), random_below(belief, belief.size)
        # Some deals can be reached only by moving three cards at once.
        third = second if random_below(belief, 6) else random_below(belief, belief.size)
        one, two, three = belief.holder[first], belief.holder[second], belief.holder[third]
        if one in (two, three) or (two == three and third != second):
            continue
        _rotate(belief, first, second, third)
        if not _misplaced(belief):
            old = belief.fit[one] + belief.fit[two] + (belief.fit[three] if three != two else 0.0)
            least = old + log((random_below(belief, 1 << 30) + 1) / (1 << 30))
            fit_one = _fit(game, belief, past, one, least, networks, rated)
            fit_two = _fit(game, belief, past, two, least - fit_one, networks, rated)
            least -= fit_one + fit_two
            if three != two:
                fit_three = _fit(game, belief, past, three, least, networks, rated)
                if fit_three >= least:
                    belief.fit[three] = fit_three
                least -= fit_three
            if least <= 0:
                belief.fit[one], belief.fit[two] = fit_one, fit_two
                continue
        _move(belief, first, one)
        _move(belief, second, two)
        _move(belief, third, three)
