"""Next season's divisions, from this season's tables. It knows nothing of Django."""

from collections.abc import Collection, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def next_divisions(
    tables: Sequence[Sequence[T]], places: int, gone: Collection[T], new: Sequence[T] = ()
) -> list[list[T]]:
    """`tables` go from the highest division down, and each from its winner down.

    The last `places` of a division go down, where teams that are `gone` count as last. Each
    division then gets back to its size with the best from below, so that every gap ends up in
    the lowest, which also takes the `new`. If that leaves it one team, it joins the one above.
    """
    below = [team for table in tables for team in table if team not in gone]
    divisions: list[list[T]] = []
    coming_down: list[T] = []
    for level, table in enumerate(tables):
        own = [team for team in table if team in below]
        below = [team for team in below if team not in own]
        if level == len(tables) - 1:
            divisions.append([*coming_down, *own, *new])
            break
        safe = len(table) - min(places, len(table) // 2, len(tables[level + 1]) // 2)
        unsafe = [team for team in table if team not in gone][safe:]
        staying = [*coming_down, *(team for team in own if team not in unsafe)]
        coming_down = [team for team in own if team in unsafe]
        vacant = len(table) - len(staying)
        up, below = below[:vacant], below[vacant:]
        # With nobody left to come up, nobody has to make room.
        reprieved, coming_down = coming_down[: vacant - len(up)], coming_down[vacant - len(up) :]
        divisions.append([*staying, *reprieved, *up])
    while len(divisions) > 1 and len(divisions[-1]) < 2:
        last = divisions.pop()
        divisions[-1] += last
    return divisions
