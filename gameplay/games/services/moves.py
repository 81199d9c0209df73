from uuid import UUID

from gameplay import rules as engine
from gameplay.refusals import Conflict, Forbidden, Invalid

from ..draft import Draft, change
from ..models import LogEntry
from ..snapshot import Snapshot
from .seating import require_not_over
from .timekeeping import keep_time

MAX_SEQ = 2**31 - 1


def move(*, game_id: UUID, player_id: int, seq: int, action: object) -> Snapshot:
    """Makes a person's move, chosen from the view numbered `seq`. A resend changes nothing.

    It takes ids so that a move at a game kept in memory is one INSERT and no other query.
    """

    def decide(draft: Draft) -> None:
        before = draft.snapshot
        seat = before.seat_of(player_id)
        if seat is None:
            raise Forbidden("You have no seat at this table.", code="not_seated")
        json = engine.parse_action(action).to_json()
        if seq < before.turn_seq and _was_made(game_id, seat, seq, json):
            return
        _require_turn(before, seat, seq)
        keep_time(draft)
        draft.add(LogEntry.Kind.MOVE, seat=seat, actor_id=player_id, data=json)

    try:
        return change(game_id, decide, reaching=seq)
    except engine.IllegalAction as error:
        raise Invalid(str(error), code="illegal_move") from None


def _was_made(game_id: UUID, seat: int, seq: int, action: dict[str, object]) -> bool:
    opens_a_turn = (LogEntry.Kind.STARTED, LogEntry.Kind.MOVE)
    later = LogEntry.objects.filter(game_id=game_id, seq__gt=seq, kind__in=opens_a_turn)
    answer = later.order_by("seq").values_list("seat", "bot_level", "data").first()
    return answer == (seat, "", action)


def _require_turn(snapshot: Snapshot, seat: int, seq: int) -> None:
    require_not_over(snapshot)
    if snapshot.turn is None:
        raise Conflict("The game starts when everyone has sat down.", code="not_started")
    if not snapshot.turn_seq <= seq <= snapshot.seq:
        detail = f"That move answers view {seq}, but the game is at {snapshot.seq}."
        raise Conflict(detail, code="stale")
    if snapshot.turn != seat:
        name = snapshot.seats[snapshot.turn].name
        raise Conflict(f"It is {name}’s turn, not yours.", code="not_your_turn")
    if snapshot.seats[seat].stand_in:
        raise Conflict("A bot is playing for you. Take your seat back first.", code="stand_in")
