"""The easy bot: a beginner who counts aces and spades, grabs tricks and remembers nothing."""

from dataclasses import replace
from random import Random

from gameplay.rules import NIL, Action, Card, Phase, View, pack_for
from gameplay.rules.actions import Announce, Answer, Bid, Choose, Continue, Draw, Look, Play
from gameplay.rules.cards import SPADES
from gameplay.rules.choices import Seating

from .evaluation import strength
from .seat import is_nil, my_hand, my_partner, offered, partner_of

# How often the beginner plays a card without thinking.
CARELESS = 0.12


def decide(view: View, rng: Random) -> Action:
    if view.phase is Phase.PLAY:
        return Play(_card(view, rng))
    if view.phase in (Phase.BID, Phase.ANNOUNCE, Phase.CONTRACT):
        return _bid(view, rng)
    pack = pack_for(view.rules)
    if view.drawn is not None:
        return Draw(keep=strength(pack, view.drawn) > 0.35)
    for request in offered(view, Choose):
        nil = is_nil(view, view.seat)
        cards = sorted(my_hand(view), key=lambda card: strength(pack, card), reverse=nil)
        return replace(request, cards=tuple(cards[: request.choose]))
    # A beginner makes no call, and goes along with the partner's.
    for plain in (Continue(), Look(), Answer(yes=True)):
        if plain in view.legal:
            return plain
    return rng.choice(view.legal)


def _count_tricks(view: View) -> float:
    pack = pack_for(view.rules)
    worths = [strength(pack, card) for card in my_hand(view)]
    typical = sum(strength(pack, card) for card in pack.cards) / len(pack.cards) * len(worths)
    if view.rules.seating is Seating.TWO:
        typical *= 1.5  # Both players have picked their cards.
    return sum(worths) / typical * view.tricks_in_hand / view.rules.hands


def _bid(view: View, rng: Random) -> Action:
    tricks = _count_tricks(view) + rng.uniform(-1.0, 0.2)
    partner = my_partner(view)
    if Bid(NIL) in view.legal and tricks < 0.9 and not is_nil(view, partner):
        return Bid(NIL)
    if announcements := offered(view, Announce):
        return min(announcements, key=lambda a: (abs(a.sure - tricks + 0.3), abs(a.possible - 1)))
    if view.phase is Phase.CONTRACT:
        said = [view.announcements[seat] for seat in (view.seat, partner) if seat is not None]
        tricks = sum(one.sure for one in said if one)
    elif view.rules.seating is Seating.DUMMY:
        tricks += 2.5
    return min(
        offered(view, Bid), key=lambda b: abs(b.bid - tricks) if isinstance(b.bid, int) else 99
    )


def _card(view: View, rng: Random) -> Card:
    assert view.playing is not None
    pack = pack_for(view.rules)
    cards = sorted((play.card for play in offered(view, Play)), key=lambda c: strength(pack, c))
    cards.sort(key=lambda card: pack.suit[card] == SPADES)
    nil = is_nil(view, view.playing)
    partner = partner_of(view, view.playing)
    if not view.trick:
        high = max(cards, key=lambda card: strength(pack, card))
        return cards[0] if nil else high if strength(pack, high) > 0.55 else rng.choice(cards)
    winner, best = view.trick[pack.winning([play.card for play in view.trick])]
    over = [card for card in cards if pack.beats(card, best)]
    if nil:
        return next((card for card in reversed(cards) if card not in over), cards[0])
    if rng.random() < CARELESS:
        return rng.choice(cards)
    if not over or (winner == partner and not is_nil(view, partner)):
        return cards[0]
    last = len(view.trick) == len(view.order) - 1
    return over[0] if last or pack.suit[over[0]] != pack.suit[view.trick[0].card] else over[-1]
