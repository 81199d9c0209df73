"""A club's ratings in order."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.players.models import Club, Visitor
from tournaments.ratings.models import Performance, Rating
from tournaments.ratings.visibility import performances_seen_by


@dataclass(frozen=True, slots=True)
class Rated:
    rank: int
    rating: Rating


def ratings_seen_by(visitor: Visitor) -> QuerySet[Rating]:
    """A rating counts every match in its club, and is shown to those who may find one of them."""
    seen = performances_seen_by(visitor).filter(
        player=OuterRef("player"), club=OuterRef("club"), kind=Performance.Kind.RATED
    )
    return Rating.objects.filter(Exists(seen), player__is_active=True)


def rating_board(club: Club, visitor: Visitor) -> list[Rated]:
    """Provisional ratings follow the settled ones. Equal ratings share a rank."""

    def merit(rating: Rating) -> tuple[bool, int]:
        return rating.provisional, -rating.points

    ratings = ratings_seen_by(visitor).filter(club=club).select_related("player")
    ranks: dict[tuple[bool, int], int] = {}
    ordered = sorted(ratings, key=lambda each: (merit(each), each.player.name, each.player_id))
    return [
        Rated(ranks.setdefault(merit(rating), position), rating)
        for position, rating in enumerate(ordered, start=1)
    ]
