"""Telling a table what will happen about its empty seats, and when."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.matches.models import Match
from tournaments.matches.online.absences import Measure, ShortTable, short_tables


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
    names: dict[tuple[Measure, datetime], list[str]] = defaultdict(list)
    # The only person at a table of bots has nobody who could sit down and start without them.
    for step in table.steps(if_someone_sits=len(table.people) > 1):
        name = step.seat.name if step.seat else table.link.game.side_names[step.side]
        names[step.measure, step.at].append(name)
    sentences = {
        Measure.OFFER: _("A substitute is called for %s."),
        Measure.BOT: _("A bot sits in for %s.")
        if table.someone_has_sat
        else _("If anyone has sat down, bots sit in for those still missing: %s."),
        Measure.FORFEIT: _("The match is forfeited by %s, unless they come to the table."),
    }
    waits = not table.someone_has_sat
    return [
        Forecast(
            measure,
            sentences[measure] % ", ".join(named),
            None if measure is Measure.BOT and waits and at <= timezone.now() else at,
        )
        for (measure, at), named in names.items()
    ]
