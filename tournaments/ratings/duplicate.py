"""In duplicate the cards are no excuse: a pair wins its round by taking more matchpoints."""

from collections import defaultdict

from tournaments.events.models import Tournament
from tournaments.formats import FORMATS
from tournaments.formats.matchpoints import compare_deals
from tournaments.formats.outcomes import places_from_scores
from tournaments.matches.state import read_stage


def places_by_matchpoints(tournament: Tournament) -> dict[int, tuple[int, ...]]:
    """By match id, for the rounds that have ended and had tables to compare."""
    earned: dict[int, list[tuple[float, ...]]] = defaultdict(list)
    for stage in tournament.stages.exclude(started_at=None):
        if not FORMATS[stage.format].same_deals:
            continue
        state = read_stage(tournament, stage)
        for deal in compare_deals(state.facts, state.lineups):
            for table in deal.tables if deal.top else ():
                earned[state.matches[table.fixture].id].append(table.matchpoints)
    return {
        match: places_from_scores([sum(side) for side in zip(*deals, strict=True)])
        for match, deals in earned.items()
    }
