"""Standings as the JSON that clients get, by the API, a socket or a webhook."""

import json
from dataclasses import dataclass
from datetime import UTC

from tournaments.events.models import Tournament
from tournaments.standings.models import Standings
from tournaments.standings.selectors import standings_of


@dataclass(frozen=True, slots=True)
class Board:
    tournament_id: int
    version: int
    current: bool
    etag: str
    body: bytes


def etag_of(tournament: Tournament, stage: int) -> str:
    """Without reading the rows. All of a tournament's rankings have one version."""
    overall = tournament.standings.filter(stage=Standings.OVERALL)
    return _etag(tournament, stage, overall.values_list("version", flat=True).first() or 0)


def board_of(
    tournament: Tournament, stage: int = Standings.OVERALL, *, known: Board | None = None
) -> Board:
    """`known` is given back if it still holds."""
    if known and known.etag == etag_of(tournament, stage):
        return known
    standings = standings_of(tournament, stage)
    answer = {
        "tournament": tournament.slug,
        "status": standings.status,
        "version": standings.version,
        "current": standings.current,
        "updated_at": standings.updated_at.astimezone(UTC).isoformat().replace("+00:00", "Z"),
        "champion": standings.champion,
        "rows": standings.rows,
    }
    return Board(
        tournament_id=tournament.pk,
        version=standings.version,
        current=standings.current,
        etag=_etag(tournament, stage, standings.version),
        body=json.dumps(answer, ensure_ascii=False, separators=(",", ":")).encode(),
    )


def _etag(tournament: Tournament, stage: int, version: int) -> str:
    return f'"{tournament.pk}-{stage}-{version}-{version >= tournament.history_revision:d}"'
