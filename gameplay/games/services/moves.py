from uuid import UUID

from gameplay import rules as engine
from gameplay.refusals import Conflict, Invalid
from gameplay.rules.actions import Play

from ..draft import Draft, change
from ..models import LogEntry
from ..snapshot import Snapshot
from .seating import own_seat, require_not_over
from .timekeeping import keep_time

MAX_SEQ = 2**31 - 1


def move(*, game_id: UUID, player_id: int, seq: int, action: object) -> Snapshot:
    """Makes a person's move, chosen from the view numbered `seq`. A resend changes nothing.

    It takes ids so that a move at a game kept in memory is one INSERT and no other query.
    """

    def decide(draft: Draft) -> None:
        before = draft.snapshot
        seat = own_seat(before, player_id)
        json = engine.parse_action(action).to_json()
        if seq < before.turn_seq and _was_made(game_id, seat, seq, json):
            return
        require_turn(before, seat, seq)
        keep_time(draft)
        draft.add(LogEntry.Kind.MOVE, seat=seat, actor_id=player_id, data=json)

    try:
        return change(game_id, decide, reaching=seq)
    except engine.IllegalAction as error:
        raise Invalid(str(error), code="illegal_move") from None


def claim_the_rest(*, game_id: UUID, player_id: int, seq: int) -> Snapshot:
    """Plays out a hand in which the player's own view shows that they win every trick."""

    def decide(draft: Draft) -> None:
        before = draft.snapshot
        seat = own_seat(before, player_id)
        require_turn(before, seat, seq)
        assert before.state is not None
        if not engine.view(before.state, seat).rest_are_mine:
            raise Invalid("Your cards do not prove that the rest are yours.", code="unproven")
        keep_time(draft)
        draft.add(LogEntry.Kind.CLAIMED, seat=seat, actor_id=player_id)
        while draft.snapshot.claimed_by is not None and (state := draft.snapshot.state):
            # The claimer leads from the top, and nothing that the others play can win.
            plays = [action for action in engine.legal(state) if isinstance(action, Play)]
            play = plays[-1] if state.hand.trick else plays[0]
            draft.add(LogEntry.Kind.MOVE, seat=state.turn, data=play.to_json())

    return change(game_id, decide)


def _was_made(game_id: UUID, seat: int, seq: int, action: dict[str, object]) -> bool:
    opens_a_turn = (LogEntry.Kind.STARTED, LogEntry.Kind.MOVE)
    later = LogEntry.objects.filter(game_id=game_id, seq__gt=seq, kind__in=opens_a_turn)
    answer = later.order_by("seq").values_list("seat", "bot_level", "data").first()
    return answer == (seat, "", action)


def require_turn(snapshot: Snapshot, seat: int, seq: int) -> None:
    require_not_over(snapshot)
    if snapshot.pause:
        raise Conflict(f"The game is paused. {snapshot.pause.reason}".strip(), code="paused")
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
