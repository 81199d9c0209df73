"""Plans to start from. Each gives the stages for a field, in the shape that the API takes."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from tournaments.formats.plans import MAX_ENTRIES

StageSpec = dict[str, object]


@dataclass(frozen=True, slots=True)
class ReadyPlan:
    label: str
    summary: str
    smallest: int
    largest: int
    stages: Callable[[int], list[StageSpec]]


def _groups_then_playoff(field: int) -> list[StageSpec]:
    groups = ceil(field / 4) if field > 5 else 1
    return [
        {"format": "round_robin", "options": {"groups": groups}, "advance": 2},
        {"format": "single_elimination"},
    ]


def _swiss_then(rounds: int | None, advance: int, **playoff: object) -> list[StageSpec]:
    return [
        {"format": "swiss", "options": {"rounds": rounds} if rounds else {}, "advance": advance},
        {"format": "single_elimination", **playoff},
    ]


READY_PLANS: dict[str, ReadyPlan] = {
    "groups_playoff": ReadyPlan(
        "Groups, then a play-off",
        "Groups of about four, and a knock-out for the top two of each.",
        2,
        MAX_ENTRIES,
        _groups_then_playoff,
    ),
    "one_evening": ReadyPlan(
        "One evening, 12 to 32 teams",
        "Three Swiss rounds for everyone, then semi-finals and a final.",
        12,
        32,
        lambda field: _swiss_then(3, 4),
    ),
    "small_club": ReadyPlan(
        "Everyone plays everyone, 3 to 8 teams",
        "One round robin, and the top of the table wins.",
        3,
        8,
        lambda field: [{"format": "round_robin"}],
    ),
    "knock_out": ReadyPlan(
        "Straight knock-out",
        "The quickest way to a champion.",
        2,
        MAX_ENTRIES,
        lambda field: [{"format": "single_elimination"}],
    ),
    "second_chance": ReadyPlan(
        "Two losses and out, 4 to 64 teams",
        "Double elimination, so everyone plays at least twice.",
        4,
        64,
        lambda field: [{"format": "double_elimination"}],
    ),
    "bar_night": ReadyPlan(
        "Bar night, 6 to 64 teams",
        "Two hours of open play, coming and going freely, then a play-off.",
        6,
        64,
        lambda field: [
            {"format": "open_play", "options": {"minutes": 120}, "advance": 8 if field > 15 else 4},
            {"format": "single_elimination"},
        ],
    ),
    "championship": ReadyPlan(
        "Championship, 16 teams or more",
        "A full Swiss, then the top eight in best-of-three matches.",
        16,
        MAX_ENTRIES,
        lambda field: _swiss_then(None, 8, best_of=3, options={"third_place": True}),
    ),
    "mixer": ReadyPlan(
        "Come alone, 4 to 64 players",
        "Up to five rounds, with a new partner in each.",
        4,
        64,
        lambda field: [
            {"format": "rotating_partners", "options": {"rounds": 5} if field > 5 else {}}
        ],
    ),
    "duplicate": ReadyPlan(
        "Duplicate, 4 to 24 teams online",
        "Every table plays the same deals, so the cards favour nobody.",
        4,
        24,
        lambda field: [{"format": "duplicate"}],
    ),
}
