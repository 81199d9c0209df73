"""Seeding a field by its players' ratings in the club."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from tournaments.events.models import Entry, Tournament
from tournaments.ratings.models import Rating
from tournaments.ratings.scale import NEWCOMER_POINTS


def entry_ratings(tournament: Tournament) -> dict[int, float]:
    """By entry id, its players' mean, where any of them is rated. The others are newcomers."""
    entered = Rating.objects.filter(
        club=tournament.club_id, player__in=tournament.places.values("player")
    )
    ratings = {rating.player_id: rating.points for rating in entered}
    entries = defaultdict(list)
    for entry, player in tournament.places.values_list("entry", "player"):
        entries[entry].append(player)
    return {
        entry: fmean(ratings.get(player, NEWCOMER_POINTS) for player in players)
        for entry, players in entries.items()
        if any(player in ratings for player in players)
    }


def strongest_first(tournament: Tournament, field: Sequence[Entry]) -> list[Entry]:
    """Entries that are level keep their order."""
    ratings = entry_ratings(tournament)
    return sorted(field, key=lambda entry: -ratings.get(entry.pk, NEWCOMER_POINTS))
