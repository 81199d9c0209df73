"""The standings that anyone may see, kept in memory so that a crowd costs what one reader does."""

import asyncio
import math
import re
import time
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser

from tournaments.events.models import Tournament
from tournaments.players.models import Visitor
from tournaments.standings.boards import Board, board_of
from tournaments.standings.models import Standings

from . import jobs
from .tables import hub

# Its number is the id of the tournament that has changed, or been counted.
TOPIC = "tournaments"
KEPT_SECONDS = 1.0
MOST_KEPT = 200


def publish_tournament(tournament_id: int, **signal: Any) -> None:
    hub.publish(TOPIC, tournament_id)


def stage_asked(query: bytes) -> int | None:
    """None for any query but an empty one or `stage=N`."""
    if not query:
        return Standings.OVERALL
    asked = re.fullmatch(rb"stage=([1-9][0-9]?)", query)
    return int(asked[1]) if asked else None


def board_for(visitor: Visitor, slug: str, stage: int, known: Board | None) -> Board | None:
    visible = Tournament.objects.visible_to(visitor).filter(slug=slug)
    tournament = (visible.filter(stages__number=stage) if stage else visible).first()
    return board_of(tournament, stage, known=known) if tournament else None


@dataclass(slots=True)
class _Kept:
    reading: asyncio.Task[Board | None]
    since: float

    @property
    def board(self) -> Board | None:
        read = self.reading.done() and not self.reading.cancelled() and not self.reading.exception()
        return self.reading.result() if read else None

    @property
    def holds(self) -> bool:
        return time.monotonic() < self.since + KEPT_SECONDS


class OpenBoards:
    def __init__(self) -> None:
        self._kept: dict[tuple[str, int], _Kept] = {}

    async def get(self, slug: str, stage: int) -> Board | None:
        """None if a stranger may not see it. Those who ask at once share one reading."""
        kept = self._kept.get((slug, stage))
        if kept is None or not kept.holds:
            hub.subscribe(TOPIC, self._doubt)
            known = kept.board if kept else None
            reading = jobs.run(board_for, AnonymousUser(), slug, stage, known)
            self._kept.pop((slug, stage), None)
            kept = self._kept[slug, stage] = _Kept(asyncio.create_task(reading), time.monotonic())
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return await asyncio.shield(kept.reading)

    def _doubt(self, tournament_id: int) -> None:
        for kept in self._kept.values():
            if kept.board is None or kept.board.tournament_id == tournament_id:
                kept.since = -math.inf


open_boards = OpenBoards()
