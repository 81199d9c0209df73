"""Calls: the moons and double nils that replace a contract, and the promises made beside one."""

from dataclasses import dataclass

from .actions import NIL, Action, Ask, BidValue, Call, Continue
from .asking import AskingTurn, asked_by
from .bid_limits import points_behind
from .cards import ACES, SPADES, Seat
from .choices import BEMO_TRICKS, DOUBLE_NILS, MOONS, REPLACING_CALLS, CallName
from .hand import Hand, put
from .public import MadeCall, Phase

_ASK_ACES = Ask("aces")


def make_call(hand: Hand, seat: Seat, call: CallName) -> Hand:
    bids = hand.bids
    if call in REPLACING_CALLS:
        bid: BidValue | None = NIL if call in DOUBLE_NILS else None
        bids = put(put(bids, seat, bid), hand.partner(seat), bid)
    return hand._replace(bids=bids, calls=(*hand.calls, MadeCall(seat, call)))


def far_enough_behind_for_double_nil(hand: Hand, seat: Seat) -> bool:
    return points_behind(hand.scores, hand.side(seat)) >= hand.rules.bidding.double_nil_behind


def calls_in_place_of_a_bid(hand: Hand, seat: Seat) -> list[Action]:
    allowed, partner = hand.rules.bidding.calls, hand.partner(seat)
    calls: list[Action] = []
    if CallName.MOON in allowed and not hand.is_nil(seat) and not hand.is_nil(partner):
        calls.append(Call(CallName.MOON))
    if (
        CallName.DOUBLE_NIL in allowed
        and far_enough_behind_for_double_nil(hand, seat)
        and hand.bids[partner] in (None, NIL)
        and not (hand.announcements[seat] or hand.announcements[partner])
        and Call(CallName.DOUBLE_NIL) not in asked_by(hand, seat)
    ):
        calls.append(Call(CallName.DOUBLE_NIL))
    return calls


def offer_calls(hand: Hand) -> Hand:
    if hand.bids_itself or REPLACING_CALLS.issuperset(hand.rules.bidding.calls):
        return hand
    return hand.then(*map(Calling, hand.bidders))


@dataclass(frozen=True)
class Calling(AskingTurn):
    phase = Phase.CALLS
    waiting = "The players may make their calls."

    def prompt(self, hand: Hand) -> str:
        if len(self.legal(hand)) > 1:
            return "Make a call, or continue to the play."
        return "You have no call to make. Continue when you are ready."

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        side, cards = hand.side(self.seat), hand.cards[self.seat]
        aces = len(ACES.intersection(cards))
        contracted = not hand.is_nil(self.seat) and not hand.replaced(side)
        offers: list[tuple[CallName, Action, object]] = [
            (
                CallName.NO_TRUMP,
                Call(CallName.NO_TRUMP),
                contracted and hand.pack.of_suit(cards, SPADES),
            ),
            *((bemo, Call(bemo), contracted) for bemo in BEMO_TRICKS),
            (CallName.ACES, Call(CallName.ACES), aces == 4),
            (CallName.ACES, _ASK_ACES, aces in (2, 3) and hand.rules.partnered),
        ]
        unmade = set(hand.rules.bidding.calls) - hand.side_calls(side)
        asked = asked_by(hand, self.seat)
        calls = (a for call, a, able in offers if able and call in unmade and a not in asked)
        return (Continue(), *calls)

    def refusal(self, hand: Hand, action: Action) -> str | None:
        if not isinstance(action, Call):
            return None
        if action.call not in hand.rules.bidding.calls:
            return f"{action.call.label} is not played in this game."
        return {
            CallName.NO_TRUMP: "No trump is called once, by a player with a contract and a spade.",
            CallName.ACES: "Aces are called once, by a player who holds all four.",
            **dict.fromkeys(BEMO_TRICKS, "A bemo is called once, beside a contract."),
        }.get(action.call)

    def take(self, hand: Hand, action: Action) -> Hand:
        if action in (_ASK_ACES, Call(CallName.NO_TRUMP)):
            return self.ask(hand, action)
        return self.agreed(hand, action) if isinstance(action, Call) else hand

    def question(self, action: Action) -> str:
        if action == _ASK_ACES:
            return "Your partner asks if you hold the other aces. A yes calls them."
        return "Your partner wants to call no trump, which doubles the contract. Do you agree?"

    def may_agree(self, hand: Hand, action: Action) -> bool:
        together = hand.cards[self.seat] + hand.cards[hand.partner(self.seat)]
        return action != _ASK_ACES or ACES.issubset(together)

    def agreed(self, hand: Hand, action: Action) -> Hand:
        call = action.call if isinstance(action, Call) else CallName.ACES
        return make_call(hand, self.seat, call).then(self)


def kept(hand: Hand, made: MadeCall) -> bool:
    """Whether a finished hand bore the promise out."""
    side = hand.side(made.seat)
    ours = [hand.side(trick.winner) == side for trick in hand.tricks]
    if made.call in MOONS:
        return all(ours)
    if made.call in DOUBLE_NILS:
        return not any(ours)
    if made.call in BEMO_TRICKS:
        return all(ours[: BEMO_TRICKS[made.call]])
    if made.call is CallName.ACES:
        lost = (trick for trick, won in zip(hand.tricks, ours, strict=True) if not won)
        return not any(play.card in ACES for trick in lost for play in trick.plays)
    suit = hand.pack.suit
    return not any(
        trick.winner == made.seat
        and suit[dict(trick.plays)[made.seat]] != suit[trick.plays[0].card]
        for trick in hand.tricks
    )
