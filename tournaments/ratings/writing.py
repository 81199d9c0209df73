"""The writes that a rebuild makes by the hundred thousand, each as one prepared statement.

The ORM's `bulk_create` took more time than all the rest of a rebuild, and `bulk_update`'s CASE
expression takes quadratic time. These statements are the same on SQLite and PostgreSQL.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection


class NewPerformance(NamedTuple):
    """The columns of a Performance that is still to be rated."""

    at: datetime
    sequence: int
    club_id: int
    tournament_id: int
    result_id: int
    player_id: int
    side: int
    seat: int
    came_in: bool
    kind: str
    place: int
    verdict: str
    hands: int = 0
    contracts: int = 0
    contracts_made: int = 0
    nils: int = 0
    nils_made: int = 0
    bags: int = 0


def add_performances(rows: Iterable[NewPerformance]) -> None:
    columns, adapt = NewPerformance._fields, connection.ops.adapt_datetimefield_value
    names, values = ", ".join(f'"{name}"' for name in columns), ", ".join(["%s"] * len(columns))
    _for_each(
        f"INSERT INTO ratings_performance ({names}) VALUES ({values})",
        [(adapt(row.at), *row[1:]) for row in rows],
    )


def rate_performances(rows: Sequence[tuple[float, float, int, int, int]]) -> None:
    """Each is mu, sigma, the change, the number of matches and the performance's id."""
    _for_each(
        "UPDATE ratings_performance SET mu = %s, sigma = %s, change = %s, matches = %s "
        "WHERE id = %s",
        rows,
    )


def set_ratings(rows: Sequence[tuple[int, int, float, float, int]]) -> None:
    """Each is the club's id, the player's, mu, sigma and the number of matches."""
    _for_each(
        "INSERT INTO ratings_rating (club_id, player_id, mu, sigma, matches) "
        "VALUES (%s, %s, %s, %s, %s) ON CONFLICT (club_id, player_id) "
        "DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, matches = excluded.matches",
        rows,
    )


def _for_each(sql: str, rows: Sequence[Any]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)
