"""Schedules, ladders and series."""

from tournaments.circuit.models.ladders import Challenge, Climber, Feed, Ladder, Placement
from tournaments.circuit.models.schedules import Occurrence, Schedule
from tournaments.circuit.models.series import Series

__all__ = [
    "Challenge",
    "Climber",
    "Feed",
    "Ladder",
    "Occurrence",
    "Placement",
    "Schedule",
    "Series",
]
