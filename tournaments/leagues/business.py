"""What has been asked about one fixture, as far as a visitor may read it."""

from dataclasses import dataclass

from django.db.models import Q

from tournaments.leagues.fixtures import Fixture
from tournaments.leagues.models import NoShowClaim, Proposal, SeatRequest
from tournaments.leagues.no_shows import pending_claims
from tournaments.leagues.pool import open_requests
from tournaments.leagues.proposals import standing_proposals
from tournaments.players.clubs import organizes
from tournaments.players.models import Visitor


@dataclass(frozen=True, slots=True)
class Business:
    """Nothing that has lapsed is here."""

    proposals: list[Proposal]
    claims: list[NoShowClaim]
    seat_requests: list[SeatRequest]


def business_of(fixture: Fixture, visitor: Visitor) -> Business:
    """Proposals and claims are for the two squads and the organizers."""
    match = fixture.match
    seats = match.seat_requests.filter(Q(pk__in=open_requests()) | Q(taken_by__isnull=False))
    asked = list(seats.select_related("team", "replaced", "taken_by"))
    in_a_squad = any(visitor in team.players for team in fixture.teams if team)
    if not (in_a_squad or organizes(visitor, fixture.league.club_id)):
        return Business([], [], asked)
    ruled = ~Q(status=NoShowClaim.Status.PENDING)
    claims = match.no_show_claims.filter(ruled | Q(pk__in=pending_claims()))
    offers = standing_proposals().filter(match=match)
    return Business(list(offers.select_related("team")), list(claims.select_related("team")), asked)
