from pathlib import Path

import pytest

from gameplay.refusals import Conflict, Forbidden, Invalid, TooLarge
from tests.events import Event, make_organizer
from tournaments.community.joining import join_club
from tournaments.events.entries import bot_team
from tournaments.events.importing import import_roster
from tournaments.events.roster import Person, RosterEntry
from tournaments.events.roster.export import roster_rows, write_table
from tournaments.matches.field import enter_teams
from tournaments.players.accounts import create_guest
from tournaments.players.models import Membership, Player

pytestmark = pytest.mark.django_db

SAMPLES = Path(__file__).parent / "roster" / "samples"


@pytest.fixture
def event():
    return Event("swiss", 0, start=False)


def load(event, data, *, dry_run=False, by=None):
    data = (SAMPLES / data).read_bytes() if isinstance(data, str) else data
    by = by or event.organizer
    return import_roster(tournament=event.tournament, data=data, by=by, dry_run=dry_run)


def teams(event):
    return {e.name: [p.name for p in e.players] for e in event.tournament.entries.all()}


def test_contact_details_go_on_the_membership_and_never_on_the_player(event):
    load(event, "form-responses.csv")
    assert (len(teams(event)), teams(event)["Book Club"]) == (13, ["Carla Núñez", "Dev Rao"])
    ada = Membership.objects.get(player__name="Ada Obi")
    assert (ada.email, ada.phone, ada.player.email) == ("ada@example.com", "(555) 010-0100", "")


def test_a_preview_saves_nothing(event):
    assert load(event, "ticket-export.csv", dry_run=True).changes == ["new"] * 13
    assert (teams(event), Player.objects.count()) == ({}, 1)


def test_the_same_people_from_three_files_are_entered_once(event):
    load(event, "form-responses.csv")
    assert load(event, "spreadsheet-export.csv").changes == ["unchanged"] * 13
    assert load(event, "ticket-export.csv").changes == ["unchanged"] * 13
    assert [str(each) for each in event.tournament.waiting.all()] == ["Abe Stone", "Bea Quist"]
    assert event.organizer.club.created_players.count() == 28


def test_importing_again_renames_and_changes_partners(event):
    load(event, b"Team,Player 1,Player 2\nOne,Ann A,Bo B\nTwo,Cy C,Di D\nThree,Ed E,Flo F")
    again = load(event, b"Team,Player 1,Player 2\nUno,Ann A,Bo B\nTwo,Cy C,Flo F\nThree,Ed E,Di D")
    assert again.changes == ["updated"] * 3
    assert teams(event) == {
        "Uno": ["Ann A", "Bo B"],
        "Two": ["Cy C", "Flo F"],
        "Three": ["Ed E", "Di D"],
    }


def test_a_clash_with_an_entry_names_the_row_and_imports_nothing(event):
    load(event, b"Team,Player 1,Player 2\nOne,Ann A,Bo B")
    with pytest.raises(Invalid, match="Row 3: Ann A is already entered, in One"):
        load(event, b"Team,Player 1,Player 2\nTwo,Cy C,Di D\nThree,Ann A,Ed E")
    assert (list(teams(event)), Player.objects.count()) == (["One"], 3)


def test_a_club_recognises_its_own_members_and_no_other_clubs(event):
    load(event, "form-responses.csv")
    same_club = Event("swiss", 0, start=False, organizer=event.organizer)
    other_club = Event("swiss", 0, start=False)
    load(same_club, "form-responses.csv")
    load(other_club, "form-responses.csv")
    ada = [each.entry("Aces High").players[0] for each in (event, same_club, other_club)]
    assert ada[0] == ada[1] != ada[2]


def test_namesakes_with_different_emails_are_two_people(event):
    head = b"Team,Player 1,Player 1 email,Player 2\n"
    load(event, head + b"One,Sam Lee,sam@example.com,Bo B")
    load(event, head + b"Two,Sam Lee,other@example.com,Cy C")
    assert event.entry("One").players[0] != event.entry("Two").players[0]


def test_bots_in_an_export_are_the_same_bots_when_it_is_imported(event):
    [entry] = enter_teams(
        tournament=event.tournament, teams=[bot_team(event.tournament)], by=event.organizer
    )
    listed = RosterEntry(entry.name, tuple(Person(p.name, bot=p.bot_level) for p in entry.players))
    assert load(event, write_table(roster_rows([listed]), "csv")).changes == ["unchanged"]


def test_an_import_is_refused_to_outsiders_after_the_start_and_past_5_mb(event):
    with pytest.raises(Forbidden):
        load(event, "pasted-list.txt", by=make_organizer())
    with pytest.raises(TooLarge):
        load(event, b"x" * (5 * 1024 * 1024 + 1))
    with pytest.raises(Conflict, match="before the start"):
        load(Event("swiss"), "pasted-list.txt")


def test_joining_the_club_under_someones_name_does_not_bring_their_contact_details(event):
    stranger = create_guest(name="Ada Obi")
    join_club(club=event.organizer.club, player=stranger)
    load(event, b"Team,Player 1,Email 1,Player 2\nAces,Ada Obi,ada@example.org,Ben Ito\n")
    assert Membership.objects.get(email="ada@example.org").player != stranger
    assert not stranger.places.exists()
