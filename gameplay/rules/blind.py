"""Bids made before looking at the cards, and coming out of one."""

from dataclasses import dataclass, replace

from .actions import BLIND_NIL, Action, Bid, Blind, Call, ComeOut, Continue, Look
from .asking import AskingTurn, asked_by
from .bid_limits import contract_range, points_behind
from .calls import far_enough_behind_for_double_nil, make_call
from .cards import Seat
from .choices import CallName, Constraint
from .hand import Hand, SideBid, Turn, put
from .public import Phase

COME_OUT_CONTRACT = 10


def withhold_cards(hand: Hand) -> Hand:
    """Marks who may bid blind, before a single card is dealt."""
    if hand.bids_itself:
        return hand
    behind = hand.rules.bidding.blind_behind
    seats = (s for s in hand.bidders if points_behind(hand.scores, hand.side(s)) >= behind)
    return _show_cards(hand._replace(unseen=frozenset(seats)))


def offer_blind_bids(hand: Hand) -> Hand:
    return hand.then(*map(BlindChoice, hand.bidders)) if hand.unseen else hand


def _show_cards(hand: Hand, *seats: Seat) -> Hand:
    """Shows `seats` their cards, and also anyone whom that leaves with no blind bid to make."""
    hand = hand._replace(unseen=hand.unseen.difference(seats))
    still = (seat for seat in hand.unseen if _may_blind_nil(hand, seat) or _side_bids(hand, seat))
    return hand._replace(unseen=frozenset(still))


def _may_blind_nil(hand: Hand, seat: Seat) -> bool:
    bidding = hand.rules.bidding
    second_nil = bidding.constraint is Constraint.SUICIDE and hand.is_nil(hand.partner(seat))
    return bidding.blind_nil and not second_nil


def _side_bids(hand: Hand, seat: Seat) -> list[Action]:
    bidding = hand.rules.bidding
    if hand.partner(seat) not in hand.unseen:
        return []
    bids: list[Action] = []
    if bidding.blind_min is not None:
        bids += map(Blind, contract_range(bidding, hand.rules.tricks, bidding.blind_min))
    if CallName.BLIND_MOON in bidding.calls:
        bids.append(Call(CallName.BLIND_MOON))
    if CallName.BLIND_DOUBLE_NIL in bidding.calls and far_enough_behind_for_double_nil(hand, seat):
        bids.append(Call(CallName.BLIND_DOUBLE_NIL))
    return bids


@dataclass(frozen=True)
class BlindChoice(AskingTurn):
    deferred: bool = False
    """The player has already let the partner choose first."""
    phase = Phase.BLIND
    waiting = "A player is deciding whether to bid blind."

    def needed(self, hand: Hand) -> bool:
        return self.seat in hand.unseen

    def prompt(self, hand: Hand) -> str:
        actions = self.legal(hand)
        if Continue() in actions:
            return "Look at your cards, bid blind, or continue to let your partner choose first?"
        if len(actions) == 1:
            return "Your partner said no. Look at your cards."
        return "Look at your cards, or bid blind?"

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        actions: list[Action] = [Look()]
        if _may_blind_nil(hand, self.seat):
            actions.append(Bid(BLIND_NIL))
        side_bids = _side_bids(hand, self.seat)
        if not asked_by(hand, self.seat):
            actions += side_bids
        # Looking would take the side's blind bids from a partner who has had no say yet.
        if side_bids and BlindChoice(hand.partner(self.seat)) in hand.queue[1:]:
            actions.append(Continue())
        return tuple(actions)

    def refusal(self, hand: Hand, action: Action) -> str | None:
        contracts = [bid.bid for bid in self.legal(hand) if isinstance(bid, Blind)]
        if isinstance(action, Blind) and contracts:
            return f"A blind contract is from {contracts[0]} to {contracts[-1]}."
        return None

    def take(self, hand: Hand, action: Action) -> Hand:
        match action:
            case Look():
                return _show_cards(hand, self.seat)
            case Bid():
                hand = hand._replace(bids=put(hand.bids, self.seat, BLIND_NIL))
                return _show_cards(hand, self.seat)
            case Continue():
                return hand._replace(queue=(*hand.queue, replace(self, deferred=True)))
        return self.ask(hand, action)

    def question(self, action: Action) -> str:
        if isinstance(action, Blind):
            return f"Your partner wants to bid {action.bid} blind. Do you agree?"
        assert isinstance(action, Call)
        return f"Your partner wants to call a {action.call.spoken}. Do you agree?"

    def agreed(self, hand: Hand, action: Action) -> Hand:
        if isinstance(action, Blind):
            bid = SideBid(action.bid, self.seat, blind=True)
            hand = hand._replace(team_bids=put(hand.team_bids, hand.side(self.seat), bid))
        else:
            assert isinstance(action, Call)
            hand = make_call(hand, self.seat, action.call)
        return _show_cards(hand, self.seat, hand.partner(self.seat))


def offer_coming_out(hand: Hand) -> Hand:
    if not hand.rules.bidding.blind_come_out:
        return hand
    blind = {bid.by for bid in hand.team_bids if bid}
    return hand.then(*(ComingOut(seat) for seat in hand.bidders if seat in blind))


@dataclass(frozen=True)
class ComingOut(Turn):
    phase = Phase.COME_OUT
    waiting = "A blind side is deciding whether to come out."

    def prompt(self, hand: Hand) -> str:
        return f"Keep your blind bid, or come out for an ordinary {COME_OUT_CONTRACT}?"

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        return (Continue(), ComeOut())

    def take(self, hand: Hand, action: Action) -> Hand:
        if action == Continue():
            return hand
        bid = SideBid(COME_OUT_CONTRACT, self.seat)
        return hand._replace(team_bids=put(hand.team_bids, hand.side(self.seat), bid))
