"""A sentence for each entry of a finished game's log. It names hidden cards."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from gameplay import rules as engine
from gameplay.rules import actions as a

from .models import LogEntry
from .presenting import side_names
from .snapshot import Snapshot


def seat_name(game: Snapshot, seat: int) -> str:
    return game.seats[seat].name if seat < len(game.seats) else _("The dummy")


def move_sentence(before: Snapshot, entry: LogEntry) -> str:
    assert before.state is not None
    assert entry.seat is not None
    action, hand = engine.parse_action(entry.data), before.state.hand
    words = {key: str(value).replace("_", " ") for key, value in entry.data.items()}
    words["name"] = seat_name(before, entry.seat)
    sentence = _move_sentences()[action.type]
    match action:
        case a.Play(card):
            words["cards"] = _cards([card])
            if hand.queue[0].seat != entry.seat:
                sentence = _("%(name)s plays %(cards)s from the dummy.")
        case a.Choose(cards=cards):
            words["cards"] = _cards(cards)
        case a.Give(seat, card):
            words["cards"] = _cards([card]) if card else _("a spare card")
            words["other"] = seat_name(before, seat)
        case a.Draw(keep):
            top, under = hand.stock[:2]
            words["cards"] = _cards([top if keep else under])
            words["other"] = _cards([under if keep else top])
        case a.Answer(yes):
            words["yes"] = _("yes") if yes else _("no")
        case a.Ask("aces"):
            sentence = _("%(name)s asks their partner for the other aces.")
        case a.Continue():
            sentence = _declining().get(before.state.phase, sentence)
    return sentence % words


def _cards(cards: Iterable[engine.Card]) -> str:
    return ", ".join(_("the %(card)s") % {"card": engine.card_name(card)} for card in cards)


def _move_sentences() -> dict[str, str]:
    return {
        "play": _("%(name)s plays %(cards)s."),
        "bid": _("%(name)s bids %(bid)s."),
        "look": _("%(name)s looks at their cards."),
        "blind": _("%(name)s proposes a blind %(bid)s."),
        "come_out": _("%(name)s comes out of the blind contract."),
        "announce": _("%(name)s says %(sure)s sure and %(possible)s possible."),
        "raise": _("%(name)s raises the contract to %(to)s."),
        "call": _("%(name)s calls %(call)s."),
        "misdeal": _("%(name)s calls a misdeal, and the cards are dealt again."),
        "ask": _("%(name)s asks whether their partner wants a new deal."),
        "answer": _("%(name)s answers %(yes)s."),
        "continue": _("%(name)s makes no change."),
        "draw": _("%(name)s draws %(cards)s and discards %(other)s."),
        "give": _("%(name)s gives %(cards)s to %(other)s."),
        "pass": _("%(name)s passes %(cards)s."),
        "discard": _("%(name)s discards %(cards)s."),
    }


def _declining() -> dict[engine.Phase, str]:
    return {
        engine.Phase.BLIND: _("%(name)s lets their partner choose first."),
        engine.Phase.MISDEAL: _("%(name)s accepts the deal."),
        engine.Phase.CALLS: _("%(name)s is ready to play."),
    }


def event_sentence(before: Snapshot, entry: LogEntry) -> str:
    """Empty for an entry that is of no interest in a replay."""
    kind, data = LogEntry.Kind, entry.data
    sentences: dict[str, str] = {
        kind.REPLACED: _("%(name)s replaces %(who)s."),
        kind.SAT: _("%(who)s takes the seat."),
        kind.STAND_IN: _("A bot stands in for %(who)s."),
        kind.CLAIMED: _("%(who)s claims the rest, and the hand is played out."),
        kind.PAUSED: _("The game is paused. %(reason)s"),
        kind.RESUMED: _("The game is resumed."),
        kind.TIME_ADDED: _("%(who)s gets %(seconds)s more seconds."),
        kind.TIME_UP: _("Time is up."),
        kind.CONCEDING: _("%(who)s offers to concede."),
        kind.PLAYING_ON: _("%(who)s takes back the offer to concede."),
        kind.CONCEDED: _("%(who)s conceded."),
        kind.AWARDED: _("The game ends here. %(reason)s"),
    }
    who = side_names(before)[data["side"]] if "side" in data else _("The game")
    if entry.seat is not None:
        who = seat_name(before, entry.seat)
    return (sentences.get(entry.kind, "") % {**data, "who": who}).strip()
