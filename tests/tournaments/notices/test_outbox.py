from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from spades_site.environment import mail_server
from tests.api.clients import Caller
from tests.events import make_organizer, work
from tests.mail import links_in, parse, subjects, with_address
from tests.tournaments.desk.setup_pages import error_by, press, signed_in, text_of, url
from tournaments.community.announcing import announce
from tournaments.community.joining import join_club
from tournaments.notices import outbox, tasks
from tournaments.notices.kinds import Kind
from tournaments.notices.models import Mail, Notice
from tournaments.notices.sending import notify
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db


def club_of(*usernames):
    organizer, members = make_organizer("Elm"), [with_address(name) for name in usernames]
    for member in members:
        join_club(club=organizer.club, player=member)
    return organizer, *members


def say(organizer, subject, body=""):
    announce(club=organizer.club, subject=subject, body=body, by=organizer)
    work()


def site_owner():
    return signed_in(Player.objects.create_superuser("root", "a good secret", name="Root"))


def test_mail_arrives_with_links_to_the_public_address_and_names_stay_text(smtp):
    organizer, ada = club_of("ada")
    page = site_owner().get(url("mail_outbox"))
    assert f"Mail goes to the server 127.0.0.1:{smtp.port}" in text_of(page)
    refused = press(page, "Save the address", public_address="https://spades.example.org/x")
    assert "with nothing after it" in error_by(refused, "public_address")
    press(page, "Save the address", public_address="https://spades.example.org/")

    awkward = ["Deuces, Wild", "=1+1", "<b>Us</b> à Zürich ♠", "=?utf-8?b?SGk=?=", "word " * 50]
    for subject in (*awkward, "Hi\r\nBcc: eve@example.org"):
        notify(to=[ada], kind=Kind.CHALLENGE, club=organizer.club, subject=subject, body="é" * 2000)
    say(organizer, "Doors at seven", "<b>Bring</b> cards\n.\nand a pencil")

    wanted = [*map(str.strip, awkward), "Hi Bcc: eve@example.org", "Elm: Doors at seven"]
    assert smtp.subjects(ada.email) == wanted
    assert len(smtp.received) == len(wanted)
    first, *_others, last = smtp.to(ada.email)
    assert "é" * 2000 in first.get_content()
    assert last.get_content_type() == "text/plain"
    assert "<b>Bring</b> cards\r\n.\r\nand a pencil" in last.get_content()
    assert last["From"] == "Spadework <spadework@spades.example.org>"
    page_link, stop_link = links_in(last)
    assert page_link == "https://spades.example.org/c/elm/"
    assert dict(last.raw_items())["List-Unsubscribe"].strip() == f"<{stop_link}>"


def test_a_server_that_is_down_loses_nothing_and_blocks_nothing(stopped_smtp, time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    organizer, ada, ben = club_of("ada", "ben")
    say(organizer, "First")
    assert subjects(ada) == ["Elm: First"]
    waits = []
    for _attempt in range(8):
        mail = ada.mail.get()
        waits.append((mail.due_at - timezone.now()).seconds)
        time_machine.move_to(mail.due_at, tick=False)
        work()
    assert waits == [15, 30, 60, 120, 240, 480, 900, 900]

    time_machine.shift(timedelta(days=100))
    say(organizer, "Second")
    page = site_owner().get(url("mail_outbox"))
    assert "4 mails could not be sent yet" in text_of(page)
    assert "Connection refused" in text_of(page)
    with stopped_smtp.running() as smtp:
        press(page, "Try again now")
        work()
        time_machine.shift(timedelta(hours=1))
        work()
    for player in (ada, ben):
        assert sorted(smtp.subjects(player.email)) == ["Elm: First", "Elm: Second"]


def test_one_bad_address_holds_up_no_other(smtp, time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    organizer, ada, ben, cy = club_of("ada", "ben", "cy")
    smtp.answers = {ada.email: f"550 No {ada.email} here", ben.email: "451 Try later"}
    say(organizer, "Hello")
    assert [p.mail.get().status for p in (ada, ben, cy)] == ["failed", "waiting", "sent"]
    for_the_club = text_of(signed_in(organizer).get(url("mail_outbox")))
    assert "To ada" in for_the_club
    assert "@example.org" not in for_the_club
    assert "Elm: Hello" not in text_of(signed_in(make_organizer()).get(url("mail_outbox")))

    smtp.answers = {}
    time_machine.shift(15)
    work()
    assert [len(smtp.to(p.email)) for p in (ada, ben, cy)] == [0, 1, 1]
    press(site_owner().get(url("mail_outbox")), "Send refused mail again")
    work()
    assert [len(smtp.to(p.email)) for p in (ada, ben, cy)] == [1, 1, 1]


def test_mail_that_a_dead_worker_held_is_sent_by_the_next(smtp, time_machine, monkeypatch):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    organizer, ada = club_of("ada")
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "compose", lambda *mail: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            say(organizer, "Hello")
    work()
    assert smtp.received == []
    time_machine.shift(outbox.CLAIM)
    work()
    assert smtp.subjects(ada.email) == ["Elm: Hello"]


def test_with_no_server_mail_is_filed_the_admin_says_so_and_it_ages_out(
    settings, tmp_path, time_machine, django_capture_on_commit_callbacks, django_assert_num_queries
):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    settings.DATA_FOLDER = tmp_path
    organizer, ada = club_of("ada")
    say(organizer, "Hello")
    [file] = (tmp_path / "mail").iterdir()
    assert parse(file.read_bytes())["To"] == ada.email
    shown = text_of(site_owner().get(url("mail_outbox")))
    assert "No mail server is set" in shown
    assert str(file.parent) in shown
    assert file.name in shown
    with django_assert_num_queries(1):
        assert tasks.owed() == []

    time_machine.shift(timedelta(days=91))
    with django_capture_on_commit_callbacks(execute=True):
        work()
    assert (file.exists(), Mail.objects.count(), Notice.objects.count()) == (False, 0, 0)


def test_opening_the_link_changes_nothing_and_one_click_stops_that_kind(smtp):
    organizer, ada = club_of("ada")
    say(organizer, "One")
    [message] = smtp.to(ada.email)
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, reader = message["List-Unsubscribe"].strip(" <>"), Client(enforce_csrf_checks=True)
    assert "of the kind “Announcements”" in text_of(reader.get(link))
    assert reader.post(link[:-2] + "/").status_code == 404
    say(organizer, "Two")

    announce(club=organizer.club, subject="Still waiting", by=organizer)
    assert reader.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    notify(to=[ada], kind=Kind.CHALLENGE, club=None, subject="Another kind")
    say(organizer, "Three")
    assert smtp.subjects(ada.email) == ["Elm: One", "Elm: Two", "Another kind"]
    assert "Elm: Three" in subjects(ada)

    assert "no more notices by mail" in text_of(press(reader.get(link), "Stop all mail"))
    assert set(Caller(ada).get("me/notice-choices/")["by_mail"].values()) == {False}


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ("smtp://mail.example.org", {"port": 25, "use_tls": False, "use_ssl": False}),
        ("smtp+tls://a%40b:p%2Fw@x.example", {"port": 587, "username": "a@b", "password": "p/w"}),
        ("smtps://mail.example.org:2465", {"port": 2465, "use_ssl": True}),
    ],
)
def test_the_servers_address_is_read(monkeypatch, given, wanted):
    monkeypatch.setenv("EMAIL_URL", given)
    assert mail_server().items() >= wanted.items()


@pytest.mark.parametrize("given", ["mail.example.org", "http://x:25", "smtp://a:secret@x:port"])
def test_a_bad_address_is_refused_without_being_quoted(monkeypatch, given):
    monkeypatch.setenv("EMAIL_URL", given)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must be like") as refusal:
        mail_server()
    assert "secret" not in str(refusal.value)
