"""What a seat would bid with given cards, and so what its bid says of them."""

from math import exp, log

from .bits import (
    CLUB_CARDS,
    SPADE_CARDS,
    SPADES,
    TOPS,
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
from .policy import winners_held
from .records import BLIND_NIL, MIRROR, NIL, NONE, SUICIDE, WHIZ, Network, Record

Rows = tuple[int, ...]

_HEARD = first_rows(68, 36, 20, 4)
_SUIT = first_rows(128, 256, 48, 120, start=_HEARD[-1])
ROWS = _SUIT[-1]
TRICKS, GOES_NIL = 0, 1

# How far, in tricks, a bid usually lies from the network's, and how often it is far off.
BID_SPREAD = 0.55
ODD_BID = 0.03
# The log odds against a hand, for each spade by which it misses a bid that counts them.
MISCOUNT = 12.0
# The same, for a nil that was chosen with a spade that cannot lose.
DOOMED = 4.0


@inlined
def heard_rows(game: Record, hand: Record, seat: int) -> Rows:
    """The rules, and what was said before this seat spoke."""
    heard = surplus = partner = nils = 0
    for place in range(4):
        other = game.bidders[place]
        if other == seat:
            break
        if hand.nil[other] or hand.said[other] != NONE:
            said = 0 if hand.nil[other] else hand.said[other]
            heard, surplus = heard + 1, surplus + said - 6
            if other == seat ^ 2 and game.sides == 2:
                partner = 1 if hand.nil[other] else 2 + bucket(said // 2, 1, 7)
            else:
                nils += hand.nil[other] != 0
    kind = 4 if game.team_bids else game.constraint
    at = _HEARD
    return (
        at[0] + bucket(surplus, -8, 8) * 4 + heard,
        at[1] + partner * 4 + (game.constraint == SUICIDE) * 2 + (nils > 0),
        at[2] + kind * 4 + (game.sides == 4) * 2 + game.must_beat,
        at[3] + game.bag_worry[seat & (game.sides - 1)],
    )


@inlined
def holding_rows(game: Record, cards: int, suit: int) -> Rows:
    mine, trump = cards & suit_cards(suit), int(suit == SPADES)
    others, length = game.pack & suit_cards(suit) & ~cards, bucket(count(mine), 0, 7)
    honours = mine >> (TOPS[suit] - 5) & 63
    # How many cards can be played under each of the four lowest: what a nil depends on.
    under = 0
    for _ in range(4):
        under = under * 16 + (bucket(count(others & below(lowest(mine))), 0, 13) if mine else 14)
        mine &= mine - 1
    spades = bucket(count(cards & SPADE_CARDS), 0, 7)
    at = _SUIT
    return (
        at[0] + honours * 2 + trump,
        at[1] + ((honours >> 2) * 8 + length) * 2 + trump,
        at[2] + spades * 6 + (5 if trump else bucket(length, 0, 4)),
        at[3] + (under >> 12) * 2 + trump,
        at[3] + 30 + (under >> 8 & 15) * 2 + trump,
        at[3] + 60 + (under >> 4 & 15) * 2 + trump,
        at[3] + 90 + (under & 15) * 2 + trump,
    )


@inner
def appraise(
    game: Record, hand: Record, seat: int, cards: int, network: Network
) -> tuple[float, float]:
    """The tricks that the seat would claim, and the logarithm of the odds that it goes nil."""
    lanes = added(blank(), network, heard_rows(game, hand, seat))
    for suit in range(4):
        lanes = added(lanes, network, holding_rows(game, cards, suit))
    return float(output(lanes, network, TRICKS)), float(output(lanes, network, GOES_NIL))


@inner
def bid_fit(
    game: Record, hand: Record, seat: int, cards: int, exchanged: int, network: Network
) -> float:
    """The logarithm of how well these cards fit the seat's bid. It is never above zero."""
    nil, said = hand.nil[seat], hand.said[seat] / 2
    tricks, nil_odds = appraise(game, hand, seat, cards, network)
    doomed = 0.0
    if nil and game.constraint != SUICIDE:
        doomed = DOOMED * (winners_held(cards, game.pack & ~cards)[0] > 0)
    if nil == BLIND_NIL:
        # It says nothing, except that the worst cards have since been passed away.
        return -0.6 * max(0.0, tricks - 1) - doomed if exchanged else 0.0
    miscount = MISCOUNT * abs(count(cards & SPADE_CARDS) - (0.0 if nil else said))
    if game.constraint == MIRROR:
        return -miscount
    goes_nil = game.nil_allowed / (1 + exp(-nil_odds))
    if nil:
        # People bid nil on thinner cards than the network, but seldom on strong ones.
        return log(0.9 * goes_nil + 0.1 / (1 + exp(-0.4 * nil_odds)) + 1e-9) - doomed
    if game.constraint == WHIZ:
        return log(1 - 0.9 * goes_nil) - miscount
    miss = said - tricks
    if not game.team_bids and said <= max(game.least_bid, game.min_contract - 3):
        miss = min(0.0, miss)
    usual, odd = exp(-0.5 * (miss / BID_SPREAD) ** 2), ODD_BID * exp(-0.2 * miss * miss)
    return log((1 - 0.9 * goes_nil) * ((1 - ODD_BID) * usual + odd) + 1e-12)


@inner
def _speak(game: Record, hand: Record, seat: int, network: Network) -> None:
    cards, side, partner = hand.cards[seat], seat & (game.sides - 1), seat ^ 2
    tricks, nil_odds = appraise(game, hand, seat, cards, network)
    closes = game.sides == 4 or hand.nil[partner] != 0 or hand.said[partner] != NONE
    so_far, spades = max(0, hand.contract[side]), count(cards & SPADE_CARDS)
    nil = game.nil_allowed != 0 and nil_odds > 0
    bid = max(game.least_bid, int(tricks + 0.5))
    if closes or game.constraint == SUICIDE:
        bid = max(bid, game.min_contract - so_far)
    bid = max(0, min(bid, game.max_contract - so_far))
    if game.constraint == SUICIDE and closes:
        nil = hand.nil[partner] == 0
    elif game.constraint in (WHIZ, MIRROR):
        nil = game.nil_allowed != 0 and (spades == 0 or (nil and game.constraint == WHIZ))
        bid = spades
    hand.contract[side] = so_far + (0 if nil or game.team_bids else bid)
    if nil:
        hand.nil[seat] = NIL
    else:
        hand.said[seat] = max(0, int(2 * tricks + 0.5)) if game.team_bids else 2 * bid


@inner
def _name_contracts(game: Record, hand: Record) -> None:
    surplus = 26
    for seat in range(4):
        surplus -= 0 if hand.nil[seat] else 6 if hand.said[seat] == NONE else hand.said[seat]
    for side in range(game.sides):
        if not hand.settled[side]:
            halves = max(0, hand.said[side]) + max(0, hand.said[side + 2]) + surplus / 4
            named = max(int(halves / 2 + 0.25), game.min_contract, game.least_bid)
            both_nil = hand.nil[side] != 0 and hand.nil[side + 2] != 0
            hand.contract[side] = 0 if both_nil else min(named, game.max_contract, 13)


@inner
def _exchange(game: Record, hand: Record, seat: int, network: Network) -> None:
    """A nil passes its most dangerous cards, and gets its partner's lowest."""
    mine, theirs = hand.cards[seat], hand.cards[seat ^ 2]
    for _ in range(game.exchange[hand.nil[seat]]):
        worst, safest = 0, -1e30
        for suit in range(4):
            if mine & suit_cards(suit):
                top = 1 << highest(mine & suit_cards(suit))
                tricks, nil_odds = appraise(game, hand, seat, mine ^ top, network)
                if nil_odds - 3 * tricks > safest:
                    worst, safest = top, nil_odds - 3 * tricks
        mine, theirs = mine ^ worst, theirs | worst
    for _ in range(game.exchange[hand.nil[seat]]):
        low, least = 0, 99
        for suit in range(4):
            if theirs & suit_cards(suit):
                card = lowest(theirs & suit_cards(suit))
                height = card - TOPS[suit] + 7 * (suit_of(card) == SPADES)
                if height < least:
                    low, least = 1 << card, height
        mine, theirs = mine | low, theirs ^ low
    hand.cards[seat], hand.cards[seat ^ 2] = mine, theirs


@inner
def finish_auction(game: Record, hand: Record, network: Network) -> None:
    """Everything between here and the first lead."""
    for place in range(4):
        seat = game.bidders[place]
        spoken = hand.nil[seat] != 0 or hand.said[seat] != NONE
        if not spoken and not hand.settled[seat & (game.sides - 1)]:
            _speak(game, hand, seat, network)
    if game.team_bids:
        _name_contracts(game, hand)
    hand.turn, hand.bidding = game.first_leader, 0
    for side in range(2 if game.sides == 2 else 0):
        seat = side + 2 * (game.exchange[hand.nil[side + 2]] > game.exchange[hand.nil[side]])
        _exchange(game, hand, seat, network)
    clubs = (hand.cards[0] | hand.cards[1] | hand.cards[2] | hand.cards[3]) & CLUB_CARDS
    for seat in range(4):
        if game.club_leads and hand.cards[seat] & clubs & -clubs:
            hand.turn = seat
