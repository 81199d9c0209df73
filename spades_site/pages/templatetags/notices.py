from django import template

from tournaments.notices.inbox import unread_of
from tournaments.players.models import Player

register = template.Library()


@register.simple_tag
def unread_count(player: Player) -> int:
    return unread_of(player).count()
