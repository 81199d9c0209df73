from tournaments.events.models import Tournament
from tournaments.standings.models import Standings


def standings_of(tournament: Tournament, stage: int = Standings.OVERALL) -> Standings:
    """The last count. For a stage that has none yet, an empty table of the same age."""
    if found := tournament.standings.filter(stage=stage).first():
        return found
    overall = tournament.standings.filter(stage=Standings.OVERALL).defer("rows").first()
    return Standings(
        tournament=tournament,
        stage=stage,
        version=overall.version if overall else 0,
        status=overall.status if overall else tournament.status,
        rows=[],
        updated_at=overall.updated_at if overall else tournament.created_at,
    )
