"""Checking a downloaded record by playing its game again. It needs no database."""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gameplay import rules as engine

from .places import places_with_concessions, winner_of

MAX_RECORD_BYTES = 20_000_000


class BadRecord(Exception):
    """One sentence on the first thing found wrong."""


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Move(_Strict):
    seq: int
    seat: int
    hand: int
    redeals: int
    action: dict[str, Any]
    stand_in: bool


class _Event(_Strict):
    seq: int
    type: str
    seat: int | None
    side: int | None = None
    places: list[int] | None = None
    reason: str | None = None


class _Record(_Strict):
    engine_version: int
    rules: dict[str, Any]
    commitment: str
    seed: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None
    nonces: list[Annotated[str, Field(pattern="^([0-9a-f]{32})?$")]] = Field(max_length=6)
    first_dealer: int | None
    moves: list[_Move]
    events: list[_Event]
    hands: list[dict[str, Any]]
    sheet: dict[str, Any]
    scores: list[dict[str, int]]
    winner: int | str
    places: list[int] | None
    end_reason: str


class Verified(NamedTuple):
    commitment: str
    hands: int
    moves: int
    stand_in_moves: int
    end_reason: str


def verify(text: bytes) -> Verified:
    record = _read(text)
    state = _replay(record, _first_deal(record))
    _compare_hands(record, state)
    _compare_outcome(record, state)
    stand_ins = sum(move.stand_in for move in record.moves)
    counts = len(record.hands), len(record.moves), stand_ins
    return Verified(record.commitment, *counts, record.end_reason)


def _read(text: bytes) -> _Record:
    if len(text) > MAX_RECORD_BYTES:
        raise BadRecord(f"A record has at most {MAX_RECORD_BYTES // 1_000_000} MB.")
    try:
        return _Record.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise BadRecord(f"This is not a game's record ({where}: {first['msg']}).") from None


def _first_deal(record: _Record) -> engine.State:
    if record.engine_version != engine.ENGINE_VERSION:
        versions = f"{record.engine_version}, and this is {engine.ENGINE_VERSION}"
        raise BadRecord(f"The game was played by engine version {versions}.")
    if record.seed is None:
        raise BadRecord("The seed is not revealed. Download the record again after the round.")
    seed = bytes.fromhex(record.seed)
    if engine.commitment(seed) != record.commitment:
        raise BadRecord("The seed does not match the commitment.")
    try:
        rules = engine.resolve_rules(record.rules)
        return engine.new_game(rules, seed, record.nonces, record.first_dealer)
    except (engine.RulesError, ValueError) as error:
        raise BadRecord(f"The game cannot be set up: {error}") from None


def _replay(record: _Record, state: engine.State) -> engine.State:
    log: list[_Move | _Event] = [*record.moves, *record.events]
    log.sort(key=lambda entry: entry.seq)
    for seq, entry in enumerate(log):
        if entry.seq != seq:
            raise BadRecord(f"Entry {min(seq, entry.seq)} of the log is missing or repeated.")
        if isinstance(entry, _Move):
            state = _apply(state, entry)
        elif entry.type == "time_up":
            state = engine.time_up(state)
        elif entry.type == "time_added" and entry.seat is None:
            state = engine.more_time(state)
        elif entry.type == "awarded" and (entry is not log[-1] or state.over):
            raise BadRecord(f"The award at entry {seq} is not what ended the game.")
    return state


def _apply(state: engine.State, move: _Move) -> engine.State:
    due = (state.turn, state.hand_number, state.hand.redeals)
    if (move.seat, move.hand, move.redeals) != due:
        raise BadRecord(f"The move at entry {move.seq} is out of turn.")
    try:
        return engine.apply(state, engine.parse_action(move.action))
    except engine.IllegalAction as error:
        raise BadRecord(f"The move at entry {move.seq} is illegal for this deal: {error}") from None


def _compare_hands(record: _Record, state: engine.State) -> None:
    played = engine.hand_records(state)
    if len(played) != len(record.hands):
        raise BadRecord(f"The moves finish {len(played)} hands, not {len(record.hands)}.")
    for number, (ours, theirs) in enumerate(zip(played, record.hands, strict=True), start=1):
        for key, value in ours.items():
            if theirs.get(key) != value:
                raise BadRecord(f"Hand {number}: “{key}” is not what the seed and the moves give.")
    if engine.sheet(state) != record.sheet:
        raise BadRecord("The score sheet is not what the moves give.")


def _compare_outcome(record: _Record, state: engine.State) -> None:
    dealt = any(event.type == "started" for event in record.events)
    if record.scores != [score._asdict() for score in state.ledger.scores if dealt]:
        raise BadRecord("The final scores are not what the moves give.")
    places, reason = _ending(record, state)
    winner = state.winner if places is None else winner_of(places)
    if (record.winner, record.places, record.end_reason) != (winner, places, reason):
        raise BadRecord("The outcome is not what the log gives.")


def _ending(record: _Record, state: engine.State) -> tuple[list[int] | None, str | None]:
    if award := next((event for event in record.events if event.type == "awarded"), None):
        if len(award.places or ()) != state.rules.sides:
            raise BadRecord("The award does not give each side a place.")
        return award.places, award.reason
    if not state.over:
        raise BadRecord("The log stops before the game is over.")
    conceded = [e.side for e in record.events if e.type == "conceded" and e.side is not None]
    places = list(places_with_concessions(state.ledger, conceded)) if conceded else None
    return places, state.ledger.end_reason
