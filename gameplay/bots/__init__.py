"""Computer players: a seat's view in, an action out. Pure, and with no memory between turns.

`levels` is the registry. `easy` is the beginner, and `standard` sends each phase to its subject:

Judging a hand  `odds`, `evaluation` (tricks), `nil_odds`
Before play     `stakes` (what a bid is worth), `bidding`, `blind`, `calls`, `card_choices`
The tricks      `table` (what is known), `goals`, `leading`, `following`, `nil_play`

`hints` puts the standard bot's reasons into words.
"""

from .hints import hint
from .levels import LEVELS, choose

__all__ = ["LEVELS", "choose", "hint"]
