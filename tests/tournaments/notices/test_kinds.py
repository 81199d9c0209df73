"""Each kind of notice, from what causes it to the inbox and the mail server."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.api.clients import Caller
from tests.events import Event, make_organizer, make_player, scores, work
from tests.mail import subjects, with_address
from tests.match_day import GRACE, Clock, OnlineEvent
from tests.registering import OpenEvent
from tests.tournaments.desk.setup_pages import press, signed_in, text_of, url
from tournaments.circuit.ladders.challenges import make_challenge
from tournaments.circuit.ladders.joining import add_climber
from tournaments.circuit.ladders.managing import create_ladder
from tournaments.community.joining import join_club
from tournaments.events.entries import Team
from tournaments.events.people import Who
from tournaments.events.tournaments import update_tournament
from tournaments.matches.arranging import schedule_match
from tournaments.matches.field import enter_teams
from tournaments.matches.results import enter_result
from tournaments.matches.tasks import owed_notices
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.staff import invite

pytestmark = pytest.mark.django_db

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)


def event_with(ada, stages="single_elimination", **settings):
    """Ada and Wanda, who has no account, are "Us"."""
    event = Event(stages, 0, start=False, status="open", name="Cup", **settings)
    players = [Who(username=ada.username), Who(name="Wanda", email="wanda@example.org")]
    enter_teams(tournament=event.tournament, teams=[Team(players, "Us")], by=event.organizer)
    event.enter("A")
    work()
    return event


def test_a_match_is_set_moved_near_and_reported(smtp, time_machine, django_assert_num_queries):
    time_machine.move_to(NOON, tick=False)
    ada = with_address("ada")
    Caller(ada).ok("patch", "me/notice-choices/", {"time_zone": "America/New_York"})
    event = event_with(ada, starts_at=NOON + DAY)
    event.start()
    schedule_match(match=event.match("Us"), starts_at=NOON + 2 * DAY, by=event.organizer)
    work()
    time_machine.move_to(NOON + 2 * DAY - timedelta(minutes=61), tick=False)
    with django_assert_num_queries(1):
        assert owed_notices() == []
    time_machine.shift(60)
    work()
    time_machine.shift(7200)
    rival = event.entry("A").players[0]
    enter_result(match=event.match("Us"), claim=scores([300, 500]), by=rival)
    work()
    event.beat("A", "Us")

    heard = [
        "Your match is set: Us v A",
        "Your match was moved: Us v A",
        "Your match starts soon: Us v A",
        "A result to confirm: Us v A",
    ]
    assert subjects(ada) == smtp.subjects(ada.email) == smtp.subjects("wanda@example.org") == heard
    assert subjects(rival) == heard[:3]
    moved = [smtp.to(each)[1].get_content() for each in (ada.email, "wanda@example.org")]
    assert "When: Wednesday 3 March 2027, 07:00 EST (America/New York)" in moved[0]
    assert "When: Wednesday 3 March 2027, 12:00 UTC" in moved[1]
    assert "reported 300–500" in smtp.to(ada.email)[3].get_content()


def test_an_event_is_moved_and_near_and_its_matches_come_as_one_notice(smtp, time_machine):
    time_machine.move_to(NOON, tick=False)
    ada = with_address("ada")
    event = event_with(ada, "round_robin", starts_at=NOON + DAY)
    event.enter("B", "C")
    update_tournament(tournament=event.tournament, starts_at=NOON + 2 * DAY, by=event.organizer)
    work()
    time_machine.move_to(NOON + 2 * DAY - timedelta(minutes=30), tick=False)
    work()
    time_machine.move_to(NOON + 2 * DAY, tick=False)
    event.start()
    heard = ["Cup was moved", "Cup starts soon", "3 of your matches in Cup are set"]
    assert subjects(ada) == heard
    assert signed_in(ada).get(ada.notices.first().path).status_code == 200

    # She is at the tables by now, so what comes next needs no mail.
    event.play(limit=4)
    assert smtp.subjects(ada.email) == heard


def test_a_cancelled_event_says_so():
    ada = make_player()
    event = event_with(ada)
    Caller(event.organizer).ok("post", f"tournaments/{event.tournament.slug}/cancel/", {})
    assert subjects(ada) == ["Cup was cancelled"]


def test_members_hear_of_a_no_shows_seat(smtp, time_machine):
    time_machine.move_to(NOON, tick=False)
    ada, clock = with_address("ada"), Clock(time_machine)
    event = OnlineEvent(name="Cup", terms={"no_show": "substitute"})
    join_club(club=event.organizer.club, player=ada)
    event.sit_everyone(but=["A 1"])
    clock.passes(GRACE + 1)
    assert smtp.subjects(ada.email) == ["A substitute is wanted now in Cup"]


def test_a_challenge_is_mailed(smtp):
    organizer, ada, ben = make_organizer(), with_address("ada"), make_player("ben")
    own = {"by": organizer}
    ladder = create_ladder(club=organizer.club, name="Hill", kind="players", **own)
    top, _foot = [
        add_climber(ladder=ladder, players=[Who(username=name)], **own) for name in ("ada", "ben")
    ]
    make_challenge(ladder=ladder, defender_id=top.pk, starts_at=timezone.now() + DAY, by=ben)
    work()
    assert smtp.subjects(ada.email) == ["ben challenged you on Hill"]


def test_announcements_reach_entrants_or_members_and_can_be_taken_down(smtp):
    ada, ben = with_address("ada"), with_address("ben")
    event = event_with(ada)
    club, desk, api = event.organizer.club, signed_in(event.organizer), Caller(event.organizer)
    join_club(club=club, player=ben)
    tab = url("desk_announce", event.tournament)
    assert tab in desk.get(url("desk_run", event.tournament)).text
    sent = press(desk.get(tab), "Send", subject="Doors at seven", body="<b>Side</b> door")
    assert "Announced to 4 people" in text_of(sent)
    assert "just been announced" in text_of(
        press(sent, "Send", subject="Doors at seven", body="<b>Side</b> door")
    )
    press(desk.get(url("mail_announcements")), "Send", subject="Dues")
    work()
    assert smtp.subjects(ada.email) == ["Cup: Doors at seven", f"{club.name}: Dues"]
    assert smtp.subjects(ben.email) == [f"{club.name}: Dues"]
    assert "&lt;b&gt;Side&lt;/b&gt; door" in signed_in(ada).get(reverse("inbox")).text

    path = f"tournaments/{event.tournament.slug}/announcements/"
    api.refused(400, "post", path, {"subject": " "})
    mistake = api.send("post", path, {"subject": "A mistake"}).json()
    api.ok("delete", f"announcements/{mistake['id']}/")
    assert [(each["subject"], each["reached"]) for each in api.all(path)] == [("Doors at seven", 4)]
    assert len(smtp.to(ada.email)) == 2
    press(desk.get(tab), "Take it down")
    assert subjects(ada) == [f"{club.name}: Dues"]


def test_invitations_to_a_partnership_a_table_and_the_staff(smtp):
    ada, event = with_address("ada"), OpenEvent(name="Cup")
    host = event.organizer
    browser, api, slug = signed_in(host), Caller(host), event.tournament.slug
    assert "nothing to invite anyone to" in text_of(browser.get(reverse("invite")))
    api.refused(409, "post", f"tournaments/{slug}/invite-partner/", {"username": "ada"})
    api.ok("post", f"tournaments/{slug}/registration/", {"accept_rules": True, "partner": "invite"})
    game = api.ok("post", "games/", {"seats": [{"username": host.username}, {}, {}, {}]})["id"]
    role = invite(club=host.club, role="director", by=host)

    page = browser.get(reverse("invite"))
    assert "Nobody else has the username “eve”" in text_of(press(page, "Send", username="eve"))
    for to in (f"partner-{slug}", f"game-{game}", f"staff-{role.pk}"):
        assert "You have invited ada" in text_of(press(page, "Send", to=to, username="@Ada"))
    # The same three again, which she is not told twice.
    for path in (
        f"tournaments/{slug}/invite-partner/",
        f"games/{game}/invite/",
        f"clubs/{host.club.slug}/invitations/{role.pk}/send/",
    ):
        api.ok("post", path, {"username": "ada"})
    assert smtp.subjects(ada.email) == [
        f"{host.name} invites you to be their partner in Cup",
        f"{host.name} invites you to a game of Spades",
        f"{host.name} invites you to the staff of {host.club.name}, as Director",
    ]
    guest = signed_in(ada)
    assert [guest.get(notice.path).status_code for notice in ada.notices.all()] == [200] * 3


def test_a_player_chooses_each_way_and_the_inbox_counts_what_is_unread(smtp):
    ada = with_address("ada")
    browser, api = signed_in(ada), Caller(ada)
    page = browser.get(reverse("notice-choices"))
    press(page, "Save", in_site=["challenge", "invitation"], by_mail=["challenge", "match_set"])
    api.refused(400, "patch", "me/notice-choices/", {"by_mail": {"gossip": False}})
    api.refused(400, "patch", "me/notice-choices/", {"time_zone": "Mars/Base"})
    chosen = api.ok("patch", "me/notice-choices/", {"in_site": {"announcement": True}})
    assert sum(chosen["in_site"].values()) == 3
    for kind in Kind:
        notify(to=[ada], kind=kind, club=None, subject=kind.value)
    work()
    assert smtp.subjects(ada.email) == ["match_set", "challenge"]
    newest, *_older = listed = api.all("me/notices/")
    assert [each["kind"] for each in listed] == ["announcement", "challenge", "invitation"]

    Caller(make_player()).ok("post", "me/notices/read/", {"ids": [listed[1]["id"]]})
    api.ok("post", "me/notices/read/", {"ids": [newest["id"]]})
    assert len(api.all("me/notices/", unread=True)) == 2
    assert "Inbox 2 unread" in text_of(browser.get(reverse("learn")))
    assert browser.get(reverse("inbox")).text.count("letter unread") == 2
    assert "unread" not in text_of(browser.get(reverse("learn")))
