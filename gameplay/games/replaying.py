"""One hand of a finished game, moment by moment, with every card face up."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from gameplay.rules import Card, Phase
from gameplay.rules.actions import BidValue
from gameplay.rules.hand import Hand, Piles
from gameplay.rules.public import SeatCard

from .models import Game, LogEntry
from .narration import event_sentence, move_sentence, seat_name
from .records import history
from .snapshot import Snapshot


class Moment(NamedTuple):
    """What has just happened, and the table after it."""

    text: str
    seq: int | None
    """Of the move, where it was one."""
    seat: int | None
    by_stand_in: bool
    names: tuple[str, ...]
    order: tuple[int, ...]
    sides: tuple[int | None, ...]
    dealer: int
    cards: Piles
    spare: tuple[Card, ...]
    bids: tuple[BidValue | None, ...]
    contracts: tuple[int | None, ...]
    tricks_won: tuple[int, ...]
    trick: tuple[SeatCard, ...]
    taker: int | None


def moments(game: Game, number: int) -> list[Moment]:
    """Empty for a hand that was never dealt. Only for a game that is over."""
    found = []
    for before, entry, after in history(game):
        if after.state is None or after.hand_number < number:
            continue
        finished = after.state.finished
        hand = finished[number - 1] if len(finished) >= number else after.state.hand
        if before.hand_number < number:
            text = _("%(name)s deals.") % {"name": seat_name(after, hand.dealer)}
            found.append(_moment(after, hand, text))
        elif before.hand_number > number:
            break
        elif entry.kind == LogEntry.Kind.MOVE:
            found.append(_move(before, entry, hand))
        elif text := event_sentence(before, entry):
            found.append(_moment(after, hand, text))
    return found


def _move(before: Snapshot, entry: LogEntry, hand: Hand) -> Moment:
    assert before.state is not None
    assert entry.seat is not None
    text = move_sentence(before, entry)
    if before.state.phase is Phase.PLAY and not hand.trick:
        winner = seat_name(before, hand.tricks[-1].winner)
        text += " " + _("%(name)s takes the trick.") % {"name": winner}
    by_stand_in = bool(entry.bot_level) and before.seats[entry.seat].is_person
    return _moment(before, hand, text, entry.seat, by_stand_in=by_stand_in)._replace(seq=entry.seq)


def _moment(
    game: Snapshot, hand: Hand, text: str, seat: int | None = None, *, by_stand_in: bool = False
) -> Moment:
    rules = hand.rules
    # A finished trick stays on the table until the next lead.
    last = hand.tricks[-1] if hand.tricks and not hand.trick else None
    dealing = not all(hand.dealt) or len(hand.stock) >= rules.hands
    return Moment(
        text=text,
        seq=None,
        seat=seat,
        by_stand_in=by_stand_in,
        names=tuple(seat_name(game, each) for each in range(rules.hands)),
        order=hand.order,
        sides=(*map(hand.side, range(rules.seats)), *[hand.declarer] * (rules.hands - rules.seats)),
        dealer=hand.dealer,
        cards=hand.cards,
        spare=() if dealing else hand.stock,
        bids=hand.bids,
        contracts=tuple(map(hand.contract, range(rules.sides))),
        tricks_won=hand.tricks_won,
        trick=last.plays if last else hand.trick,
        taker=last.winner if last else None,
    )
