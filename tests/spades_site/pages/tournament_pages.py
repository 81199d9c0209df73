"""Reading a tournament's pages as a visitor would."""

import re
from html import unescape

from django.test import Client

TABS = ["", "draw/", "standings/", "schedule/", "entries/", "rules/"]


def visitor(player=None):
    client = Client()
    if player:
        client.force_login(player)
    return client


def player_of(event, name):
    """A visitor signed in as this entry's first player."""
    return visitor(event.entry(name).players[0])


def address(event, tab=""):
    return event.tournament.get_absolute_url() + tab


def html_of(event, tab="", client=None):
    response = (client or Client()).get(address(event, tab), follow=True)
    assert response.status_code == 200
    return response.text


def words(html):
    """The text of some HTML, less the list of entries to choose from."""
    html = re.sub(r"<(select|head)\b.*?</\1>", " ", html, flags=re.S)
    html = re.sub(r"</a>(?=,)", "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def text_of(event, tab="", client=None):
    return words(html_of(event, tab, client))


def stamp_in(html):
    return {"X-Seen": re.search(r'"X-Seen": "(\w+)"', html)[1]}
