"""Bot against bot, over the same deals from every side. See docs/arena.md.

`contest` says who plays what, and `running` shares the games among processes. `playing` plays
one, through `program` for an outside contestant, and `report` adds them up.
"""

from .contest import ArenaError, Contest
from .report import Report, wilson
from .running import run

__all__ = ["ArenaError", "Contest", "Report", "run", "wilson"]
