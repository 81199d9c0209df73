from django import template

from tournaments.community.sharing import sharing_in
from tournaments.matches.models import Match

register = template.Library()


@register.inclusion_tag("desk/moderation/sharing.html")
def shared_seats(match: Match) -> dict[str, object]:
    """A line on which of the match's seats shared a device or an address, if any did."""
    return {"sharing": sharing_in(match)}
