"""What is stored of a tournament once it has been drawn."""

from tournaments.matches.models.calls import DirectorCall
from tournaments.matches.models.draw import Match, Round, Side, SideEntry
from tournaments.matches.models.field import Adjustment, ByeRequest, Starter
from tournaments.matches.models.online import MatchGame, OnlineSettings, SeatOffer
from tournaments.matches.models.people import Appearance, Handover, Substitution
from tournaments.matches.models.results import Result
from tournaments.matches.models.tables import Room, Table
from tournaments.matches.models.telling import Bookmark, Told

__all__ = [
    "Adjustment",
    "Appearance",
    "Bookmark",
    "ByeRequest",
    "DirectorCall",
    "Handover",
    "Match",
    "MatchGame",
    "OnlineSettings",
    "Result",
    "Room",
    "Round",
    "SeatOffer",
    "Side",
    "SideEntry",
    "Starter",
    "Substitution",
    "Table",
    "Told",
]
