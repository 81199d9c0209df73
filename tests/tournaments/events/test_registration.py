from datetime import timedelta

import pytest

from gameplay.refusals import Conflict, Forbidden, Invalid, NotFound
from tests.registering import OpenEvent, person
from tournaments.events.check_in import check_in, drop_absent, mark_party, party_of
from tournaments.events.entries import remove_entry, rename_entry
from tournaments.events.fitting import active_entries
from tournaments.events.people import Who
from tournaments.events.registration import Partner, change_partner, leave, register, rename_team
from tournaments.matches.field import add_walk_in
from tournaments.matches.withdrawals import reinstate, withdraw
from tournaments.notices.models import Notice
from tournaments.players.accounts import create_guest
from tournaments.players.models import Player
from tournaments.players.sanctions import impose_sanction

pytestmark = pytest.mark.django_db


def leaves(event, *names):
    for name in names:
        leave(tournament=event.tournament, by=person(name))


def arrive(event, *names):
    for name in names:
        mark_party(
            tournament=event.tournament, player=person(name), checked_in=True, by=event.organizer
        )


def test_an_accepted_invitation_makes_a_team_and_each_acceptance_of_the_rules_is_kept():
    event = OpenEvent()
    entry = event.accept(event.invite("ann", "Aces"), "bo")
    rename_entry(entry=entry, name="Kings", by=event.organizer)
    assert [player.name for player in event.entry("Kings").players] == ["Ann", "Bo"]
    assert all(place.rules_accepted_at for place in event.entry("Kings").places.all())
    assert not event.tournament.waiting.exists()


def test_players_are_told_of_a_partner_and_of_a_place():
    event = OpenEvent(max_entries=2)
    event.accept(event.invite("ann"), "bo")
    event.invite("cy")
    event.accept(event.invite("di"), "ed")
    leaves(event, "bo", "cy")

    def told(name):
        subjects = Notice.objects.filter(player=person(name)).order_by("pk")
        return [notice.subject.removesuffix(f" in {event.tournament.name}") for notice in subjects]

    assert told("ann") == ["Bo is your partner", "Bo has left your team"]
    assert told("di") == ["Ed is your partner", "You have a place"]
    assert (told("ed"), told("bo")) == (["You have a place"], [])


def test_an_invitation_works_once_and_not_for_its_sender():
    event = OpenEvent()
    token = event.invite("ann")
    with pytest.raises(Conflict, match="your own invitation"):
        event.accept(token, "ann")
    event.accept(token, "bo")
    with pytest.raises(NotFound, match="has been used"):
        event.accept(token, "cy")


def test_nobody_registers_twice_or_without_accepting_the_rules():
    event = OpenEvent()
    event.teams("A")
    with pytest.raises(Conflict, match="already registered"):
        event.alone("a1")
    with pytest.raises(Conflict, match="Leave that team first"):
        event.accept(event.invite("cy"), "a2")
    with pytest.raises(Invalid, match="Accept the rules"):
        register(tournament=event.tournament, who=person("di"), accept_rules=False)


@pytest.mark.parametrize(
    "settings", [{"visibility": "private"}, {"status": "draft"}, {"takes_registration": False}]
)
def test_registration_is_refused_unless_it_is_open_to_the_public(settings):
    with pytest.raises(Conflict) as refused:
        OpenEvent(**settings).alone("ann")
    assert refused.value.code == "registration_closed"


def test_a_banned_player_can_neither_register_nor_accept_an_invitation():
    event = OpenEvent()
    club, by = event.organizer.club, event.organizer
    impose_sanction(club=club, player=person("bo"), kind="ban", reason="Why", hours=None, by=by)
    with pytest.raises(Forbidden, match="banned"):
        event.alone("bo")
    with pytest.raises(Forbidden, match="banned"):
        event.accept(event.invite("ann"), "bo")


def test_a_guest_is_never_taken_for_the_member_of_that_name():
    event = OpenEvent(venue="in_person", entries=1)
    who = Who(name="A 1", email="a@example.com")
    guest = register(tournament=event.tournament, who=who, accept_rules=True).player
    assert guest not in event.entry("A").players
    assert guest.link.token
    assert (guest.email, guest.memberships.get().email) == ("", "a@example.com")


def test_online_play_needs_an_account():
    event = OpenEvent()
    for who in (Who(name="Ann"), create_guest(name="Guest")):
        with pytest.raises(Forbidden, match="Sign in"):
            register(tournament=event.tournament, who=who, accept_rules=True)


def test_a_refused_guest_leaves_no_player_behind():
    event = OpenEvent(venue="in_person")
    with pytest.raises(Invalid, match="partner's name"):
        register(
            tournament=event.tournament, who=Who("Ann"), accept_rules=True, partner=Partner.NAMED
        )
    assert not Player.objects.filter(name="Ann").exists()


def test_single_players_are_entries_at_once_and_namesakes_are_numbered():
    event = OpenEvent("rotating_partners", venue="in_person")
    for _ in range(2):
        register(tournament=event.tournament, who=Who("Ann Lee"), accept_rules=True)
    assert event.having("active") == ["Ann Lee", "Ann Lee (2)"]


def test_the_wait_list_moves_up_in_order_whatever_frees_a_place():
    event = OpenEvent(max_entries=2)
    event.teams(*"ABFEDCG")
    assert event.having("active") == ["A", "B"]
    leaves(event, "a1", "a2")
    assert event.having("active") == ["B", "F"]
    remove_entry(entry=event.entry("B"), by=event.organizer)
    assert event.having("active") == ["E", "F"]
    withdraw(entry=event.entry("F"), by=event.organizer)
    assert event.having("active") == ["D", "E"]
    event.change(max_entries=3)
    assert (event.having("active"), event.having("waitlisted")) == (["C", "D", "E"], ["G"])


def test_an_invitation_keeps_a_whole_place_and_two_lone_players_share_one():
    event = OpenEvent(max_entries=2)
    token = event.invite("ann")
    assert [event.alone(name).status for name in ("cy", "di", "ed")] == [
        *("active", "active", "waitlisted")
    ]
    assert event.accept(token, "bo").status == "active"


def test_asking_to_be_paired_frees_half_a_place_which_cannot_be_taken_back_when_full():
    event = OpenEvent(max_entries=2)
    event.teams("A")
    token = event.invite("bo")
    event.alone("cy")
    change_partner(tournament=event.tournament, partner=Partner.ANYONE, by=person("bo"))
    assert party_of(event.tournament, person("cy")).status == "active"
    with pytest.raises(NotFound):
        event.accept(token, "di")
    with pytest.raises(Conflict, match="no room for a partner"):
        change_partner(tournament=event.tournament, partner=Partner.INVITE, by=person("bo"))
    assert party_of(event.tournament, person("bo")).status == "active"


def test_a_partner_who_stays_keeps_the_place_and_the_name():
    event = OpenEvent(max_entries=2)
    event.teams(*"ABC")
    leaves(event, "a1")
    event.accept(party_of(event.tournament, person("a2")).invitation, "new")
    assert (event.having("active"), event.having("waitlisted")) == (["A", "B"], ["C"])


def test_a_partner_who_was_only_named_leaves_too():
    event = OpenEvent(venue="in_person")
    event.alone("ann", partner=Partner.NAMED, partner_name="Bo")
    assert event.having("active") == ["Ann & Bo"]
    leaves(event, "ann")
    assert not event.tournament.entries.exists()
    assert not event.tournament.waiting.exists()


def test_a_disqualified_team_cannot_leave_to_register_afresh():
    event = OpenEvent()
    withdraw(entry=event.teams("A")[0], disqualified=True, by=event.organizer)
    with pytest.raises(Conflict, match="taken A out"):
        leaves(event, "a1")


def test_players_rename_their_team_but_not_to_a_name_that_is_spoken_for():
    event = OpenEvent()
    event.teams("A")
    event.invite("bo", "Bees")
    with pytest.raises(Invalid, match="already a team"):
        rename_team(tournament=event.tournament, name="BEES", by=person("a2"))
    assert rename_team(tournament=event.tournament, name="", by=person("a2")).name == "A1 & A2"


def test_players_check_in_only_within_the_window(time_machine):
    event = OpenEvent(check_in_minutes=30)
    event.teams("A")
    time_machine.move_to(event.tournament.starts_at - timedelta(minutes=31))
    with pytest.raises(Conflict, match="not opened yet"):
        check_in(tournament=event.tournament, by=person("a2"))
    time_machine.shift(timedelta(minutes=2))
    assert active_entries(event.tournament) == 0
    assert check_in(tournament=event.tournament, by=person("a2")).checked_in_at
    assert event.alone("late").checked_in_at
    assert active_entries(event.tournament) == 1


def test_a_start_by_hand_draws_neither_the_wait_list_nor_the_absent():
    event = OpenEvent("round_robin", venue="in_person", max_entries=3, check_in_minutes=30)
    event.teams(*"ABCDEF")
    arrive(event, "a1", "c2", "e1", "f1")
    event.start()
    assert sorted(event.order()) == ["A", "C", "E"]
    assert (event.having("absent"), event.having("waitlisted")) == (["B", "D"], ["F"])
    with pytest.raises(Conflict, match="Only the organizer"):
        leaves(event, "a1")


def test_a_start_that_is_refused_drops_nobody():
    event = OpenEvent(check_in_minutes=30)
    event.teams(*"AB")
    with pytest.raises(Conflict, match="checked in count"):
        event.start()
    assert event.having("active") == ["A", "B"]


def test_a_dropped_team_that_turns_up_is_back_if_there_is_room_and_first_in_line_if_not():
    event = OpenEvent(venue="in_person", max_entries=3)
    event.teams(*"ABCD")
    arrive(event, "c1", "d1")
    assert [p.name for p in drop_absent(tournament=event.tournament, by=event.organizer)] == [*"AB"]
    arrive(event, "b1", "a1")
    assert (event.having("active"), event.having("waitlisted")) == (["B", "C", "D"], ["A"])
    event.start()
    reinstate(entry=event.entry("A"), by=event.organizer)
    assert "A" in event.order()


def test_a_walk_in_is_checked_in_and_goes_past_the_cap():
    event = OpenEvent(venue="in_person", entries=2, max_entries=2)
    given = {"tournament": event.tournament, "by": event.organizer}
    team = add_walk_in(people=[Who("Ann"), Who("Bo")], paid=True, **given)
    assert (team.status, team.paid, bool(team.checked_in_at)) == ("active", True, True)
    with pytest.raises(Invalid, match="Ann is already registered"):
        add_walk_in(people=[Who("ann")], **given)
