"""Special calls, misdeals, and the answers to a partner's questions."""

from gameplay.rules import Action, View
from gameplay.rules.actions import Answer, Ask, Blind, Call, Continue, Misdeal
from gameplay.rules.cards import ACES, SPADES
from gameplay.rules.choices import BEMO_TRICKS, BLIND_CALLS, CallName, SpadesLead, Zero

from .blind import deficit, needs_a_gamble
from .evaluation import appraiser
from .nil_odds import nil_chance
from .outlook import outlook
from .seat import is_nil, my_hand, my_partner, my_side, offered


def replacing_call(view: View) -> Call | None:
    """A moon or a double nil in place of a bid, if the cards are there."""
    for call in offered(view, Call):
        if call.call is CallName.MOON and _opening_run(view) >= view.tricks_in_hand:
            return call
        if call.call is CallName.DOUBLE_NIL and not _asked(view, call) and _safe_uncovered(view):
            return call
    return None


def make_calls(view: View) -> Action:
    for call in offered(view, Call):
        if not _asked(view, call) and _has_cards_for(view, call.call):
            return call
    # The aces cost nothing when they fail, so it is always worth asking.
    ask = Ask("aces")
    return ask if ask in view.legal and not _asked(view, ask) else Continue()


def misdeal(view: View) -> Action:
    heard = [
        question.answer
        for question in view.questions
        if question.seat == view.seat and question.action == Ask("misdeal")
    ]
    if Misdeal() not in view.legal or not _wants_new_cards(view):
        return Continue()
    if not heard and Ask("misdeal") in view.legal:
        return Ask("misdeal")
    return Misdeal() if all(heard) else Continue()


def answer(view: View) -> Action:
    match view.questions[-1].action:
        case Ask(about="misdeal"):
            yes = _wants_new_cards(view, margin=-1)
        case Ask():
            yes = not ACES.isdisjoint(my_hand(view))
        case Blind(bid=contract):
            reasonable = contract <= view.tricks_in_hand / len(view.scores) + 1
            yes = needs_a_gamble(view) or (reasonable and deficit(view) >= 100)
        case Call(call=call) if call in BLIND_CALLS:
            yes = needs_a_gamble(view)
        case Call(call=CallName.DOUBLE_NIL):
            yes = _safe_uncovered(view)
        case _:
            yes = _tricks_to_spare(view, ruffing=True) >= 0.5
    return Answer(yes)


def _asked(view: View, action: Action) -> bool:
    return any(q.seat == view.seat and q.action == action for q in view.questions)


def _has_cards_for(view: View, call: CallName) -> bool:
    if call is CallName.ACES:
        return True
    if is_nil(view, view.seat):
        return False
    if call in BEMO_TRICKS:
        return _opening_run(view) >= BEMO_TRICKS[call]
    return call is CallName.NO_TRUMP and _tricks_to_spare(view, ruffing=False) >= 1.5


def _tricks_to_spare(view: View, *, ruffing: bool) -> float:
    return outlook(view, ruffing=ruffing).total - (view.contracts[my_side(view)] or 0)


def _opening_run(view: View) -> int:
    """The tricks that I can take from the start without losing the lead, whatever is led."""
    judge = appraiser(view.rules)
    suits = judge.by_suit(my_hand(view))
    spades = suits.pop(SPADES)
    runs = {suit: judge.top_run(suit, cards) for suit, cards in suits.items()}
    if any(cards and not runs[suit] for suit, cards in suits.items()):
        return 0
    top_spades = judge.top_run(SPADES, spades)
    longest_against = judge.holding(SPADES, spades).unseen / 2
    only_winners = all(runs[suit] == len(cards) for suit, cards in suits.items())
    if view.rules.play.spades_lead is not SpadesLead.ANY_TIME and not only_winners:
        return sum(min(run, 2) for run in runs.values())
    if top_spades >= longest_against:
        return len(spades) + sum(runs.values())
    return top_spades + sum(min(run, 2) for run in runs.values())


def _safe_uncovered(view: View) -> bool:
    chance = nil_chance(appraiser(view.rules), my_hand(view), covered=False)
    return chance >= (0.4 if needs_a_gamble(view) else 0.65)


def _wants_new_cards(view: View, margin: float = 0.25) -> bool:
    """`margin` is how far under an average hand mine must be."""
    judge, hand = appraiser(view.rules), my_hand(view)
    nil = nil_chance(judge, hand, covered=my_partner(view) is not None)
    if view.rules.bidding.zero is Zero.NIL and nil >= 0.7 and not view.bids_itself:
        return False
    return judge.expected(hand) < judge.average - margin
