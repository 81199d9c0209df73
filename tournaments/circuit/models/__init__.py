"""Schedules, ladders and series."""

from tournaments.circuit.models.ladders import Challenge, Climber, Ladder, LadderEvent, Placement
from tournaments.circuit.models.schedules import Occurrence, Schedule
from tournaments.circuit.models.series import Series

__all__ = [
    "Challenge",
    "Climber",
    "Ladder",
    "LadderEvent",
    "Occurrence",
    "Placement",
    "Schedule",
    "Series",
]
