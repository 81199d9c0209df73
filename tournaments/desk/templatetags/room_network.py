from django import template
from django.http import HttpRequest

from tournaments.desk.network.panel import panel_context
from tournaments.events.models import Tournament
from tournaments.hall.network import phone_url

register = template.Library()
register.simple_tag(phone_url)


@register.inclusion_tag("desk/network/panel.html")
def phones_panel(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    return panel_context(request, tournament)
