from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import make_organizer, make_player
from tournaments.players.clubs import add_organizer
from tournaments.players.models import Player, Role, Sanction
from tournaments.players.sanctions import impose_sanction, lift_sanction, require_good_standing

pytestmark = pytest.mark.django_db


def impose(by, player, kind="ban", hours=None, reason="Cheating", **where):
    club = where["club"] if where else by.club
    return impose_sanction(club=club, player=player, kind=kind, reason=reason, hours=hours, by=by)


def test_a_suspension_says_why_and_until_when_and_ends_by_itself():
    staff, player = make_organizer("Aces"), make_player()
    staff.club.time_zone = "America/New_York"
    staff.club.save()
    with time_machine.travel(datetime(2027, 1, 5, 17, tzinfo=UTC), tick=False) as clock:
        impose(staff, player, "suspend", 24)
        with pytest.raises(Forbidden) as refusal:
            require_good_standing(player, staff.club)
        clock.shift(timedelta(hours=24))
        require_good_standing(player, staff.club)
    assert refusal.value.detail == (
        "You are suspended from Aces until 6 Jan 2027, 12:00 EST. The reason: Cheating"
    )


def test_a_ban_holds_in_its_club_alone_until_it_is_lifted():
    staff, player = make_organizer(), make_player()
    ban = impose(staff, player)
    impose(staff, player, "mute")
    require_good_standing(player, make_organizer().club)
    with pytest.raises(Forbidden, match="banned"):
        require_good_standing(player, staff.club)
    lift_sanction(sanction=ban, by=staff)
    require_good_standing(player, staff.club)
    with pytest.raises(Conflict):
        lift_sanction(sanction=ban, by=staff)


def test_only_the_sites_owner_rules_on_an_organizer_or_for_the_whole_site():
    staff, director = make_organizer(), make_player()
    owner = Player.objects.create_superuser("root", "a good secret", name="Root")
    add_organizer(club=staff.club, player=director, role=Role.DIRECTOR)
    for by, player, club in [
        (staff, director, staff.club),
        (director, staff, staff.club),
        (staff, owner, staff.club),
        (staff, make_player(), None),
        (make_organizer(), make_player(), staff.club),
    ]:
        with pytest.raises(Forbidden):
            impose(by, player, club=club)
    with pytest.raises(Forbidden):
        lift_sanction(sanction=impose(owner, director, club=staff.club), by=director)
    impose(owner, player := make_player(), club=None)
    with pytest.raises(Forbidden, match="banned from this site"):
        require_good_standing(player, staff.club)


@pytest.mark.parametrize(
    ("kind", "hours", "reason"),
    [("suspend", None, "x"), ("ban", 1, "x"), ("mute", 10**12, "x"), ("mute", 1, " \0 ")],
)
def test_a_sanction_needs_a_reason_and_a_length_that_fits_its_kind(kind, hours, reason):
    with pytest.raises(Invalid):
        impose(make_organizer(), make_player(), kind, hours, reason)
    assert not Sanction.objects.exists()
