import pytest
from django.db.models import ManyToOneRel

from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import Event, make_organizer
from tests.registering import OpenEvent, person
from tournaments.events.check_in import party_of
from tournaments.events.entries import Team
from tournaments.events.merging import likely_duplicates, merge_players
from tournaments.events.people import Who
from tournaments.matches.field import add_walk_in, enter_teams
from tournaments.players.links import link_for, player_of_link
from tournaments.players.models import Membership, Player
from tournaments.players.tokens import authenticate_token, create_token

pytestmark = pytest.mark.django_db


def merge(event, keep, duplicate):
    merge_players(club=event.organizer.club, keep=keep, duplicate=duplicate, by=event.organizer)


def enter(event, *names):
    team = Team([Who(name) for name in names])
    return enter_teams(tournament=event.tournament, teams=[team], by=event.organizer)[0].players


def test_last_months_results_go_to_the_player_who_is_kept():
    past = Event("single_elimination", 2)
    past.beat("A", "B")
    tonight = OpenEvent(organizer=past.organizer)
    tonight.alone("ann")
    duplicate = past.entry("A").players[0]
    merge(tonight, person("ann"), duplicate)
    assert past.rows()[0]["entry"]["players"] == ["Ann", "A 2"]
    assert person("ann").appearances.count() == 1
    assert not Player.objects.filter(pk=duplicate.pk).exists()
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            assert not relation.field.model._base_manager.filter(**{relation.field.name: duplicate})


def test_the_duplicates_link_and_tokens_never_open_the_other_account():
    event = OpenEvent()
    event.alone("ann")
    duplicate, _bo = enter(event, "Anne", "Bo")
    link = link_for(duplicate).token
    key = create_token(player=duplicate, name="phone", can_write=True)
    merge(event, person("ann"), duplicate)
    assert (player_of_link(link), authenticate_token(key)) == (None, None)
    assert event.having("active") == ["Ann & Bo"]
    assert not event.tournament.waiting.exists()


def test_a_walk_in_who_had_registered_keeps_the_team_and_is_checked_in_and_paid():
    event = OpenEvent(venue="in_person")
    zoe, _bo = enter(event, "Zoë King", "Bo")
    again = add_walk_in(
        tournament=event.tournament,
        people=[Who("zoe king", phone="555 0100")],
        paid=True,
        by=event.organizer,
    ).player
    assert likely_duplicates(event.tournament) == [(zoe, again)]
    merge(event, zoe, again)
    entry = event.entry("Zoë King & Bo")
    assert (entry.paid, bool(entry.checked_in_at)) == (True, True)
    assert zoe.memberships.get().phone == "555 0100"


def test_of_two_teams_with_the_same_person_one_breaks_up():
    event = OpenEvent()
    (ann, _bo), (again, cy) = enter(event, "Ann", "Bo"), enter(event, "Annie", "Cy")
    merge(event, ann, again)
    assert event.having("active") == ["Ann & Bo"]
    assert party_of(event.tournament, cy).name == "Cy"


def test_two_who_were_both_drawn_are_not_merged_and_nothing_changes():
    event = Event("single_elimination", 4)
    event.beat("A", "D")
    a, b, d = (event.entry(name).players[0] for name in "ABD")
    with pytest.raises(Conflict, match="Both were drawn"):
        merge(event, a, b)
    with pytest.raises(Conflict, match="same table"):
        merge(event, a, d)
    assert b.memberships.exists()
    assert event.entry("B").players[0] == b


def test_only_the_clubs_own_unclaimed_player_is_merged_away():
    event, other = OpenEvent(), Event("round_robin", 2, start=False)
    event.alone("ann")
    bo, cy = enter(event, "Bo", "Cy")
    for duplicate in (person("ann"), other.entry("A").players[0]):
        with pytest.raises(Forbidden, match="cannot be merged away"):
            merge(event, bo, duplicate)
    with pytest.raises(Invalid, match="not a member"):
        merge(event, person("stranger"), bo)
    with pytest.raises(Invalid, match="two different"):
        merge(event, bo, bo)
    with pytest.raises(Forbidden, match="owners and directors"):
        merge_players(club=event.organizer.club, keep=bo, duplicate=cy, by=make_organizer())
    Membership.objects.create(club=other.organizer.club, player=cy)
    with pytest.raises(Conflict, match="another club"):
        merge(event, bo, cy)
