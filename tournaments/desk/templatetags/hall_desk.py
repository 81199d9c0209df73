"""What the desk shows of a room of real tables."""

from django import template

from tournaments.events.models import Tournament
from tournaments.hall import clock
from tournaments.hall.room import line_of
from tournaments.matches.cards import match_cards

LINE_SHOWN = 12

register = template.Library()


@register.inclusion_tag("desk/hall/clock.html")
def clock_controls(tournament: Tournament) -> dict[str, object]:
    return {
        "tournament": tournament,
        "clock": clock.read_clock(tournament),
        "minutes": clock.usual_minutes(tournament),
        "extra": clock.EXTRA_MINUTES,
        "most": clock.MAX_MINUTES,
    }


@register.inclusion_tag("desk/hall/line.html")
def table_line(tournament: Tournament) -> dict[str, object]:
    line = line_of(tournament)
    cards = match_cards(line[:LINE_SHOWN])
    return {"tournament": tournament, "line": cards, "more": line.count() - len(cards)}
