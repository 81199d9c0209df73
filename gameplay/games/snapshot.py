"""A game as it stood after one entry of its log."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from gameplay import rules as engine

from .models import Game
from .places import Ruling


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Setup:
    """What never changes. It has no repr, which keeps the seed out of logs."""

    id: UUID
    kind: str
    rules: engine.RuleSet
    seed: bytes
    commitment: str
    first_dealer: int | None
    use_nonces: bool
    side_names: tuple[str, ...]
    turn_seconds: int | None
    bank_seconds: int
    stand_in_level: str


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatState:
    name: str
    player_id: int | None
    bot_level: str | None
    bank: float
    sat: bool = False
    nonce: str = ""
    stand_in: str | None = None
    timeouts_in_a_row: int = 0
    # Moved on by pauses and downtime, which count against nobody.
    absent_since: datetime | None = None
    conceding: bool = False

    @property
    def is_person(self) -> bool:
        return self.player_id is not None and self.bot_level is None

    @property
    def is_open(self) -> bool:
        return self.player_id is None and self.bot_level is None

    @property
    def bot(self) -> str | None:
        """The level of the bot that holds the seat, as its own or for a person."""
        return self.bot_level or self.stand_in


class Pause(NamedTuple):
    since: datetime
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Snapshot:
    setup: Setup
    seats: tuple[SeatState, ...]
    seq: int
    at: datetime
    status: str
    state: engine.State | None = None
    # The entry that opened this turn. Later ones, such as someone sitting, leave a move valid.
    turn_seq: int = 0
    turn_began: datetime
    time_limit: datetime | None = None
    downtime_counted_to: datetime
    added_before_the_deal: int = 0
    pause: Pause | None = None
    # The seat that has claimed the rest of this hand's tricks, while they are played out.
    claimed_by: int | None = None
    # Sides, in the order that they gave up.
    conceded: tuple[int, ...] = ()
    replaced_players: tuple[int | None, ...] = ()
    ruling: Ruling | None = None
    abandoned_because: str | None = None

    @property
    def turn(self) -> int | None:
        if self.state is None or self.status != Game.Status.PLAYING:
            return None
        return self.state.turn

    @property
    def hand_number(self) -> int:
        return self.state.hand_number if self.state else 0

    @property
    def is_over(self) -> bool:
        return self.status not in Game.OPEN

    def side_of(self, seat: int) -> int:
        return seat % self.setup.rules.sides

    def people_of(self, side: int) -> list[SeatState]:
        return [seat for seat in self.seats[side :: self.setup.rules.sides] if seat.is_person]

    def seat_of(self, player_id: int | None) -> int | None:
        """The seat whose cards this person may see."""
        for index, seat in enumerate(self.seats):
            if player_id is not None and seat.player_id == player_id and not seat.bot_level:
                return index
        return None


def before_the_log(game: Game) -> Snapshot:
    setup = Setup(
        id=game.id,
        kind=game.kind,
        rules=engine.RuleSet.model_validate(game.rules),
        seed=bytes(game.seed),
        commitment=game.commitment,
        first_dealer=game.first_dealer,
        use_nonces=game.use_nonces,
        side_names=tuple(game.side_names),
        turn_seconds=game.turn_seconds,
        bank_seconds=game.bank_seconds or 0,
        stand_in_level=game.stand_in_level,
    )
    return Snapshot(
        setup=setup,
        seats=(),
        seq=-1,
        at=game.created_at,
        status=Game.Status.WAITING,
        turn_began=game.created_at,
        downtime_counted_to=game.created_at,
    )


def nonces(snapshot: Snapshot) -> list[str]:
    return [seat.nonce for seat in snapshot.seats]
