"""What the formats that pair as they go remember about the pairings so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tournaments.formats.derived import State
from tournaments.formats.interface import Lineups
from tournaments.formats.model import EntryId, Stage


class History:
    def __init__(self, stage: Stage, lineups: Lineups) -> None:
        self.met: dict[EntryId, Counter[EntryId]] = defaultdict(Counter)
        self.byes: Counter[EntryId] = Counter()
        self.matches: Counter[EntryId] = Counter()
        # Times as side 0, less times as another side.
        self._dealt: Counter[EntryId] = Counter()
        for fixture in stage.fixtures:
            lineup = lineups[fixture.key]
            table = lineup.entries
            if lineup.state is State.VOID:
                continue
            if len(table) == 1:
                self.byes[table[0]] += 1
                continue
            for index, entry in enumerate(table):
                self.matches[entry] += 1
                self._dealt[entry] += -1 if index else len(table) - 1
                for other in table:
                    if other != entry:
                        self.met[entry][other] += 1

    def dealer_first(self, table: Sequence[EntryId]) -> list[EntryId]:
        """Side 0 deals first, so it goes to whoever has had it least."""
        return sorted(table, key=lambda entry: self._dealt[entry])
