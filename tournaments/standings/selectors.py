from tournaments.events.models import Tournament
from tournaments.standings.models import Standings


def standings_of(tournament: Tournament, stage: int = Standings.OVERALL) -> Standings:
    """The last count. For a stage that has none yet, an empty table of the same age."""
    # One query, since a count stored between two would make the empty table look current.
    found = tournament.standings.filter(stage__in=(stage, Standings.OVERALL)).order_by("-stage")
    overall = found.first()
    if overall and overall.stage == stage:
        return overall
    return Standings(
        tournament=tournament,
        stage=stage,
        version=overall.version if overall else 0,
        status=overall.status if overall else tournament.status,
        rows=[],
        updated_at=overall.updated_at if overall else tournament.created_at,
    )
