"""What anyone is told about getting into a tournament."""

from dataclasses import dataclass

from tournaments.events.check_in import check_in_is_open
from tournaments.events.models import Tournament
from tournaments.events.registration import why_closed
from tournaments.events.waitlist import places_taken


@dataclass(frozen=True, slots=True)
class Offer:
    tournament: Tournament
    # Why nobody can register, if they cannot.
    closed: str
    # None with no cap.
    places_left: int | None
    check_in_open: bool


def offer_of(tournament: Tournament) -> Offer:
    cap = tournament.max_entries
    return Offer(
        tournament,
        closed=why_closed(tournament),
        places_left=None if cap is None else max(0, cap - places_taken(tournament)),
        check_in_open=check_in_is_open(tournament),
    )
