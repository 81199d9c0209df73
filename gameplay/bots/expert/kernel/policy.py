"""The card that a seat plays in a play-out: a small network rates each, from that seat's view.

The features are computed here. `scripts/fit_expert` fits the weights, and must be run again after
any change to them.
"""

from .bits import (
    SPADE_CARDS,
    SPADES,
    above,
    below,
    bucket,
    count,
    highest,
    lowest,
    suit_cards,
    suit_of,
)
from .compiling import inlined, inner
from .lanes import added, blank, first_rows, output
from .records import BAGS_FREE, FAILED_COUNT, NONE, Network, Record
from .scoring import counting_tricks
from .tricks import beating

Rows = tuple[int, ...]

_SITUATION = first_rows(128, 64, 24, 48, 40, 72, 80, 14, 70, 72, 64, 50, 32)
_SUIT = first_rows(168, 128, 240, 84, start=_SITUATION[-1])
_CARD = first_rows(128, 512, 896, 448, start=_SUIT[-1])
ROWS = _CARD[-1]

_WIN, _LOSE, _UNSURE, _OWN_NIL, _COVER, _ATTACK_LEFT, _ATTACK = range(7)


@inlined
def _from_seat(seats: int, seat: int) -> int:
    """Four bits by seat, turned so that this seat's is the lowest."""
    return ((seats & 15) * 17 >> seat) & 15


@inlined
def _needs(game: Record, hand: Record, side: int, left: int) -> tuple[int, int]:
    """The tricks that this side lacks, and those that the others lack and can still get."""
    ours, theirs = left, 0
    for other in range(game.sides):
        need = hand.contract[other] - counting_tricks(game, hand, other)
        if other != side:
            theirs += need if 0 < need <= left else 0
        elif hand.contract[side] != NONE:
            ours = need
    return ours, theirs


@inlined
def winners_held(cards: int, unseen: int) -> tuple[int, int]:
    """Spades that are sure to win, and side cards that are the best of their suits."""
    sure = held = tops = 0
    spades = cards & SPADE_CARDS
    while spades:
        top = highest(spades)
        spades ^= 1 << top
        held += 1
        sure = max(sure, held - count(unseen & above(top)))
    for suit in range(SPADES):
        tops += count(cards & suit_cards(suit) & above(highest(unseen & suit_cards(suit) | 1)))
    return sure, tops


@inlined
def _aim(game: Record, nils: int, need: int, theirs: int, left: int, worry: int) -> int:
    if nils & 1:
        return _OWN_NIL
    if nils & 4 and game.sides == 2:
        return _COVER
    if nils:
        return _ATTACK_LEFT if nils & 2 else _ATTACK
    if need > 0 or worry == BAGS_FREE or (theirs > 0 and left - theirs - need < 2):
        return _WIN
    return _UNSURE if theirs else _LOSE


@inlined
def situation_rows(game: Record, hand: Record, cards: int) -> tuple[Rows, int]:
    """What is the same for every card, and roughly what the seat is playing for."""
    seat, placed, left = hand.turn, hand.placed, count(cards)
    side, unseen = seat & (game.sides - 1), game.pack & ~hand.gone & ~cards
    live = failed = 0
    for other in range(4):
        live |= ((hand.nil[other] != 0) & (hand.won[other] == 0)) << other
        failed |= ((hand.nil[other] != 0) & (hand.won[other] != 0)) << other
    live, failed = _from_seat(live, seat), _from_seat(failed, seat)
    need, theirs = _needs(game, hand, side, left)
    sure, tops = winners_held(cards, unseen)
    spades, worry = count(cards & SPADE_CARDS), game.bag_worry[side]
    half_tricks = sure + spades + tops
    trick, best = 0, 71
    if placed:
        led, rivals = suit_of(hand.led), unseen & suit_cards(suit_of(hand.best))
        trick = (placed * 4 + ((seat - hand.winner) & 3)) * 2 + (cards & suit_cards(led) == 0)
        trick = (trick * 2 + (led == SPADES)) * 2 + (suit_of(hand.best) != led)
        best = bucket(count(rivals & above(hand.best)), 0, 7) * 8
        best += bucket(count(rivals & below(hand.best)), 0, 7)
    useless = failed * (game.failed_nil != FAILED_COUNT)
    broken_nils = (useless & 1) + (useless >> 1 & 2) + 4 * (failed & 10 != 0)
    toward_a_set = bucket(half_tricks + left // 2 - 2 * (left - theirs), -10, 5)
    at = _SITUATION
    rows = (
        at[0] + trick,
        at[1] + live * 4 + placed,
        at[2] + broken_nils * 3 + bucket(need, 0, 2),
        at[3] + bucket(need, -4, 7) * 4 + worry,
        at[4] + bucket(need - sure, -4, 5) * 4 + worry,
        at[5] + bucket(left - need, -1, 7) * 8 + bucket(theirs, 0, 7),
        at[6] + (bucket(left - need - theirs, -2, 7) * 4 + worry) * 2 + (theirs > 0),
        at[7] + bucket(left, 0, 13),
        at[8] + bucket(spades, 0, 6) * 10 + bucket(count(unseen & SPADE_CARDS), 0, 9),
        at[9] + best,
        at[10] + (toward_a_set * 2 + (theirs > 0)) * 2 + game.urgent[side],
        at[11] + bucket(half_tricks - 2 * need, -5, 4) * 5 + bucket(sure, 0, 4),
        at[12] + bucket(left - theirs, 0, 7) * 4 + game.bag_worry[side ^ 1],
    )
    return rows, _aim(game, live, need - sure, theirs, left - sure, worry)


@inlined
def suit_rows(game: Record, hand: Record, cards: int, suit: int) -> Rows:
    mine, trump = cards & suit_cards(suit), int(suit == SPADES)
    unseen = game.pack & suit_cards(suit) & ~hand.gone & ~cards
    length, top, bottom = count(mine), highest(mine), lowest(mine)
    second, next_lowest = 5, 6
    if length > 1:
        second = bucket(count(unseen & above(highest(mine ^ 1 << top))), 0, 4)
        next_lowest = bucket(count(unseen & below(lowest(mine ^ 1 << bottom))), 0, 5)
    voids = _from_seat(hand.voids >> 4 * suit, hand.turn) >> 1
    no_spades = _from_seat(hand.voids >> 4 * SPADES, hand.turn) >> 1
    honours = bucket(count(unseen & above(top)), 0, 4) * 6 + second
    at = _SUIT
    return (
        at[0] + (bucket(length, 1, 7) * 12 + bucket(count(unseen), 0, 11)) * 2 + trump,
        at[1] + (voids * 8 + no_spades) * 2 + trump,
        at[2] + (honours * 4 + bucket(length, 1, 4)) * 2 + trump,
        at[3] + (bucket(count(unseen & below(bottom)), 0, 5) * 7 + next_lowest) * 2 + trump,
    )


@inlined
def card_rows(game: Record, hand: Record, cards: int, options: int, aim: int, card: int) -> Rows:
    suit = suit_of(card)
    unseen = game.pack & suit_cards(suit) & ~hand.gone & ~cards
    options &= suit_cards(suit)
    higher, lower, trump = count(unseen & above(card)), count(unseen & below(card)), suit == SPADES
    winners, winner, off_suit = options, 0, 0
    if hand.placed:
        winners &= beating(hand.best)
        winner, off_suit = (hand.turn - hand.winner) & 3, int(suit != suit_of(hand.led))
    wins = winners >> card & 1
    alike = winners if wins else options & ~winners
    # Whether it takes over, whether it is the least and the most that does the same, and its kind.
    role = (wins * 2 + (alike & below(card) == 0)) * 2 + (alike & above(card) == 0)
    role = (role * 2 + off_suit) * 2 + trump
    at = _CARD
    return (
        at[0] + (bucket(higher, 0, 7) * 8 + bucket(lower, 0, 7)) * 2 + trump,
        at[1] + (role * 4 + hand.placed) * 4 + bucket(higher, 0, 3),
        at[2] + (role * 7 + aim) * 4 + winner,
        at[3] + ((aim * 4 + hand.placed) * 2 + wins) * 8 + bucket(lower, 0, 7),
    )


@inner
def rate(
    game: Record, hand: Record, cards: int, options: int, network: Network, rated: Record
) -> int:
    """The best of `options` for the seat on turn if it held `cards`. `rated` gets every rating."""
    rows, aim = situation_rows(game, hand, cards)
    situation = added(blank(), network, rows)
    size, best, best_score, waiting = 0, 0, -1e30, options
    while waiting:
        suit = suit_of(lowest(waiting))
        of_suit = waiting & suit_cards(suit)
        waiting ^= of_suit
        lanes = added(situation, network, suit_rows(game, hand, cards, suit))
        while of_suit:
            card = lowest(of_suit)
            of_suit &= of_suit - 1
            own = card_rows(game, hand, cards, options, aim, card)
            score = output(added(lanes, network, own), network, 0)
            rated.cards[size], rated.scores[size] = card, score
            size += 1
            if score > best_score:
                best, best_score = card, score
    rated.size = size
    return best
