"""A seat's view of a game: all that a browser or a bot may know. See docs/game-view.md."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypeAlias

from .actions import Action, BidValue
from .cards import Card, Seat, Side, Suit
from .choices import CallName
from .ruleset import RuleSet

Winner: TypeAlias = Side | Literal["draw"] | None


class Phase(StrEnum):
    FRENCH_CUT = "french_cut"
    BLIND = "blind"
    DRAW = "draw"
    MISDEAL = "misdeal"
    DISCARD = "discard"
    PASS = "pass"
    COME_OUT = "come_out"
    BID = "bid"
    ANNOUNCE = "announce"
    CONTRACT = "contract"
    RAISE = "raise"
    SPARE = "spare"
    EXCHANGE = "exchange"
    CALLS = "calls"
    ANSWER = "answer"
    PLAY = "play"
    OVER = "over"


class SeatCard(NamedTuple):
    seat: Seat
    card: Card


class Trick(NamedTuple):
    plays: tuple[SeatCard, ...]
    winner: Seat


class Score(NamedTuple):
    score: int
    bags: int


class Announcement(NamedTuple):
    sure: int
    possible: int


class MadeCall(NamedTuple):
    seat: Seat
    call: CallName


class Question(NamedTuple):
    """What `seat` has put to their partner, and the answer once there is one."""

    seat: Seat
    action: Action
    answer: bool | None = None


class Exposed(NamedTuple):
    seat: Seat
    cards: tuple[Card, ...]


class Line(NamedTuple):
    """One reason for a side's points. A hand's lines add up to its points."""

    text: str
    points: int


class SideResult(NamedTuple):
    """How one hand went for one side. `score` and `bags` are the totals after it."""

    points: int
    score: int
    bags: int
    set: bool
    contract: int | None
    tricks: int
    nils: int
    bags_taken: int
    lines: tuple[Line, ...]


class HistoryRow(NamedTuple):
    points: int
    score: int
    bags: int
    set: bool
    contract: int | None
    tricks: int
    nils: int = 0


class PreviousHand(NamedTuple):
    number: int
    dealer: Seat
    order: tuple[Seat, ...]
    bids: tuple[BidValue | None, ...]
    tricks_won: tuple[int, ...]
    tricks: tuple[Trick, ...]
    widow: tuple[Card, ...]
    summary: tuple[SideResult, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    rules: RuleSet
    seat: Seat | None
    phase: Phase
    turn: Seat | None
    playing: Seat | None
    prompt: str
    legal: tuple[Action, ...]
    why_not: Mapping[Card, str]
    rest_are_mine: bool

    hand_number: int
    redeals: int
    misdeal_by: Seat | None
    dealer: Seat
    order: tuple[Seat, ...]
    sides: tuple[Side | None, ...]
    tricks_in_hand: int
    ranks: Mapping[Suit, tuple[Card, ...]]
    top_trumps: tuple[Card, ...]
    cancel_card: Card | None

    hand: tuple[Card, ...] | None
    cards_left: tuple[int, ...]
    exposed: tuple[Exposed, ...]
    cut_cards: tuple[Card, ...]
    cut_given: tuple[SeatCard, ...]
    drawn: Card | None
    stock: int
    passed: tuple[Card, ...]
    received: tuple[Card, ...]
    discarded: tuple[Card, ...]

    bids_itself: bool
    bids: tuple[BidValue | None, ...]
    announcements: tuple[Announcement | None, ...]
    contracts: tuple[int | None, ...]
    blind: tuple[bool, ...]
    calls: tuple[MadeCall, ...]
    questions: tuple[Question, ...]
    declarer: Seat | None
    total_bid: int

    trick: tuple[SeatCard, ...]
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    spades_broken: bool

    scores: tuple[Score, ...]
    display_scores: tuple[int, ...]
    history: tuple[tuple[HistoryRow, ...], ...]
    previous: PreviousHand | None
    time_up: bool
    winner: Winner
    end_reason: str | None

    def to_json(self) -> dict[str, Any]:
        return {name: as_json(getattr(self, name)) for name in _SENT}


_SENT = tuple(field.name for field in fields(View) if field.name != "rules")
_PLAIN = frozenset({str, int, bool, type(None)})


def as_json(value: Any) -> Any:
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple:
        return [item if type(item) in _PLAIN else as_json(item) for item in value]
    if kind is Trick:
        # Most of a view is tricks, and this is several times quicker than the general case.
        plays = [{"seat": seat, "card": card} for seat, card in value.plays]
        return {"plays": plays, "winner": value.winner}
    if isinstance(value, Action):
        return value.to_json()
    if isinstance(value, StrEnum):
        return value.value
    pairs = value.items() if kind is dict else zip(value._fields, value, strict=True)
    return {key: item if type(item) in _PLAIN else as_json(item) for key, item in pairs}
