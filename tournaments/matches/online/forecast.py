"""Telling a table what will happen about its empty seats, and when."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.matches.models import Match
from tournaments.matches.online.absences import Measure, ShortTable, Step, short_tables


@dataclass(frozen=True, slots=True)
class Forecast:
    measure: Measure
    text: str
    # None for what waits only for someone to sit down.
    at: datetime | None


def forecast(match: Match) -> list[Forecast]:
    """Soonest first."""
    return [line for table in short_tables(match.games.all()) for line in _lines(table)]


def _lines(table: ShortTable) -> list[Forecast]:
    names: dict[tuple[Measure, str, datetime], list[str]] = defaultdict(list)
    # The only person at a table of bots has nobody who could sit down and start without them.
    for step in table.steps(if_someone_sits=len(table.people) > 1):
        name = step.seat.name if step.seat else table.link.game.side_names[step.side]
        names[step.measure, _sentence(table, step), step.at].append(name)
    waits = not table.someone_has_sat
    return [
        Forecast(
            measure,
            sentence % ", ".join(named),
            None if measure is Measure.BOT and waits and at <= timezone.now() else at,
        )
        for (measure, sentence, at), named in names.items()
    ]


def _sentence(table: ShortTable, step: Step) -> str:
    if step.seat is None:
        return _("The match is forfeited by %s, unless they come to the table.")
    if step.measure is Measure.OFFER:
        return _("A substitute is called for %s.")
    if not table.someone_has_sat:
        return _("If anyone has sat down, bots sit in for those still missing: %s.")
    if table.offered.get(step.seat.index) == step.seat.player_id:
        return _("A bot sits in for %s, unless someone answers the call for a substitute.")
    return _("A bot sits in for %s.")
