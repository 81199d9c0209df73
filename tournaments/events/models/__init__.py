"""A tournament with its settings and history, its stages, and its entries."""

from tournaments.events.models.entries import ENTRY_NAME_LENGTH, Entry, Party, Place, WaitingPlayer
from tournaments.events.models.stage import Stage, new_random_seed
from tournaments.events.models.tournament import (
    MAX_CHECK_IN_MINUTES,
    HistoryLine,
    HouseRules,
    Logo,
    Tournament,
    TournamentQuerySet,
    standard_rules,
)

__all__ = [
    "ENTRY_NAME_LENGTH",
    "MAX_CHECK_IN_MINUTES",
    "Entry",
    "HistoryLine",
    "HouseRules",
    "Logo",
    "Party",
    "Place",
    "Stage",
    "Tournament",
    "TournamentQuerySet",
    "WaitingPlayer",
    "new_random_seed",
    "standard_rules",
]
