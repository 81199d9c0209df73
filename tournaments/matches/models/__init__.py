"""What is stored of a tournament once it has been drawn."""

from tournaments.matches.models.calls import DirectorCall
from tournaments.matches.models.draw import Match, Round, Side, SideEntry
from tournaments.matches.models.field import Adjustment, ByeRequest, Starter
from tournaments.matches.models.online import MatchGame
from tournaments.matches.models.people import Appearance, Substitution
from tournaments.matches.models.results import Result
from tournaments.matches.models.tables import Room, Table

__all__ = [
    "Adjustment",
    "Appearance",
    "ByeRequest",
    "DirectorCall",
    "Match",
    "MatchGame",
    "Result",
    "Room",
    "Round",
    "Side",
    "SideEntry",
    "Starter",
    "Substitution",
    "Table",
]
