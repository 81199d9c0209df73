"""Playing sampled deals to the end, once for each candidate."""

import numpy as np
from numpy.typing import NDArray

from .auction import finish_auction
from .bits import lowest
from .compiling import entry, inner
from .policy import rate
from .records import (
    BAGS,
    MADE,
    NEVER,
    NIL_MADE,
    NONE,
    POINTS,
    RIVAL_POINTS,
    RIVAL_SET,
    WIN,
    WORTH,
    Network,
    Record,
    Records,
)
from .sampling import replay, shuffle, walk
from .scoring import score
from .tricks import distinct, legal_cards, play
from .winning import winning_chance

# A point's worth beside the chance of winning, so that a game as good as over is still played well.
POINT = 0.0001
# A walk starts afresh this often, and its first deals are passed over.
DEALS_A_WALK = 128
SETTLING = 8


@inner
def play_out(
    game: Record, hand: Record, side: int, ours: Network, theirs: Network, rated: Record
) -> None:
    while hand.cards[hand.turn]:
        cards = hand.cards[hand.turn]
        options = distinct(hand, legal_cards(game, hand, cards))
        card = lowest(options)
        if options != 1 << card:
            network = ours if hand.turn & (game.sides - 1) == side else theirs
            card = rate(game, hand, cards, options, network, rated)
        play(hand, card)


@inner
def _note(game: Record, hand: Record, after: Record, side: int, notes: NDArray[np.float32]) -> None:
    rival_points, rival_set, rival_score, nils_made = 0, 0, -NEVER, 1
    for other in range(game.sides):
        if other != side and after.score[other] - after.points[other] > rival_score:
            rival_score = after.score[other] - after.points[other]
            rival_points, rival_set = after.points[other], after.was_set[other]
    for seat in range(side, 4, game.sides):
        nils_made &= hand.nil[seat] == 0 or hand.won[seat] == 0
    chance = winning_chance(game, after, side)
    notes[WORTH] = chance + POINT * (after.points[side] - rival_points)
    notes[WIN], notes[MADE], notes[NIL_MADE] = chance, 1 - after.was_set[side], nils_made
    notes[POINTS], notes[BAGS] = after.points[side], after.bags_taken[side]
    notes[RIVAL_POINTS], notes[RIVAL_SET] = rival_points, rival_set


@entry
def prepare(game: Record, belief: Record, past: Records) -> None:
    replay(game, belief, past)


@entry
def sample(
    game: Record,
    belief: Record,
    past: Records,
    steps: int,
    networks: tuple[Network, Network],
    rated: Record,
    deals: NDArray[np.int64],
) -> None:
    """Fills `deals` with each seat's cards."""
    for deal in range(len(deals)):
        fresh = deal % DEALS_A_WALK == 0
        if fresh:
            shuffle(belief)
            for holder in range(5):
                belief.fit[holder] = 1.0
        walk(game, belief, past, steps * (SETTLING if fresh else 1), networks, rated)
        for seat in range(4):
            deals[deal, seat] = belief.cards[seat]


@entry
def try_candidate(
    game: Record,
    hands: Records,
    card: int,
    standings: Records,
    side: int,
    networks: tuple[Network, Network, Network],
    rated: Record,
    deals: NDArray[np.int64],
    notes: NDArray[np.float32],
) -> None:
    """Plays each deal out from `hands[0]` and `standings[0]`. The second of each is for working."""
    bids, ours, theirs = networks
    hand = hands[1]
    for deal in range(len(deals)):
        hands[1] = hands[0]
        for seat in range(4):
            hand.cards[seat] = deals[deal, seat]
        if hand.bidding:
            finish_auction(game, hand, bids)
        if card != NONE:
            play(hand, card)
        play_out(game, hand, side, ours, theirs, rated)
        score(game, hand, standings[0], standings[1])
        _note(game, hand, standings[1], side, notes[deal])
