import pytest
from django.test import Client

from gameplay.refusals import Forbidden
from tests.events import Event, make_organizer, make_player
from tournaments.players.accounts import setup_token
from tournaments.players.clubs import add_organizer
from tournaments.players.links import issue_links, replace_link
from tournaments.players.models import Player, Role

pytestmark = pytest.mark.django_db

PASSWORD = "four and a possible"


@pytest.fixture
def event():
    return Event("swiss", 2, start=False)


@pytest.fixture
def walk_in(event):
    return event.entry("A").players[0]


@pytest.fixture
def link(event, walk_in):
    tokens = issue_links(club=event.organizer.club, player_ids=[walk_in.pk], by=event.organizer)
    return f"/link/{tokens[walk_in.pk]}/"


def who(client):
    return client.get("/account/").wsgi_request.user


def test_the_first_organizers_link_works_once(client):
    link = f"/setup/{setup_token()}/"
    form = {"name": "Olga", "username": "Olga", "club_name": "Elm Street", "time_zone": "UTC"}
    assert client.get("/setup/guess/").status_code == 404
    assert "too short" in client.post(link, {**form, "password": "abc"}).text
    assert client.post(link, {**form, "password": PASSWORD}).url == "/admin/"
    assert (who(client).username, who(client).memberships.get().club.slug) == ("olga", "elm-street")
    assert Client().post(link, {**form, "username": "x", "password": PASSWORD}).status_code == 404


def test_opening_a_link_signs_nobody_in_until_its_button_is_pressed(client, link, walk_in):
    assert "Continue as A 1" in client.get(link).text
    assert not who(client).is_authenticated
    client.post(link)
    assert who(client) == walk_in


def test_claiming_an_account_revokes_the_link_and_its_other_sessions(client, link, walk_in):
    other_phone = Client()
    for phone in (client, other_phone):
        phone.post(link)
    make_player("taken")
    assert "is taken" in client.post("/account/", {"username": "Taken", "password": PASSWORD}).text
    client.post("/account/", {"username": "Ann", "password": PASSWORD})
    assert (who(client), who(other_phone).is_authenticated) == (walk_in, False)
    assert other_phone.post(link).status_code == 404
    other_phone.post("/account/sign-in/", {"login": "ANN", "password": PASSWORD})
    assert who(other_phone) == walk_in


def test_replacing_a_link_shuts_out_whoever_had_the_old_one(client, event, link, walk_in):
    client.post(link)
    replace_link(club=event.organizer.club, player=walk_in, by=event.organizer)
    assert (who(client).is_authenticated, client.post(link).status_code) == (False, 404)


def test_a_club_gets_links_only_for_unclaimed_players_that_it_entered(event, walk_in):
    club, promoted = event.organizer.club, event.entry("B").players[0]
    add_organizer(club=club, player=promoted, role=Role.DIRECTOR)
    Event("swiss", 2, start=False)
    Event("swiss", 2, start=False, bots=True, organizer=event.organizer)
    everyone = Player.objects.values_list("pk", flat=True)
    linked = Player.objects.filter(pk__in=issue_links(club=club, player_ids=everyone, by=promoted))
    assert sorted(player.name for player in linked) == ["A 1", "A 2", "B 2"]
    with pytest.raises(Forbidden):
        issue_links(club=club, player_ids=[walk_in.pk], by=make_organizer())
    with pytest.raises(Forbidden):
        replace_link(club=club, player=event.organizer, by=promoted)


def test_a_roomful_of_people_can_sign_up_from_one_address():
    for number in range(25):
        phone = Client()
        form = {"username": f"p{number}", "name": f"<b>P{number}</b>", "password1": PASSWORD}
        phone.post("/account/sign-up/", form)
        assert f"&lt;b&gt;P{number}&lt;/b&gt;" in phone.get("/account/").text


def test_a_password_can_be_changed_and_signing_out_needs_a_post(client):
    client.force_login(make_player("ada"))
    form = {"oldpassword": "a good secret", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/account/password/", form).status_code == 302
    assert client.get("/account/sign-out/").status_code == 200
    assert who(client).check_password(PASSWORD)
    client.post("/account/sign-out/")
    assert not who(client).is_authenticated


@pytest.mark.parametrize("page", ["sign-up", "sign-in"])
def test_labels_end_without_a_colon(page):
    html = Client().get(f"/account/{page}/").text
    assert ">Password</label>" in html
    assert ":</label>" not in html
