"""A season's tables, with where each team would play next if it ended now."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from tournaments.events.models import Entry
from tournaments.leagues.models import Division, Season, Team, TeamSeason
from tournaments.leagues.promotion import next_divisions
from tournaments.standings.models import Standings

# The columns of a team that the standings have not counted yet.
_NOTHING = dict.fromkeys(
    ("played", "wins", "draws", "losses", "points", "points_for", "points_against"), 0
)


class Move(StrEnum):
    UP = "up"
    DOWN = "down"
    STAY = "stay"
    OUT = "out"


@dataclass
class Line:
    # As the standings store it.
    row: dict[str, Any]
    # None for an entry that was let in at the tournament's desk.
    team: Team | None
    move: Move = Move.STAY
    # Its division's level in the next season.
    next_level: int | None = None
    # No tiebreak separates it from a team that is going elsewhere.
    is_tied: bool = False
    # The promotion line is drawn under the one, and the relegation line over the other.
    is_last_up: bool = False
    is_first_down: bool = False


@dataclass
class Table:
    """A division's round robin. Play-offs decide its `champion`, and move nobody."""

    division: Division
    lines: list[Line]
    standings: Standings | None
    champion: dict[str, Any] | None = None
    gone: set[Team] = field(default_factory=set)

    @property
    def is_current(self) -> bool:
        return self.standings is not None and self.standings.current

    @property
    def has_begun(self) -> bool:
        return any(line.row["played"] for line in self.lines)

    @property
    def has_draws(self) -> bool:
        return any(line.row["draws"] for line in self.lines)


def tables_of(season: Season) -> list[Table]:
    """Once the season is closed and has a successor, the moves are those that were really made."""
    divisions = list(season.divisions.select_related("tournament"))
    counted = Standings.objects.filter(tournament__division__season=season, stage__lte=1)
    stored = {(each.tournament_id, each.stage): each for each in counted}
    entered = defaultdict(list)
    for each in TeamSeason.objects.filter(division__season=season).select_related("team", "entry"):
        each.team.league = season.league
        entered[each.division_id].append(each)
    tables = [_table(division, entered[division.pk], stored) for division in divisions]
    levels = _levels_taken(season) if season.closed_at else {}
    if not levels:
        proposed = proposed_divisions(season, tables)
        levels = {team.pk: level for level, teams in enumerate(proposed, 1) for team in teams}
    for table in tables:
        _mark(table, levels)
    return tables


def proposed_divisions(season: Season, tables: list[Table]) -> list[list[Team]]:
    """Teams that have yet to play a season start in the lowest division."""
    order = [[line.team for line in table.lines if line.team] for table in tables]
    gone = {team for table in tables for team in table.gone}
    new = season.league.teams.filter(quit_at=None, seasons=None).order_by("id")
    return next_divisions(order, season.promoted, gone, list(new))


def _table(
    division: Division, entered: list[TeamSeason], stored: dict[tuple[int, int], Standings]
) -> Table:
    standings = stored.get((division.tournament_id, 1))
    overall = stored.get((division.tournament_id, Standings.OVERALL))
    teams = {each.entry_id: each.team for each in entered}
    if standings:
        standings.tournament = division.tournament
        rows = standings.rows
    else:
        rows = [_blank_row(each) for each in entered]
    return Table(
        division,
        [Line(row, teams.get(row["entry"]["id"])) for row in rows],
        standings,
        champion=overall.champion if overall else None,
        gone={e.team for e in entered if e.team.quit_at or e.entry.status != Entry.Status.ACTIVE},
    )


def _blank_row(entered: TeamSeason) -> dict[str, Any]:
    entry = {"id": entered.entry_id, "name": entered.entry.name, "status": entered.entry.status}
    return {"rank": 1, "entry": entry | {"players": []}, **_NOTHING}


def _levels_taken(season: Season) -> dict[int, int]:
    following = TeamSeason.objects.filter(
        division__season__league=season.league_id, division__season__number=season.number + 1
    )
    return dict(following.values_list("team", "division__level"))


def _mark(table: Table, levels: dict[int, int]) -> None:
    here = table.division.level
    for line in table.lines:
        level = line.next_level = levels.get(line.team.pk) if line.team else None
        if level is None:
            line.move = Move.OUT
        elif level != here:
            line.move = Move.UP if level < here else Move.DOWN
    for line in [line for line in table.lines if line.move is Move.UP][-1:]:
        line.is_last_up = True
    for line in [line for line in table.lines if line.move is Move.DOWN][:1]:
        line.is_first_down = True
    staying = [line for line in table.lines if line.next_level]
    for line in staying:
        line.is_tied = any(
            other.row["rank"] == line.row["rank"] and other.next_level != line.next_level
            for other in staying
        )
