"""Names that link to their players' pages, for the players whose pages this visitor may open.

{% with_pages user some_players as linked %} … {% player_names some_players linked %}
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from tournaments.events.models import Place
from tournaments.players.models import Player, Visitor
from tournaments.ratings.visibility import players_seen_by

register = template.Library()


@register.simple_tag
def with_pages(visitor: Visitor, rows: Iterable[Any], attribute: str = "") -> set[int]:
    """One query. `rows` are players, or each has players or an id under `attribute`."""
    ids = set()
    for row in rows:
        held = getattr(row, attribute) if attribute else row
        ids |= {getattr(each, "pk", each) for each in (held if isinstance(held, list) else [held])}
    return set(players_seen_by(visitor).filter(pk__in=ids).values_list("pk", flat=True))


@register.simple_tag
def player_name(pk: int, name: str, linked: Container[int]) -> str:
    if pk not in linked:
        return format_html("{}", name)
    return format_html(
        '<a class="player-link" href="{}">{}</a>', reverse("player", args=[pk]), name
    )


@register.simple_tag
def player_names(players: Iterable[Player], linked: Container[int]) -> str:
    return format_html_join(", ", "{}", ([player_name(p.pk, p.name, linked)] for p in players))


@register.simple_tag
def names_by_entry(visitor: Visitor, groups: Iterable[Iterable[Any]]) -> dict[int, str]:
    """For the lines of stored standings, which know their entries but only their players' names."""
    entries = [line.entry for lines in groups for line in lines]
    places = list(Place.objects.filter(entry__in=entries).select_related("player"))
    linked = with_pages(visitor, places, "player_id")
    players = defaultdict(list)
    for place in places:
        players[place.entry_id].append(place.player)
    return {entry: player_names(people, linked) for entry, people in players.items()}


@register.filter
def of_entry(names: dict[int, str], entry: int) -> str:
    return names.get(entry, "")
