"""The actions to compare, each as the hand that it leads to."""

from typing import NamedTuple

from gameplay.rules import BLIND_NIL, NIL, Action, Phase, View, pack_for
from gameplay.rules.actions import Answer, Bid, Blind, Call, ComeOut, Play, Raise
from gameplay.rules.blind import COME_OUT_CONTRACT

from ..seat import is_nil, my_seat, my_side, offered
from .kernel import records as r
from .position import Position

# How far from the usual number a bid may be and still be tried, when only the best is wanted.
NEAR = 2
# The chance of winning that must be gained before it takes a trick that its partner has won.
COURTESY = 0.04


class Candidate(NamedTuple):
    actions: tuple[Action, ...]
    """They all come to the same thing."""
    hands: r.Records
    card: int = r.NONE
    handicap: float = 0.0


def candidates(position: Position, usual: Action, *, every: bool) -> list[Candidate]:
    view = position.view
    if view.phase is Phase.PLAY:
        hands = position.hands()
        return [
            Candidate(tuple(run), hands, position.bits[run[0].card], _handicap(view, run, usual))
            for run in _runs(position)
        ]
    actions = [action for action in view.legal if not isinstance(action, Call)]
    if not every:
        actions = _plausible(actions, usual)
    # Looking, and letting the partner choose first, both leave the hand as it is.
    alike: dict[bytes, Candidate] = {}
    for action in actions:
        hands = position.hands()
        _take(hands[0], position, action)
        same = alike.get(hands.tobytes(), Candidate((), hands))
        alike[hands.tobytes()] = Candidate((*same.actions, action), hands)
    return list(alike.values())


def _runs(position: Position) -> list[list[Play]]:
    """The legal cards, with those together that no card still in play comes between."""
    view, pack = position.view, pack_for(position.view.rules)
    plays = {play.card: play for play in offered(view, Play)}
    gone = {card for trick in view.tricks for _, card in trick.plays}
    if view.trick:
        cards = [card for _, card in view.trick]
        gone.update(set(cards) - {cards[pack.winning(cards)]})
    runs: list[list[Play]] = []
    for suit in pack.ranks.values():
        runs.append([])
        for card in suit:
            if card in plays:
                runs[-1].append(plays[card])
            elif card not in gone:
                runs.append([])
    return [run for run in runs if run]


def _handicap(view: View, run: list[Play], usual: Action) -> float:
    """Overtaking can save a bag, but while the contract is open it looks like a blunder."""
    if len(view.trick) < 3 or usual in run:
        return 0.0
    pack, side, cards = pack_for(view.rules), my_side(view), [card for _, card in view.trick]
    winner, best = view.trick[pack.winning(cards)]
    if view.sides[winner] != side or is_nil(view, winner) or not pack.beats(run[0].card, best):
        return 0.0
    taken = view.tricks_won[winner] + view.tricks_won[winner ^ 2]
    return COURTESY if taken < (view.contracts[side] or 0) else 0.0


def _number(action: Action) -> int | None:
    match action:
        case Bid(int(number)) | Blind(number) | Raise(number):
            return number
    return None


def _plausible(actions: list[Action], usual: Action) -> list[Action]:
    numbers = {action: number for action in actions if (number := _number(action)) is not None}
    if not numbers:
        return actions
    middle = numbers.get(usual, min(numbers.values()))
    return [action for action in actions if abs(numbers.get(action, middle) - middle) <= NEAR]


def _take(hand: r.Record, position: Position, action: Action) -> None:
    view = position.view
    seat, side = my_seat(view), my_side(view)
    if action == Answer(True):
        action = view.questions[-1].action
    so_far = view.contracts[side] or 0
    match action:
        case Bid(bid) if bid in (NIL, BLIND_NIL):
            hand["nil"][seat] = r.NIL if bid == NIL else r.BLIND_NIL
            hand["contract"][side] = so_far
        case Bid(int(bid)) if view.phase is Phase.BID:
            hand["said"][seat], hand["contract"][side] = 2 * bid, so_far + bid
        case Bid(int(bid)) | Raise(bid) | Blind(bid):
            hand["contract"][side], hand["settled"][side] = bid, True
            hand["blind"][side] = isinstance(action, Blind)
        case ComeOut():
            hand["contract"][side], hand["blind"][side] = COME_OUT_CONTRACT, False
