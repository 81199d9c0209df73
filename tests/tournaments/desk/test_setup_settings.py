from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.events import Event, make_organizer
from tests.tournaments.desk.setup_pages import error_by, press, signed_in, text_of, url
from tournaments.events.models import Logo, Tournament
from tournaments.players.clubs import add_organizer, find_or_found_club

pytestmark = pytest.mark.django_db
PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def create(organizer, **answers):
    page = signed_in(organizer).get(url("events_tournament_add"))
    return press(page, "Create", {"name": "Open", **answers})


def save(event, **changes):
    page = signed_in(event.organizer).get(url("desk_settings", event.tournament))
    return press(page, "Save the settings", **changes)


@pytest.mark.parametrize(("venue", "approve"), [("online", False), ("in_person", True)])
def test_cuts_wait_for_the_organizer_at_real_tables(venue, approve):
    create(make_organizer(), venue=venue)
    assert Tournament.objects.get().approve_cuts is approve


def test_the_plan_and_its_preview_are_sized_for_the_expected_field():
    page = create(make_organizer(), expected=24)
    tournament = Tournament.objects.get()
    assert tournament.stages.first().options == {"groups": 6}
    assert "24 entries" in text_of(page.client.get(url("desk_format", tournament)))


def test_a_plan_that_cannot_seat_the_rules_is_refused_with_what_would():
    page = create(make_organizer(), rules="solo")
    assert "These formats would work" in error_by(page, "plan")
    assert not Tournament.objects.exists()


def test_the_club_is_asked_for_only_among_the_organizers_own():
    organizer, theirs = make_organizer(), make_organizer().club
    assert (
        "club" not in signed_in(organizer).get(url("events_tournament_add")).context["form"].fields
    )
    second = find_or_found_club(name="Second", time_zone="Asia/Tokyo")
    add_organizer(club=second, player=organizer)
    assert error_by(create(organizer, club=theirs.pk), "club")
    create(organizer, club=second.pk)
    assert Tournament.objects.get().time_zone == "Asia/Tokyo"


def test_the_start_is_typed_in_the_zone_chosen_with_it():
    event = Event("swiss", 0, start=False)
    page = save(event, time_zone="America/New_York", starts_at="2027-07-01T19:30", status="open")
    assert event.tournament.starts_at == datetime(2027, 7, 1, 23, 30, tzinfo=UTC)
    assert event.tournament.status == "open"
    assert 'value="2027-07-01T19:30"' in page.content.decode()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2027-03-14T02:30", "does not exist"),
        ("soon", "date and a time"),
        ("0001-01-01T00:00", "year"),
    ],
)
def test_a_start_that_cannot_be_is_refused(typed, words):
    event = Event("swiss", 0, start=False)
    assert words in error_by(
        save(event, time_zone="America/New_York", starts_at=typed), "starts_at"
    )
    assert event.tournament.time_zone == "UTC"


def test_a_short_name_in_use_is_refused_by_its_field():
    other, event = Event("swiss", 0, start=False), Event("swiss", 0, start=False)
    assert "already has the short name" in error_by(save(event, slug=other.tournament.slug), "slug")


def test_a_logo_is_kept_until_removed_and_a_bad_one_saves_nothing():
    event = Event("swiss", 4)
    save(event, logo=SimpleUploadedFile("logo.png", PNG), description="Bring snacks")
    page = save(event, logo=SimpleUploadedFile("logo.png", b"<svg/>"), description="Changed")
    assert "PNG, JPEG or WebP" in error_by(page, "logo")
    assert (bytes(Logo.objects.get().image), event.tournament.description) == (PNG, "Bring snacks")
    save(event, remove_logo=True)
    assert not Logo.objects.exists()


def test_only_a_tournament_that_never_started_is_deleted():
    fresh, started = Event("swiss", 4, start=False), Event("swiss", 4)
    press(save(fresh), "Delete the tournament")
    page = signed_in(started.organizer).post(url("desk_delete", started.tournament), follow=True)
    assert "never started" in text_of(page)
    assert list(Tournament.objects.all()) == [started.tournament]
