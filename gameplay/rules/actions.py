"""What a player can do, and its JSON."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, Final, Literal, TypeAlias

from .cards import ALL_CARDS, Card, Seat
from .choices import CallName
from .errors import IllegalAction, quoted

NIL: Final = "nil"
BLIND_NIL: Final = "blind_nil"
BidValue: TypeAlias = int | Literal["nil", "blind_nil"]


@dataclass(frozen=True, slots=True)
class Action:
    type: ClassVar[str]

    def to_json(self) -> dict[str, Any]:
        json: dict[str, Any] = {"type": self.type}
        for name in _SHAPES[self.type]:
            value = getattr(self, name)
            if isinstance(value, CallName):
                value = value.value
            if value is not None and value != ():
                json[name] = list(value) if isinstance(value, tuple) else value
        return json


@dataclass(frozen=True, slots=True)
class Play(Action):
    type = "play"
    card: Card


@dataclass(frozen=True, slots=True)
class Bid(Action):
    """A player's own bid, or the side's contract in the `contract` phase."""

    type = "bid"
    bid: BidValue


@dataclass(frozen=True, slots=True)
class Look(Action):
    type = "look"


@dataclass(frozen=True, slots=True)
class Blind(Action):
    """A contract for the whole side, bid before looking."""

    type = "blind"
    bid: int


@dataclass(frozen=True, slots=True)
class ComeOut(Action):
    type = "come_out"


@dataclass(frozen=True, slots=True)
class Announce(Action):
    type = "announce"
    sure: int
    possible: int


@dataclass(frozen=True, slots=True)
class Raise(Action):
    type = "raise"
    to: int


@dataclass(frozen=True, slots=True)
class Call(Action):
    type = "call"
    call: CallName


@dataclass(frozen=True, slots=True)
class Misdeal(Action):
    type = "misdeal"


@dataclass(frozen=True, slots=True)
class Ask(Action):
    type = "ask"
    about: Literal["misdeal", "aces"]


@dataclass(frozen=True, slots=True)
class Answer(Action):
    type = "answer"
    yes: bool


@dataclass(frozen=True, slots=True)
class Continue(Action):
    """Decline whatever this phase offers."""

    type = "continue"


@dataclass(frozen=True, slots=True)
class Draw(Action):
    type = "draw"
    keep: bool


@dataclass(frozen=True, slots=True)
class Give(Action):
    """Hand a card to a seat: a named one in the French cut, an unseen one if it is spare."""

    type = "give"
    seat: Seat
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Choose(Action):
    """Offered with no cards, and sent back with `choose` cards from the hand."""

    choose: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Pass(Choose):
    type = "pass"


@dataclass(frozen=True, slots=True)
class Discard(Choose):
    type = "discard"


_TYPES: dict[str, type[Action]] = {
    kind.type: kind
    for kind in (
        *(Play, Bid, Look, Blind, ComeOut, Announce, Raise, Call),
        *(Misdeal, Ask, Answer, Continue, Draw, Give, Pass, Discard),
    )
}
PLAYS = {card: Play(card) for card in ALL_CARDS}


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= 99


def _is_card(value: object) -> bool:
    return isinstance(value, str) and value in PLAYS


def _is_cards(value: object) -> bool:
    return isinstance(value, list) and len(value) <= 20 and all(map(_is_card, value))


_COUNT = (_is_count, "a whole number from 0 to 99")
_FLAG = (lambda value: isinstance(value, bool), "true or false")
_FIELDS: dict[str, tuple[Callable[[object], bool], str]] = {
    "card": (_is_card, "a card such as AS, TD or BJ"),
    "cards": (_is_cards, "a list of cards such as AS, TD or BJ"),
    "bid": (
        lambda v: _is_count(v) or v in (NIL, BLIND_NIL),
        "a number of tricks, nil or blind_nil",
    ),
    "call": (lambda value: value in tuple(CallName), f"one of {', '.join(CallName)}"),
    "about": (lambda value: value in ("misdeal", "aces"), "misdeal or aces"),
    **dict.fromkeys(("sure", "possible", "to", "seat", "choose"), _COUNT),
    **dict.fromkeys(("yes", "keep"), _FLAG),
}
_SHAPES = {
    name: {field.name: field.default is MISSING for field in fields(kind)}
    for name, kind in _TYPES.items()
}


def parse_action(json: object) -> Action:
    """Checks the shape only. Whether the action is allowed now is for `apply` to say."""
    if not isinstance(json, dict):
        raise IllegalAction('An action is an object, such as {"type": "play", "card": "AS"}.')
    name = json.get("type")
    # Nearly every move in a log is a card, so replays gain from a short cut for it.
    if name == Play.type and len(json) == 2 and _is_card(json.get("card")):
        return PLAYS[json["card"]]
    if not isinstance(name, str) or name not in _TYPES:
        raise IllegalAction(f'An action\'s "type" must be one of {", ".join(_TYPES)}.')
    shape, given = _SHAPES[name], dict(json)
    del given["type"]
    for key, value in given.items():
        if key not in shape:
            raise IllegalAction(f'The action "{name}" has no field {quoted(key)}.')
        valid, wanted = _FIELDS[key]
        if not valid(value):
            raise IllegalAction(f'"{key}" must be {wanted}.')
    if "cards" in given:
        given["cards"] = tuple(given["cards"])
        given.setdefault("choose", len(given["cards"]))
    if "call" in given:
        given["call"] = CallName(given["call"])
    for key, required in shape.items():
        if required and key not in given:
            raise IllegalAction(f'The action "{name}" needs "{key.replace("choose", "cards")}".')
    return _TYPES[name](**given)
