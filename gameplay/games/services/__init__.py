"""Everything that changes a game. Each may be called inside the caller's transaction."""

from .bot_turns import play_bots
from .creating import MAX_CLOCK_SECONDS, create_game
from .directing import add_time, pause_game, replace_player, resume_game
from .ending import MAX_REASON_LENGTH, abandon_game, award_game, concede, play_on
from .moves import MAX_SEQ, claim_the_rest, move
from .reviewing import ask_for_review, review_next_hand
from .seating import SeatPlan, fill_with_bots, hand_to_bot, join, sit
from .timeouts import check_clock

__all__ = [
    "MAX_CLOCK_SECONDS",
    "MAX_REASON_LENGTH",
    "MAX_SEQ",
    "SeatPlan",
    "abandon_game",
    "add_time",
    "ask_for_review",
    "award_game",
    "check_clock",
    "claim_the_rest",
    "concede",
    "create_game",
    "fill_with_bots",
    "hand_to_bot",
    "join",
    "move",
    "pause_game",
    "play_bots",
    "play_on",
    "replace_player",
    "resume_game",
    "review_next_hand",
    "sit",
]
