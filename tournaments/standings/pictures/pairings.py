"""The points with which each side went into a round."""

from collections.abc import Collection

from tournaments.events.models import Stage
from tournaments.events.plans import plan_of
from tournaments.formats import Lineup, State, model
from tournaments.formats.ledger import keep_ledger
from tournaments.matches.models import Match, SideEntry
from tournaments.standings.pictures.meetings import read_meetings


def points_going_in(stage: Stage, number: int, entries: Collection[int]) -> dict[int, float]:
    """What these entries earned in earlier rounds. Adjustments belong to no round."""
    theirs = SideEntry.objects.filter(entry__in=entries).values("side__match")
    earlier = Match.objects.filter(round__stage=stage, round__number__lt=number, pk__in=theirs)
    meetings = {str(each.match_id): each for each in read_meetings(earlier)}
    facts = model.Stage(
        plan_of(stage.tournament, stage),
        tuple(model.Entrant(entry, seed=0) for entry in entries),
        tuple(
            model.Fixture(key, each.round, 0, (), bye=each.bye) for key, each in meetings.items()
        ),
    )
    lineups = {key: Lineup(each.sides, State.DONE, each.outcome) for key, each in meetings.items()}
    return {entry: record.points for entry, record in keep_ledger(facts, lineups).items()}
