import uuid

import pytest
from django.test import Client
from django.utils.html import escape

from gameplay.games.models import Game
from gameplay.rules import PRESETS
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db

FRIENDLY = {"kind": "friendly", "name": "Ada", "level": "easy", "bots": ["partners-1", "six-2"]}


def seats(page):
    view = page.context["initial_view"]
    return [seat["bot"] or ("open" if seat["open"] else seat["name"]) for seat in view["seats"]]


def test_a_bare_post_seats_a_visitor_at_a_standard_practice_game(client):
    page = client.post("/play/", follow=True)
    view = page.context["initial_view"]
    assert (view["seat"], view["practice"], page.context["invite_url"]) == (0, True, None)
    assert seats(page) == ["Guest", "standard", "standard", "standard"]
    assert Game.objects.get().rules == PRESETS["standard"].rules.to_json()
    assert "csrftoken" in page.cookies

    client.post("/play/")
    assert Player.objects.count() == 1
    assert page.request["PATH_INFO"] in client.get("/play/").text


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_offered_explained_and_playable(client, name):
    preset = PRESETS[name]
    assert escape(preset.summary) in client.get("/play/").text
    assert f"/play/?preset={name}" in client.get("/learn/").text
    page = client.post("/play/", {"preset": name}, follow=True)
    assert len(seats(page)) == preset.rules.seats


def test_a_link_can_choose_the_preset(client):
    assert client.get("/play/?preset=whiz").context["form"]["preset"].value() == "whiz"
    assert client.get("/play/?preset=no").context["form"]["preset"].value() == "standard"


def test_a_friend_joins_by_the_link_and_the_host_fills_the_rest(client):
    host = client.post("/play/", FRIENDLY, follow=True)
    assert seats(host) == ["Ada", "easy", "open", "open"]
    link, friend = host.context["invite_url"], Client()
    invited = friend.get(link)
    assert (invited.context["can_join"], invited.context["fill_url"]) == (True, None)

    joined = friend.post(invited.context["join_url"], {"name": "<b>Ben</b>"}, follow=True)
    assert (joined.context["initial_view"]["seat"], joined.context["can_join"]) == (2, False)
    assert "<b>Ben" not in joined.text

    assert "Only the host" in friend.post(host.context["fill_url"], follow=True).text
    filled = client.post(host.context["fill_url"], follow=True)
    assert seats(filled) == ["Ada", "easy", "<b>Ben</b>", "standard"]
    assert filled.context["invite_url"] is None


def test_a_friend_chooses_to_be_the_hosts_partner_and_sits_without_being_asked_again(client):
    host, friend = client.post("/play/", {"kind": "friendly", "name": "Ada"}, follow=True), Client()
    join_url = host.context["join_url"]
    for seat, words in (("0", "not open"), ("9", "not open"), ("x", "Choose one of the open")):
        assert words in friend.post(join_url, {"name": "Ben", "seat": seat}, follow=True).text
    joined = friend.post(join_url, {"name": "Ben", "seat": "2"}, follow=True)

    assert seats(joined) == ["Ada", "open", "Ben", "open"]
    assert Player.objects.count() == 2
    later = friend.get(joined.request["PATH_INFO"])
    assert ["data-sits-at-once" in page.text for page in (host, joined, later)] == [
        True,
        True,
        False,
    ]


def test_a_guest_who_began_without_a_name_can_give_one_and_keeps_it(client):
    client.post("/play/")
    assert 'name="name" value="Guest"' in client.get("/play/").text
    assert seats(client.post("/play/", FRIENDLY, follow=True))[0] == "Ada"
    assert seats(client.post("/play/", follow=True))[0] == "Ada"


@pytest.mark.parametrize(("name", "words"), [(" ", "cannot be empty"), ("Ben", "none is open")])
def test_a_visitor_who_cannot_join_is_told_why_and_no_guest_is_made(client, name, words):
    join_url = client.post("/play/", follow=True).context["join_url"]
    assert words in Client().post(join_url, {"name": name}, follow=True).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"preset": "bridge"}, "bridge is not one of"),
        ({"kind": "match"}, "match is not one of"),
        ({"name": "x" * 101}, "at most 100"),
        ({"kind": "friendly", "bots": [f"partners-{n}" for n in (1, 2, 3)]}, "Leave a seat"),
    ],
)
def test_a_bad_choice_is_explained_and_makes_nothing(client, fields, words):
    page = client.post("/play/", fields)
    assert (page.status_code, words in page.text) == (400, True)
    assert not Game.objects.exists()
    assert not Player.objects.exists()


def test_an_unknown_game_is_not_found(client):
    assert client.get(f"/games/{uuid.uuid4()}/").status_code == 404
