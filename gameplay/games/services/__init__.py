"""Everything that changes a game. Each may be called inside the caller's transaction."""

from .bot_turns import play_bots
from .creating import MAX_CLOCK_SECONDS, SeatPlan, create_game
from .ending import abandon_game
from .moves import MAX_SEQ, move
from .seating import fill_with_bots, hand_to_bot, join, sit
from .timeouts import check_clock

__all__ = [
    "MAX_CLOCK_SECONDS",
    "MAX_SEQ",
    "SeatPlan",
    "abandon_game",
    "check_clock",
    "create_game",
    "fill_with_bots",
    "hand_to_bot",
    "join",
    "move",
    "play_bots",
    "sit",
]
