from django import template
from django.db.models import Q

from tournaments.events.models import Entry, Tournament
from tournaments.hall.clock import read_clock

register = template.Library()


@register.inclusion_tag("hall/clock.html")
def round_clock(tournament: Tournament) -> dict[str, object]:
    """The page must also include hall/clock_head.html, outside any part that is swapped."""
    return {"clock": None if tournament.is_online else read_clock(tournament)}


@register.inclusion_tag("hall/floor.html")
def floor_news(tournament: Tournament, entry: Entry | None) -> dict[str, object]:
    in_play = not tournament.is_online and tournament.status == Tournament.Status.RUNNING
    due = tournament.matches.filter(Q(called=True) | Q(place_in_line__isnull=False))
    match = None
    if in_play and entry:
        match = due.filter(sides__members__entry=entry).select_related("table").first()
    return {"tournament": tournament, "in_play": in_play, "entry": entry, "match": match}
