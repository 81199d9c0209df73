import pytest

from tests.events import Event
from tests.tournaments.desk.setup_pages import press, signed_in, text_of, url
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import update_tournament

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("route", "button", "change"),
    [
        ("desk_settings", "Save the settings", {"auto_advance": False}),
        ("desk_format", "Save the format", {"stages": [StageSpec("round_robin")]}),
        ("desk_rules", "Save", {"rules": {"preset": "classic"}}),
        ("desk_registration", "Save", {"max_entries": 8}),
    ],
)
def test_a_page_opened_before_a_change_does_not_overwrite_it(route, button, change):
    event = Event("swiss", start=False)
    page = signed_in(event.organizer).get(url(route, event.tournament))
    update_tournament(tournament=event.tournament, by=event.organizer, **change)
    revision = event.tournament.history_revision
    assert "changed since you opened" in text_of(press(page, button))
    assert event.tournament.history_revision == revision


def test_a_result_entered_meanwhile_does_not_make_the_settings_stale():
    event = Event("swiss")
    page = signed_in(event.organizer).get(url("desk_settings", event.tournament))
    event.play(1)
    press(page, "Save the settings", name="Renamed")
    assert event.tournament.name == "Renamed"
