"""A seat's view in the kernel's terms."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from gameplay.rules import BLIND_NIL, NIL, Card, Phase, RuleSet, Seat, View
from gameplay.rules.choices import FirstBidder, FirstLead, Style
from gameplay.rules.public import HistoryRow, Score, SeatCard, SideResult

from ..seat import is_last_hand, my_hand, my_partner, my_seat
from ..stakes import bag_worth
from .kernel import records as r
from .kernel.playouts import prepare
from .tables import card_bits, mask

_NILS: dict[object, int] = {NIL: r.NIL, BLIND_NIL: r.BLIND_NIL}
# A bag that costs more points than this is worth some trouble to avoid.
DEAR_BAG = 5


class Position:
    """The game, its standing, the hand before each card played, and where unseen cards may be."""

    def __init__(self, view: View, game: r.Records) -> None:
        self.view = view
        self.bits = card_bits(view.rules)
        self.game = _for_this_hand(game.copy(), view)[0]
        self.standings = standings(view.scores, view.history)
        plays = [play for trick in view.tricks for play in trick.plays] + list(view.trick)
        self.past = r.blank(r.HAND, len(plays) + 1)
        _open(self.past[0], view, plays)
        self.belief = self._belief(plays)
        prepare(self.game, self.belief, self.past)
        self.past[-1]["won"] = view.tricks_won

    def hands(self) -> r.Records:
        """A copy of the hand as it stands, and one to work in."""
        return self.past[[-1, -1]]

    def _belief(self, plays: Sequence[SeatCard]) -> r.Record:
        view, belief = self.view, r.blank(r.BELIEF)[0]
        played = [card for _, card in plays]
        held = [mask(self.bits, cards) for cards in _known_cards(view, set(played))] + [0]
        placed = sum(held) | mask(self.bits, (*played, *view.discarded))
        loose = [bit for bit in self.bits.values() if not placed >> bit & 1]
        holders = [s for s in range(4) for _ in range(view.cards_left[s] - held[s].bit_count())]
        # Any seat's own doings say nothing more of cards that are all known.
        heard = [seat in holders and _has_spoken(view, seat) for seat in range(4)]
        holders += [r.OUT_OF_PLAY] * (len(loose) - len(holders))
        for bit, holder in zip(loose, holders, strict=True):
            held[holder] |= 1 << bit
        belief["size"], belief["plays"], belief["cards"] = len(loose), len(played), held
        belief["loose"][: len(loose)], belief["holder"][: len(loose)] = loose, holders
        belief["played"][: len(played)] = [self.bits[card] for card in played]
        belief["bid_heard"] = heard
        belief["exchanged"] = view.phase is Phase.PLAY and view.rules.bidding.blind_nil_exchange
        return belief


def standings(
    scores: Sequence[Score], history: Sequence[Sequence[HistoryRow | SideResult]]
) -> r.Records:
    """The standing before a hand, and one to work in."""
    both = r.blank(r.STANDING, 2)
    now = both[0]
    now["hands"] = len(history)
    for side, (score, bags) in enumerate(scores):
        sets = [hand[side].set for hand in history]
        now["score"][side], now["bags"][side], now["sets"][side] = score, bags, sum(sets)
        now["sets_running"][side] = len(list(takewhile(bool, reversed(sets))))
        now["contract"][side] = (history[-1][side].contract or 0) if history else 0
    return both


def seat_the_table(game: r.Records, rules: RuleSet, dealer: Seat) -> None:
    first = dealer + (rules.bidding.first_bidder is not FirstBidder.DEALER)
    steps = (0, 2, 1, 3) if rules.bidding.style is Style.PARTNERSHIP else (0, 1, 2, 3)
    game["bidders"] = [(first + step) % 4 for step in steps]
    game["first_leader"] = (dealer + (rules.play.first_lead is not FirstLead.DEALER)) % 4


def bag_worry(rules: RuleSet, worth: float) -> int:
    if rules.scoring.set_at_overtricks or rules.scoring.set_at_double:
        return r.BAGS_SET
    return r.BAGS_FREE if worth >= 0 else r.BAGS_CHEAP if worth > -DEAR_BAG else r.BAGS_DEAR


def _for_this_hand(game: r.Records, view: View) -> r.Records:
    rules = view.rules
    seat_the_table(game, rules, view.dealer)
    game["time_up"] = view.time_up
    game["cancel_card"] = mask(card_bits(rules), filter(None, [view.cancel_card]))
    made = [
        now.score + 10 * (bid or 0) for now, bid in zip(view.scores, view.contracts, strict=True)
    ]
    ends = is_last_hand(view) or max(made) >= game["target"][0]
    for side in range(rules.sides):
        game["bag_worry"][0, side] = bag_worry(rules, bag_worth(replace(view, seat=side)))
        game["urgent"][0, side] = ends and made[side] < max(made)
    return game


def _open(hand: r.Record, view: View, plays: Sequence[SeatCard]) -> None:
    """The hand before its first card."""
    playing, team = view.phase is Phase.PLAY, view.rules.bidding.style is Style.PARTNERSHIP
    hand["bidding"] = not playing
    hand["turn"] = plays[0].seat if plays else view.playing or 0
    hand["nil"] = [_NILS.get(bid, 0) for bid in view.bids]
    hand["said"] = [
        2 * said.sure + said.possible if said else 2 * bid if isinstance(bid, int) else r.NONE
        for bid, said in zip(view.bids, view.announcements, strict=True)
    ]
    for side, (contract, blind) in enumerate(zip(view.contracts, view.blind, strict=True)):
        hand["contract"][side] = r.NONE if contract is None else contract
        hand["blind"][side] = blind
        hand["settled"][side] = blind or view.bids_itself or (team and bool(contract))


def _has_spoken(view: View, seat: Seat) -> bool:
    return view.bids[seat] is not None or view.announcements[seat] is not None


def _known_cards(view: View, played: set[Card]) -> list[set[Card]]:
    """By seat: the cards that it certainly holds."""
    deck, bidding = view.rules.deck, view.rules.bidding
    known: list[set[Card]] = [set() for _ in range(4)]
    swapped = bidding.nil_exchange or bidding.blind_nil_exchange
    for seat, card in view.cut_given:
        pair = (view.bids[seat], view.bids[seat ^ 2])
        exchanged = swapped and view.phase is Phase.PLAY and not _NILS.keys().isdisjoint(pair)
        # A card from the cut may since have been passed or discarded.
        if not (deck.pass_cards or exchanged or len(view.rules.cards) > 52):
            known[seat].add(card)
    if (partner := my_partner(view)) is not None and len(view.rules.cards) == 52:
        known[partner].update(view.passed)
    shown = dict(view.exposed)
    if view.hand is not None:
        shown[my_seat(view)] = my_hand(view)
    elsewhere = played.union(view.discarded, *shown.values())
    return [set(shown[s]) if s in shown else known[s] - elsewhere for s in range(4)]
