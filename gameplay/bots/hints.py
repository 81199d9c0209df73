"""Advice for a learner: what a bot would do with their view, and why."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from gameplay.rules import NIL, Action, Card, View, card_name
from gameplay.rules import actions as a
from gameplay.rules.cards import SPADES, SUIT_NAMES

from . import expert
from .advice import advantage, phrase, prospects
from .blind import deficit
from .evaluation import appraiser
from .following import Trick
from .goals import sure_tricks, tricks_needed
from .levels import choose, is_forced, searches
from .seat import is_nil, my_hand, my_partner, my_side
from .standard import Aim, play_with_aim
from .table import Table


class Hint(NamedTuple):
    action: Action
    reason: str
    level: str = "standard"


def hint(view: View, *, budget: int = 0, key: bytes = b"") -> Hint:
    """The expert's choice. With no budget, or where it does not search, the standard bot's."""
    usual = _rule_of_thumb(view)
    searching = budget > 0 and searches("expert", view)
    analysis = expert.analyse(view, budget=budget, key=key) if searching else None
    if analysis is None:
        return usual
    best, other = analysis.of(analysis.choice), analysis.of(usual.action)
    assert best is not None
    assert other is not None
    if best is other:
        reason = f"{usual.reason} {prospects(view, best)}".strip()
    else:
        gain, rival = advantage(view, best, other), phrase(usual.action)
        close = f"It is a close call, but this wins the game a little more often than {rival}."
        contrast = f"This does better than {rival}. {gain}" if gain else close
        reason = _in_brief(view, best.action) + contrast
    return Hint(best.action, reason, "expert")


def _rule_of_thumb(view: View) -> Hint:
    action = choose("standard", view, Random(0))
    if is_forced(view):
        return Hint(action, "The rules leave you no other choice.")
    if isinstance(action, a.Play):
        table = Table(view)
        card, aim = play_with_aim(table)
        return Hint(action, _AIMS[aim](table, card))
    return Hint(action, _before_play(view, action))


def _in_brief(view: View, action: Action) -> str:
    """What a choice does, where no rule of thumb says why. It ends in a space, or is empty."""
    if not isinstance(action, a.Play):
        counted = view.hand and action != a.Bid(NIL)
        return f"Bid what you can count. {_counting(view)} " if counted else ""
    table, card = Table(view), action.card
    suit = SUIT_NAMES[table.suit[card]]
    if not view.trick:
        return f"Lead a {suit}. " if table.higher(card) else f"{_top_card(table, card)}. "
    trick = Trick(table)
    if card in trick.under:
        return f"Throw away a {suit}. " if trick.void else "Play under. "
    if trick.void:
        return "Trump it. "
    return "Play over. " if table.to_play else "Take the trick. "


def _tricks(count: int) -> str:
    return f"{count} more trick{'s' * (count != 1)}"


def _own_nil(table: Table, card: Card) -> str:
    if not table.view.trick:
        return "You bid nil. This is the lead that someone else is most likely to take."
    if card in Trick(table).under:
        return "You bid nil. This cannot win the trick, and it is the riskiest card you can shed."
    if table.to_play:
        return "You bid nil but must go over. Go over by little, and hope to be beaten."
    return "You cannot avoid this trick, so be rid of a high card."


def _cover(table: Table, card: Card) -> str:
    if not table.view.trick:
        return "Cover your partner’s nil: this lead gives them a good chance to play under it."
    if Trick(table).winner == table.partner:
        return "Cover your partner’s nil: their card is winning, so take the trick from them."
    return "Cover your partner’s nil: go high, so that they have room to play under you."


def _attack(table: Table, card: Card) -> str:
    if table.view.trick and Trick(table).winner in table.nils:
        return "An opponent who bid nil is winning this trick. Stay under, and their nil may fail."
    return "An opponent bid nil. Keep the trick low, so that they may be forced to take it."


def _win(table: Table, card: Card) -> str:
    view = table.view
    needed = tricks_needed(view, my_side(view))
    if 0 < needed <= len(table.hand):
        goal = f"Your side needs {_tricks(needed)}."
    else:
        goal = "Extra tricks are worth having here: each is one that the others cannot use."
    return f"{goal} {_follow_to_win(table, card) if view.trick else _lead_to_win(table, card)}"


def _lead_to_win(table: Table, card: Card) -> str:
    suit = table.suit[card]
    name, held = SUIT_NAMES[suit], table.mine(suit)
    if not table.higher(card):
        return f"{_top_card(table, card)}, so lead it."
    if card == held[0] and len(held) > 1:
        return f"This forces out a higher {name}, which makes your next one better."
    if table.partner is not None and suit != SPADES and (table.partner, suit) in table.voids:
        return f"Your partner has no {name}s left, and may be able to trump."
    if suit != SPADES and len(held) <= 2 and table.mine(SPADES):
        return f"Use up your {name}s, so that you can trump that suit later."
    return "Lead low, and keep your high cards until someone else opens their suit."


def _top_card(table: Table, card: Card) -> str:
    suit = table.suit[card]
    gone = [c for c in table.pack.of_suit(table.played, suit) if table.rank[c] > table.rank[card]]
    top = f"no opponent has a higher {SUIT_NAMES[suit]}"
    if len(gone) == 1:
        return f"The {card_name(gone[0])} is gone and {top}"
    return f"{len(gone)} higher cards are gone and {top}" if gone else top.capitalize()


def _follow_to_win(table: Table, card: Card) -> str:
    trick = Trick(table)
    if card in trick.under:
        if trick.winner == table.partner:
            return "Your partner is winning this one, so save your good cards."
        if trick.over:
            return "Your partner plays after you, so play low and keep your high cards."
        return "You cannot win this one, so give up the card that you will miss least."
    if trick.void:
        return f"You have no {SUIT_NAMES[trick.led]}s, so you can trump."
    if not table.to_play:
        return "You play last, so win as cheaply as you can."
    if not table.higher(card):
        return f"{_top_card(table, card)}."
    if card == table.legal[0]:
        return "Others play after you and may go higher, so spend little on this one."
    return "This may win, or make an opponent spend a higher card."


def _lose(table: Table, card: Card) -> str:
    view = table.view
    needed = tricks_needed(view, my_side(view))
    if needed > sure_tricks(table) and is_nil(view, table.me):
        return "Your nil has failed and your tricks do not count, so leave them to your partner."
    goal = "Your side has made its bid"
    if 0 < needed <= sure_tricks(table):
        goal = f"Your spades are sure of the {_tricks(needed)} that you need"
    if not view.trick:
        return f"{goal}, so duck the bags: this is your likeliest loser."
    if card in Trick(table).under:
        return f"{goal}, so duck the bags: shed a card that might win a later trick."
    return f"{goal}, but this trick is hard to duck. This card leaves you the fewest bags to come."


_AIMS: dict[Aim, Callable[[Table, Card], str]] = {
    Aim.OWN_NIL: _own_nil,
    Aim.COVER_NIL: _cover,
    Aim.KEEP_COVER: lambda table, card: "Save your high cards to cover your partner’s nil later.",
    Aim.ATTACK_NIL: _attack,
    Aim.WIN: _win,
    Aim.LOSE: _lose,
}


def _before_play(view: View, action: Action) -> str:
    if view.hand is None:
        if isinstance(action, a.Look | a.Continue) or action == a.Answer(False):
            return "A blind bid is a long shot, and this is not the moment for one."
        return f"You are {deficit(view)} points behind with little time left, so a gamble may pay."
    if isinstance(action, a.Choose):
        return _parting(view, action)
    if isinstance(action, a.Draw):
        return f"This card is {'better' if action.keep else 'worse'} than the average unseen one."
    if isinstance(action, a.Give):
        return "Good cards should go to those of your side who want tricks, and poor ones away."
    if action == a.Bid(NIL):
        return "Your cards are low enough for a nil to be worth more, on average, than a number."
    if isinstance(action, a.Bid | a.Announce):
        return f"Bid what you can count. {_counting(view)}{_partners_share(view)}"
    return f"{_counting(view)} With that hand, this choice has the best prospects."


def _counting(view: View) -> str:
    judge, hand = appraiser(view.rules), my_hand(view)
    suits = judge.by_suit(hand)
    tops = sum(judge.top_run(suit, cards) for suit, cards in suits.items() if cards)
    spades = len(suits[SPADES])
    return (
        f"With {spades} spade{'s' * (spades != 1)} and {tops} top card{'s' * (tops != 1)}, "
        f"your hand takes about {judge.expected(hand):.1f} tricks."
    )


def _partners_share(view: View) -> str:
    partner = my_partner(view)
    if partner is None:
        return ""
    if is_nil(view, partner):
        return " Your partner bid nil, so the contract is yours alone."
    if said := view.announcements[partner]:
        return f" Your partner is sure of {said.sure}."
    return "" if view.bids[partner] is None else f" Your partner bid {view.bids[partner]}."


def _parting(view: View, action: a.Choose) -> str:
    if is_nil(view, view.seat):
        return "These are the cards most likely to spoil your nil."
    if is_nil(view, my_partner(view)) and isinstance(action, a.Pass):
        return "These are your safest cards for your partner’s nil."
    return "What is left without these takes the most tricks."
