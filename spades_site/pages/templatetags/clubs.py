from django import template

from tournaments.community.joining import clubs_listed_for
from tournaments.players.models import Player, Sanction, Visitor
from tournaments.players.sanctions import explain

register = template.Library()

CLUBS_SHOWN = 6


@register.inclusion_tag("pages/club/shelf.html")
def club_shelf(visitor: Visitor) -> dict[str, object]:
    """A few clubs, the visitor's own first, under any sanction that they should know of."""
    clubs = list(clubs_listed_for(visitor)[: CLUBS_SHOWN + 1])
    sanctions = []
    if isinstance(visitor, Player):
        in_force = Sanction.objects.in_force().filter(player=visitor).select_related("club")
        sanctions = [explain(sanction) for sanction in in_force]
    return {"clubs": clubs[:CLUBS_SHOWN], "more": len(clubs) > CLUBS_SHOWN, "sanctions": sanctions}
