"""Computer players: a seat's view in, an action out. Pure, and with no memory between turns.

`levels` is the registry. `easy` is the beginner, and `standard` sends each phase to its subject:

Judging a hand  `odds`, `evaluation` (tricks), `nil_odds`
Before play     `stakes` (what a bid is worth), `bidding`, `blind`, `calls`, `card_choices`
The tricks      `table` (what is known), `goals`, `leading`, `following`, `nil_play`

`expert` searches, and `arena` plays one bot against another.
`hints` and `advice` put the bots' reasons into words, and `review` judges a choice already made.
"""

from .hints import hint
from .levels import LEVELS, SEARCHERS, choose, is_forced, searches

__all__ = ["LEVELS", "SEARCHERS", "choose", "hint", "is_forced", "searches"]
