from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from gameplay.refusals import Conflict, Forbidden, NotFound
from tests.api.clients import Caller
from tests.events import make_organizer, make_player
from tests.tournaments.desk.setup_pages import press, signed_in, text_of, url
from tournaments.players.accounts import create_guest
from tournaments.players.clubs import add_organizer
from tournaments.players.links import link_for, player_of_link
from tournaments.players.models import Club, Invitation, Player
from tournaments.players.roles import Role
from tournaments.players.staff import accept_invitation, invite, revoke_invitation, set_role

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner():
    return make_organizer("Elm Street")


@pytest.fixture
def invitation(owner):
    return invite(club=owner.club, role=Role.SCOREKEEPER, by=owner)


def page_of(invitation):
    return reverse("staff-invitation", args=[invitation.token])


def roles(player):
    return list(player.memberships.values_list("role", flat=True))


def test_a_newcomer_signs_up_from_the_link_and_accepts(invitation):
    client, address = Client(), page_of(invitation)
    assert f"{reverse('account_signup')}?next={address}" in client.get(address).text
    signup = client.get(reverse("account_signup"), {"next": address})
    page = press(signup, "Create my", name="Kim", username="kim", password1="a good secret")
    kim = Player.objects.get(username="kim")
    assert roles(kim) == []
    assert "Welcome to the staff of Elm Street" in text_of(press(page, "Accept as Kim"))
    assert roles(kim) == ["scorekeeper"]
    assert signed_in(make_player()).post(address).status_code == 404


def test_a_player_with_only_a_link_chooses_a_password_to_accept(invitation):
    guest = create_guest(name="Gus")
    token = link_for(guest).token
    with pytest.raises(Forbidden, match="password"):
        accept_invitation(token=invitation.token, by=guest)
    page = signed_in(guest).get(page_of(invitation))
    done = press(page, "Accept", username="gus", password="a good secret")
    assert (done.request["PATH_INFO"], roles(guest)) == ("/admin/", ["scorekeeper"])
    assert player_of_link(token) is None


def test_an_invitation_expires(invitation):
    with time_machine.travel(timezone.now() + timedelta(days=7)), pytest.raises(NotFound):
        accept_invitation(token=invitation.token, by=make_player())


def test_a_revoked_invitation_is_dead(owner, invitation):
    revoke_invitation(invitation=invitation, by=owner)
    assert "no longer works" in text_of(Client().get(page_of(invitation)))


def test_an_invitation_never_lowers_a_role_and_is_not_spent_by_trying(owner, invitation):
    with pytest.raises(Conflict, match="already have"):
        accept_invitation(token=invitation.token, by=owner)
    assert (roles(owner), Invitation.objects.count()) == (["owner"], 1)


def test_an_owners_invitations_end_with_their_role(owner, invitation):
    second = make_player()
    add_organizer(club=owner.club, player=second)
    set_role(club=owner.club, player=owner, role=Role.MEMBER, by=second)
    with pytest.raises(NotFound):
        accept_invitation(token=invitation.token, by=owner)


def test_staff_are_invited_promoted_and_logged_through_the_api(owner):
    api, kim, club = Caller(owner), make_player("kim"), "clubs/elm-street/"
    api.refused(400, "post", f"{club}invitations/", {"role": "member"})
    made = api.ok("post", f"{club}invitations/", {"role": "scorekeeper", "note": "Kim"})
    assert api.all(f"{club}invitations/") == [made]
    joined = Caller(kim).ok("post", "me/roles/", {"token": made["token"]})
    assert joined["powers"] == ["keep_score", "see_events", "work_door"]
    api.ok("patch", f"{club}staff/{kim.pk}/", {"role": "director"})
    assert [each["role"] for each in api.all(f"{club}staff/")] == ["owner", "director"]
    assert [(line["by_id"], line["summary"]) for line in api.all(f"{club}log/")] == [
        (owner.pk, "Changed the role of kim from Scorekeeper to Director."),
        (kim.pk, f"kim became Scorekeeper, invited by {owner.name}."),
        (owner.pk, "Made an invitation for the role Scorekeeper."),
    ]


def test_anyone_founds_a_club_only_once_the_sites_owner_allows_it():
    root = Player.objects.create_superuser("root", "a good secret", name="Root")
    ann, ben = make_player(), make_player()
    assert "Found a club" not in signed_in(ann).get(reverse("account")).text
    Caller(ann).refused(403, "post", "me/clubs/", {"name": "Oak"})

    press(signed_in(root).get(url("site_settings")), "Save", anyone_may_found_clubs=True)
    assert "Found a club" in signed_in(ann).get(reverse("account")).text
    press(signed_in(ann).get(reverse("account-new-club")), "Found the club", name="Oak")
    Caller(ben).refused(400, "post", "me/clubs/", {"name": "OAK"})
    Caller(ben).refused(400, "post", "me/clubs/", {"name": "Ash", "time_zone": "Mars"})
    Caller(create_guest(name="Gus")).refused(403, "post", "me/clubs/", {"name": "Ash"})
    Caller(ben).ok("post", "me/clubs/", {"name": "Ash"})
    owners = Club.objects.values_list("slug", "memberships__player", "memberships__role")
    assert list(owners) == [("ash", ben.pk, "owner"), ("oak", ann.pk, "owner")]
    assert "Let anyone found" in text_of(signed_in(root).get(url("audit_log"), {"club": "*"}))
    assert signed_in(ann).get(url("audit_log"), {"club": "*"}).status_code == 404
