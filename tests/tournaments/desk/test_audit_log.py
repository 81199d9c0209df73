import pytest

from gameplay.rules import resolve_rules
from tests.api.clients import Caller
from tests.events import Event
from tests.tournaments.desk.setup_pages import signed_in, text_of, url
from tournaments.events.audit import audit_lines
from tournaments.events.logos import set_logo
from tournaments.events.merging import merge_players
from tournaments.events.models import HouseRules
from tournaments.events.saved_rules import delete_house_rules, save_house_rules
from tournaments.events.tournaments import delete_tournament
from tournaments.players.links import replace_link
from tournaments.players.managing import update_club, update_contact
from tournaments.players.sanctions import impose_sanction, lift_sanction

pytestmark = pytest.mark.django_db


def test_changes_to_the_club_and_to_its_events_are_in_one_log_newest_first():
    event = Event("swiss", 1, start=False, name="Spring")
    by, (ann, bo) = event.organizer, event.entry("A").players
    ours = {"club": by.club, "by": by}
    delete_tournament(
        tournament=Event("swiss", 0, start=False, name="Oops", organizer=by).tournament, by=by
    )
    update_club(name=by.club.name, time_zone="Asia/Tokyo", **ours)
    house = save_house_rules(
        house=HouseRules(club=by.club), name="Ours", rules=resolve_rules(), by=by
    )
    delete_house_rules(house=house, by=by)
    set_logo(tournament=event.tournament, image=None, by=by)
    replace_link(player=ann, **ours)
    update_contact(member=ann.memberships.get(), email="a@example.org", phone="", by=by)
    ban = impose_sanction(player=ann, kind="ban", reason="Rude", hours=None, **ours)
    lift_sanction(sanction=ban, by=by)
    assert [(line["summary"], line["event"]) for line in audit_lines(by.club)][::-1] == [
        ("Created the tournament.", "Spring"),
        ("Entered A.", "Spring"),
        ("Deleted the tournament Oops.", None),
        ("Changed the club's time zone to Asia/Tokyo.", None),
        ("Saved the rule set Ours.", None),
        ("Deleted the rule set Ours.", None),
        ("Removed the logo.", "Spring"),
        ("Replaced the private link of A 1.", None),
        ("Changed the contact details of A 1.", None),
        ("Imposed a sanction. A 1: Banned.", None),
        ("Lifted a sanction. A 1: Banned.", None),
    ]
    event.entry("A").delete()
    merge_players(keep=ann, duplicate=bo, **ours)
    assert audit_lines(by.club)[0]["summary"] == "Merged the member A 2 into A 1."


def test_the_log_is_searched_by_person_event_and_change_within_one_club():
    spring = Event("swiss", ["Aces"], start=False, name="Spring")
    by = spring.organizer
    Event("swiss", ["Kings"], start=False, name="Fall", organizer=by)
    Event("swiss", ["Jokers"], start=False, name="Spring too")
    page = signed_in(by).get(url("audit_log"), {"q": f"spring entered {by.name}"})
    assert [line["summary"] for line in page.context["page"]] == ["Entered Aces."]
    assert f"{by.name} · Spring" in text_of(page)
    [line] = Caller(by).all(f"clubs/{by.club.slug}/log/", q="kings")
    assert (line["by"], line["tournament"]) == (by.name, "fall")
