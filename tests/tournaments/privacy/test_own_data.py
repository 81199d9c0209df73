import json

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from gameplay.refusals import Conflict
from tests.api.clients import Caller
from tests.events import Event, make_organizer, make_player, work
from tests.match_day import OnlineEvent
from tests.tournaments.desk.setup_pages import press, signed_in, text_of
from tournaments.community.chat import say
from tournaments.community.joining import join_club
from tournaments.community.mutes import mute
from tournaments.community.reports import file_report
from tournaments.community.rooms import find_room
from tournaments.community.wanted import post_wanted
from tournaments.events.entries import Team
from tournaments.events.merging import merge_players
from tournaments.events.people import Who
from tournaments.matches.field import enter_teams
from tournaments.matches.online.directing import award_game
from tournaments.players.accounts import claim_account
from tournaments.players.links import link_for
from tournaments.players.models import Player
from tournaments.players.sanctions import impose_sanction
from tournaments.privacy.erasing import erase_player
from tournaments.privacy.renaming import rename_player

pytestmark = pytest.mark.django_db

ZELDA = Who(name="Zelda Quist", email="zq@example.org", phone="555 0199")


def enter(event, *people, name=""):
    people = [Who(name=each) if isinstance(each, str) else each for each in people]
    teams = [Team(people, name)]
    return enter_teams(tournament=event.tournament, teams=teams, by=event.organizer)[0]


def erase(player):
    erase_player(player=player, confirmation=player.name)
    work()


def models_holding(*words):
    return {
        model._meta.label
        for model in apps.get_models()
        for word in words
        if word in str(list(model._base_manager.values_list()))
    }


def history(event):
    return list(event.tournament.history.order_by("id").values_list("summary", flat=True))


def test_erasure_leaves_no_trace_and_every_result_and_replay():
    event = OnlineEvent(entries=1, start=False, status="open")
    zelda, club = enter(event, ZELDA, "Bo").players[0], event.organizer.club
    claim_account(player=zelda, username="zquist", password="a good secret")
    event.start()
    event.sit_everyone()
    while event.open_games():
        event.take_turns()
    rename_player(player=zelda, name="Zee Quill")
    say(room=find_room(zelda, slug=club.slug), by=zelda, text="My own words")
    post_wanted(club=club, kind="partner", note="My own words", by=zelda)
    impose_sanction(
        club=club, player=zelda, kind="mute", reason="Loud", hours=1, by=event.organizer
    )
    api, game = Caller(zelda), event.game("A")
    before = [(row["entry"]["id"], row["rank"], row["points_for"]) for row in event.rows()]
    record = Client().get(reverse("record", args=[game.pk])).text
    traces = ("Zelda", "Quill", "zquist", "zq@", "555 0199", "My own words")
    assert models_holding(*traces) >= {"games.LogEntry", "games.Game", "standings.Standings"}

    api.refused(400, "post", "me/erase/", {"confirmation": "Somebody"})
    api.ok("post", "me/erase/", {"confirmation": "zee quill"})

    alias = f"Former player {zelda.pk}"
    assert models_holding(*traces) == set()
    api.refused(401, "get", "me/")
    assert [(r["entry"]["id"], r["rank"], r["points_for"]) for r in event.rows()] == before
    assert f"{alias} & Bo" in event.order()
    after = Client().get(reverse("record", args=[game.pk])).text
    assert after == record.replace("Zelda Quist", alias) != record
    assert Client().get(reverse("replay", args=[game.pk])).status_code == 200


def test_erasing_from_the_page_frees_the_place_and_ends_the_link_and_other_sessions():
    event = Event("swiss", 0, start=False, status="open")
    zelda = enter(event, ZELDA, "Bo", name="Zelda Quist's Aces").players[0]
    link, elsewhere = reverse("link", args=[link_for(zelda).token]), signed_in(zelda)
    page = signed_in(zelda).get(reverse("account-erase"))
    assert "type your name" in text_of(press(page, "Erase", confirmation="yes"))
    assert "has been erased" in text_of(press(page, "Erase", confirmation="Zelda Quist"))
    assert [line.name for line in event.tournament.waiting.all()] == ["Bo"]
    assert models_holding("Zelda", "zq@") == set()
    assert (Client().get(link).status_code, elsewhere.get("/account/").status_code) == (404, 302)


def test_other_peoples_names_are_left_alone():
    event = Event("single_elimination", 0, start=False)
    ann = enter(event, "Ann", "Annette").players[0]
    enter(event, "Ann Lee", "Bo")
    event.start()
    event.play()
    erase(ann)
    names = [f"Former player {ann.pk} & Annette", "Ann Lee & Bo"]
    assert event.order() == names
    assert history(event)[1:3] == [f"Entered {name}." for name in names]


def test_taking_a_name_and_erasing_it_does_not_rewrite_older_lines():
    event = Event("swiss", 1, start=False)
    mallory = enter(event, "Mallory", "Bo", name="B").players[0]
    rename_player(player=mallory, name="Entered")
    erase(mallory)
    assert history(event)[1:3] == ["Entered A.", "Entered B."]


@pytest.mark.parametrize("build", [OnlineEvent, lambda: Event("single_elimination", 2)])
def test_erasure_waits_for_a_match_in_play(build):
    event = build()
    with pytest.raises(Conflict, match=f"match in play in {event.tournament.name}"):
        erase(event.entry("A").players[0])
    assert Player.objects.filter(name="A 1").exists()


def test_the_last_owner_of_a_club_or_of_the_site_is_told_why_not():
    page = signed_in(make_organizer("Elm Street")).get(reverse("account-erase"))
    assert "last owner of Elm Street" in text_of(page)
    with pytest.raises(Conflict, match="only owner"):
        erase(Player.objects.create_superuser("root", "a good secret", name="Root"))


def test_the_download_has_their_data_but_no_secret_and_nobody_elses_words():
    event = OnlineEvent(entries=1, start=False, status="open")
    zelda, bo = enter(event, ZELDA, "Bo").players
    room = find_room(zelda, slug=event.organizer.club.slug)
    message = say(room=room, by=zelda, text="My own words")
    event.start()
    event.sit_everyone()
    file_report(room=room, by=bo, message_id=message.pk, reason="Bo's complaint")
    mute(room=room, player_id=zelda.pk, by=bo)
    token, api = link_for(zelda).token, Caller(zelda)

    text = signed_in(zelda).get(reverse("account-data")).text
    records = json.loads(text)["records"]
    assert records["players.Membership.player"][0]["phone"] == "555 0199"
    assert records["events.Place.player"][0]["entry__name"] == "Zelda Quist & Bo"
    assert records["community.Message.author"][0]["text"] == "My own words"
    assert records["community.Report.player"][0].keys() == {"id", "at", "closed_at"}
    assert records["community.Mute.muted"][0].keys() == {"id"}
    assert "games.LogEntry.actor" not in records
    for secret in (token, zelda.password, zelda.auth_token_set.get().digest):
        assert secret not in text
    assert api.get("me/data/")["records"].keys() == records.keys()


def test_the_host_of_a_game_does_not_download_its_seed():
    host = Caller(make_player("ada"))
    host.ok("post", "games/", {"seats": [{"username": "ada"}, {}, {}, {}]})
    [game] = host.get("me/data/")["records"]["games.Game.host"]
    assert "commitment" in game
    assert "seed" not in game


def test_a_new_name_reaches_a_team_called_after_its_players_and_no_other():
    first = Event("swiss", 0, start=False, status="open")
    second = Event("swiss", 0, start=False, status="open", organizer=first.organizer)
    zelda = enter(first, ZELDA, "Bo").players[0]
    enter(second, Who(id=zelda.pk), "Cy", name="Aces")
    press(signed_in(zelda).get(reverse("account-name")), "Save", name="  Zee ")
    assert [entry["name"] for entry in Caller(zelda).get("me/")["entries"]] == ["Zee & Bo", "Aces"]
    assert history(second)[-1] == "Zelda Quist is now called Zee."


def test_a_name_changes_three_times_a_day():
    api = Caller(make_player())
    for name in "ABC":
        assert api.ok("patch", "me/", {"name": name})["name"] == name
    api.refused(409, "patch", "me/", {"name": "D"})


def test_erasure_reaches_the_games_played_before_a_merge():
    event = OnlineEvent(entries=1, start=False)
    walk_in, zelda = enter(event, ZELDA, "Bo").players[0], make_player()
    event.start()
    award_game(match=event.match("A"), winner=0, by=event.organizer)
    work()
    join_club(club=event.organizer.club, player=zelda)
    merge_players(club=event.organizer.club, keep=zelda, duplicate=walk_in, by=event.organizer)
    erase(zelda)
    assert models_holding("Zelda") == set()
