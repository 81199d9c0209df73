from tournaments.leagues.models.fixtures import Arrangement, NoShowClaim, Proposal, SeatRequest
from tournaments.leagues.models.league import Division, League, Night, Season
from tournaments.leagues.models.teams import PoolMember, SquadMember, Team, TeamSeason

__all__ = [
    "Arrangement",
    "Division",
    "League",
    "Night",
    "NoShowClaim",
    "PoolMember",
    "Proposal",
    "Season",
    "SeatRequest",
    "SquadMember",
    "Team",
    "TeamSeason",
]
