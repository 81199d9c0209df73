from django import template

from tournaments.events.models import Tournament
from tournaments.hall.clock import read_clock

register = template.Library()


@register.inclusion_tag("hall/clock.html")
def round_clock(tournament: Tournament) -> dict[str, object]:
    """The page must also include hall/clock_head.html, outside any part that is swapped."""
    return {"clock": None if tournament.is_online else read_clock(tournament)}
