"""One Swiss round at tables of three or four sides: like scores, and few repeat meetings."""

import random
from collections.abc import Sequence
from itertools import combinations, product

from tournaments.formats.model import EntryId
from tournaments.formats.ordering import snake
from tournaments.formats.swiss_pairing import Contender

# How many tables up or down an entry may be moved in one step.
REACH = 6
PASSES = 4
# Random exchanges tried for each table that still holds a repeat, and at most in all.
TRIES = 400
MOST_TRIES = 20_000

Table = list[Contender]


def seat_round(
    present: Sequence[Contender], sides: int, count: int
) -> tuple[list[tuple[EntryId, ...]], list[EntryId]]:
    """`count` tables, best first. Byes go to the lowest of those who have had the fewest."""
    extra = max(0, len(present) - count * sides)
    lowest_first = present[::-1]
    idle = [contender.id for contender in sorted(lowest_first, key=lambda c: c.byes)[:extra]]
    seated = [contender for contender in present if contender.id not in idle]
    if not count:
        return [], idle
    if not any(contender.met for contender in seated):
        tables = snake(seated, count)
    else:
        cuts = [-(-index * len(seated) // count) for index in range(count + 1)]
        tables = [seated[cuts[index] : cuts[index + 1]] for index in range(count)]
    _descend(tables)
    if _wander(tables):
        _descend(tables)
    if any(contender.met for contender in seated):
        tables.sort(key=lambda table: -sum(c.points for c in table) / len(table))
    return [tuple(contender.id for contender in table) for table in tables], idle


def _repeats(table: Table) -> int:
    """A repeat meeting counts for more than all the pairs at two tables to be kept apart."""
    return sum(16 * a.met.get(b.id, 0) + (b.id in a.apart) for a, b in combinations(table, 2))


def _spread(table: Table) -> float:
    return round(sum((a.points - b.points) ** 2 for a, b in combinations(table, 2)), 6)


def _descend(tables: list[Table]) -> None:
    """Make every exchange between nearby tables that removes a repeat or evens the scores."""
    for _ in range(PASSES):
        changed = False
        for index, table in enumerate(tables):
            if _repeats(table) or _spread(table):
                nearby = range(max(0, index - REACH), min(len(tables), index + REACH + 1))
                for other in sorted(nearby, key=lambda other: abs(other - index))[1:]:
                    changed |= _improve(table, tables[other])
                    if not (_repeats(table) or _spread(table)):
                        break
        if not changed:
            return


def _improve(one: Table, other: Table) -> bool:
    repeats, spread = _repeats(one) + _repeats(other), _spread(one) + _spread(other)
    for i, j in product(range(len(one)), range(len(other))):
        one[i], other[j] = other[j], one[i]
        now = _repeats(one) + _repeats(other)
        if now < repeats or (now == repeats and _spread(one) + _spread(other) < spread):
            return True
        one[i], other[j] = other[j], one[i]
    return False


def _wander(tables: list[Table]) -> bool:
    """Some repeats need several exchanges, of which only the last helps. True if any went."""
    chance = random.Random(0)
    troubled = [index for index, table in enumerate(tables) if _repeats(table)]
    start, gained = [table.copy() for table in tables], 0
    for _ in range(min(MOST_TRIES, TRIES * len(troubled)) if len(tables) > 1 else 0):
        if not troubled:
            break
        index = chance.choice(troubled)
        near = chance.randrange(max(0, index - REACH), min(len(tables), index + REACH + 1))
        if near == index:
            continue
        one, other = tables[index], tables[near]
        i, j = chance.randrange(len(one)), chance.randrange(len(other))
        before = _repeats(one) + _repeats(other)
        one[i], other[j] = other[j], one[i]
        gain = before - _repeats(one) - _repeats(other)
        if gain < 0:
            one[i], other[j] = other[j], one[i]
            continue
        gained += gain
        troubled = [each for each in troubled if each not in (index, near)]
        troubled += [each for each in (index, near) if _repeats(tables[each])]
    if not gained:
        tables[:] = start
    return bool(gained)
