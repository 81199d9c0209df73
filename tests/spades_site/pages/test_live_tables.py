import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay.games.selectors import game_view
from tests.api.clients import Caller
from tests.events import Event, make_player
from tests.match_day import OnlineEvent

pytestmark = pytest.mark.django_db


def live(event):
    return f"{event.tournament.get_absolute_url()}live/"


def test_it_shows_bids_tricks_and_the_turn_but_no_card(client):
    event = OnlineEvent()
    event.sit_everyone()
    stamp = re.search(r'"X-Seen": "(\w+)"', client.get(live(event)).text)[1]
    assert client.get(live(event), headers={"X-Seen": stamp}).status_code == 204
    event.take_turns(until=lambda view: len(view["tricks"]) == 1)
    page = client.get(live(event), headers={"X-Seen": stamp}).text
    assert [page.count(text) for text in ("Bid 3", "Took 1", "1 of 6", "On turn")] == [4, 1, 1, 1]
    answer = Caller().send("get", f"tournaments/{event.tournament.slug}/live/")
    seats = [
        seat for side in answer.json()["results"][0]["game"]["sides"] for seat in side["seats"]
    ]
    view = game_view(event.game("A"), None)
    assert [seat["name"] for seat in seats if seat["on_turn"]] == [
        view["seats"][view["turn"]]["name"]
    ]
    assert not re.search(r"\b[2-9TJQKA][SHDC]\b", page + answer.text)


def test_nothing_of_a_sealed_duplicate_round_shows(client):
    event = OnlineEvent({"format": "duplicate", "options": {"deals": 1}}, 4)
    event.sit_everyone()
    stamp = re.search(r'"X-Seen": "(\w+)"', client.get(live(event)).text)[1]
    event.take_turns(until=lambda view: view["phase"] == "play")
    assert client.get(live(event), headers={"X-Seen": stamp}).status_code == 204
    assert "Bid 3" not in client.get(live(event)).text
    tables = Caller().all(f"tournaments/{event.tournament.slug}/live/")
    assert [(table["sealed"], table["game"]) for table in tables] == [(True, None)] * 2


@pytest.mark.django_db(transaction=True)
def test_more_tables_take_no_more_queries(client):
    def queries(entries):
        address = live(OnlineEvent("swiss", entries))
        with CaptureQueriesContext(connection) as made:
            assert client.get(address).text.count("Sitting down") == entries // 2
        return len(made)

    assert queries(4) == queries(12)


def test_it_is_closed_to_those_who_cannot_see_the_event(client):
    assert client.get(live(OnlineEvent(visibility="private"))).status_code == 404


def test_players_can_read_the_terms_of_an_online_event(client):
    online, in_person = OnlineEvent(terms={"no_show": "forfeit"}), Event("single_elimination")
    pages = [
        client.get(f"{e.tournament.get_absolute_url()}rules/").text for e in (online, in_person)
    ]
    assert ["a side with anyone missing forfeits" in page for page in pages] == [True, False]
    assert [live(e) in page for e, page in zip((online, in_person), pages, strict=True)] == [
        True,
        False,
    ]


def test_only_players_with_an_online_event_load_the_summons(client):
    online, in_person = OnlineEvent(), Event("single_elimination")
    loaded = []
    for player in (online.player("A 1"), in_person.entry("A").players[0], make_player()):
        client.force_login(player)
        loaded.append("summons.js" in client.get("/learn/").text)
    assert loaded == [True, False, False]


def test_with_team_bids_a_player_who_has_no_trick_yet_is_shown_with_none(client):
    event = OnlineEvent(rules={"preset": "joker_joker_deuce_deuce"})
    event.sit_everyone()
    event.take_turns(until=lambda view: view["phase"] == "play")
    assert client.get(live(event)).text.count("Took 0") == 4
