import pytest

from tests.events import Event, make_organizer, make_player
from tests.tournaments.desk.setup_pages import error_by, press, signed_in, text_of, url
from tournaments.events.models import HouseRules, Tournament
from tournaments.players.clubs import add_organizer, organizes
from tournaments.players.models import Club, Invitation, Membership, Player, Role

pytestmark = pytest.mark.django_db


@pytest.fixture
def root():
    return Player.objects.create_superuser("root", "a good secret", name="Root")


def club_page(organizer, club=None):
    return signed_in(organizer).get(url("players_club_change", club or organizer.club))


def test_an_owner_renames_the_club_and_sets_its_zone():
    owner = make_organizer()
    press(club_page(owner), "Save the club", name="Elm Street", time_zone="America/Chicago")
    assert Club.objects.values_list("name", "time_zone").get() == ("Elm Street", "America/Chicago")


def test_an_owner_makes_an_invitation_and_revokes_it():
    page = press(club_page(make_organizer()), "Make a link", role="director", note="Ann")
    assert f"/staff/{Invitation.objects.get(role='director').token}/" in page.text
    press(page, "Revoke")
    assert not Invitation.objects.exists()


def test_an_owner_changes_a_role_and_removes_someone():
    owner, ann = make_organizer(), make_player("ann")
    add_organizer(club=owner.club, player=ann, role=Role.SCOREKEEPER)
    page = press(club_page(owner), "Change ann", role="director")
    assert organizes(ann, owner.club.pk)
    press(page, "Remove ann")
    assert ann.memberships.get().role == "member"


def test_the_last_owner_stays_until_there_is_another():
    owner = make_organizer()
    assert "last owner" in text_of(press(club_page(owner), "Remove"))
    assert "last owner" in text_of(press(club_page(owner), "Change", role="director"))
    add_organizer(club=owner.club, player=make_player())
    press(club_page(owner), f"Remove {owner.name}", follow=False)
    assert not organizes(owner, owner.club.pk)


def test_a_director_cannot_change_the_club_or_its_organizers():
    club, director = make_organizer("Elm Street").club, make_player("dee")
    add_organizer(club=club, player=director, role=Role.DIRECTOR)
    client, address = signed_in(director), url("players_club_change", club)
    client.post(address, {"name": "Mine", "time_zone": "UTC"})
    promotion = {"action": "role", "player": director.pk, "role": "owner"}
    assert "Only the club's owners" in text_of(client.post(address, promotion))
    assert (Club.objects.get().name, director.memberships.get().role) == ("Elm Street", "director")


def test_a_members_contact_details_are_changed_and_found():
    event = Event("swiss", 1, start=False)
    member, client = Membership.objects.get(player__name="A 1"), signed_in(event.organizer)
    press(client.get(url("players_membership_change", member)), "Save", email="a@example.org")
    found = client.get(url("players_membership_changelist"), {"q": "example.org"})
    assert list(found.context["cl"].result_list) == [member]
    assert Player.objects.get(name="A 1").email == ""


def test_the_sites_owner_founds_a_club_for_someone(root):
    ann, page = make_player("ann"), signed_in(root).get(url("players_club_add"))
    press(page, "Save", name="Elm Street", username="ann")
    assert organizes(ann, Club.objects.get().pk)
    assert "already a club" in error_by(press(page, "Save", name="elm street"), "name")


def test_the_sites_owner_sets_a_password_and_deactivates(root):
    ann = make_organizer()
    session, page = signed_in(ann), signed_in(root).get(url("players_player_change", ann))
    assert "too short" in error_by(press(page, "Save", password="x"), "password")
    press(page, "Save", password="another good one")
    ann.refresh_from_db()
    assert ann.check_password("another good one")
    assert session.get(url("index")).status_code == 302

    session = signed_in(ann)
    press(page, "Save", is_active=False)
    assert session.get(url("index")).status_code == 302


def test_the_sites_owner_cannot_lock_themselves_out(root):
    page = signed_in(root).get(url("players_player_change", root))
    assert "your own account" in error_by(press(page, "Save", is_active=False), "is_active")


def test_what_an_operator_makes_goes_to_their_own_club_unless_they_choose(root):
    make_organizer("Ash Lane")
    own = make_organizer("Elm Street").club
    add_organizer(club=own, player=root)
    press(signed_in(root).get(url("events_tournament_add")), "Create", name="Spring Open")
    press(signed_in(root).get(url("events_houserules_add")), "Save the rule set", name="Friday")
    assert Tournament.objects.get().club == HouseRules.objects.get().club == own


def test_an_empty_list_says_what_to_do_next():
    client, address = signed_in(make_organizer()), url("events_houserules_changelist")
    assert "No rule sets yet Save your house rules" in text_of(client.get(address))
    assert "Nothing fits that search. Show all rule sets" in text_of(
        client.get(address, {"q": "x"})
    )
