"""A planned stage's picture: its groups by seed, or its bracket."""

from collections import defaultdict
from dataclasses import dataclass

from tournaments.desk.setup.outlook import StageOutlook
from tournaments.formats import FORMATS, model
from tournaments.standings.pictures import BracketPicture, planned_bracket

GROUPS_SHOWN = 16


@dataclass(frozen=True)
class Sketch:
    part: StageOutlook
    bracket: BracketPicture | None
    # The seeds in each of the first groups.
    groups: list[list[int]]

    @property
    def groups_left_out(self) -> int:
        return self.part.groups - len(self.groups)


def sketch_of(part: StageOutlook) -> Sketch | None:
    seeds = range(1, part.size.entrants + 1)
    stage = model.Stage(part.plan, tuple(model.Entrant(seed, seed) for seed in seeds))
    groups: dict[int, list[int]] = defaultdict(list)
    for seed, group in FORMATS[part.plan.format].groups(stage).items():
        groups[group].append(seed)
    shown = [sorted(groups[number]) for number in sorted(groups)[:GROUPS_SHOWN]]
    bracket = planned_bracket(part.plan, part.size.entrants)
    return Sketch(part, bracket, shown) if bracket or shown else None
