"""Past seasons: a team's record in each, and who won each division."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from tournaments.leagues.models import Division, League, Team
from tournaments.standings.models import Standings


@dataclass(frozen=True, slots=True)
class Campaign:
    """One season of one team."""

    division: Division
    # What the team was called then.
    name: str
    # Its row of the division's table, once that has been counted.
    row: dict[str, Any] | None
    of: int
    is_champion: bool
    # The level that it played at in the season after.
    next_level: int | None


def campaigns_of(team: Team) -> list[Campaign]:
    """The latest first."""
    played = list(
        team.seasons.select_related("entry", "division__season__league", "division__tournament")
    )
    counted = Standings.objects.filter(tournament__division__teams__team=team, stage=1)
    tables = {each.tournament_id: each for each in counted}
    levels = {each.division.season.number: each.division.level for each in played}
    campaigns = []
    for each in reversed(played):
        table = tables.get(each.division.tournament_id)
        rows = table.rows if table else []
        campaigns.append(
            Campaign(
                each.division,
                each.entry.name,
                next((row for row in rows if row["entry"]["id"] == each.entry_id), None),
                len(rows),
                bool(table and table.champion and table.champion["id"] == each.entry_id),
                levels.get(each.division.season.number + 1),
            )
        )
    return campaigns


def champions_of(league: League) -> dict[int, list[tuple[str, str]]]:
    """By season's id, each division's name with its champion's."""
    finals = Standings.objects.filter(
        tournament__division__season__league=league, stage=Standings.OVERALL
    ).order_by("tournament__division__level")
    found = defaultdict(list)
    columns = ("tournament__division__season", "tournament__division__name", "champion")
    for season_id, division, champion in finals.values_list(*columns):
        if champion:
            found[season_id].append((division, champion["name"]))
    return found
