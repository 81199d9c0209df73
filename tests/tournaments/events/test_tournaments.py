import pytest
from django.contrib.auth.models import AnonymousUser

from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import GROUPS_THEN_PLAYOFF, Event, make_organizer, make_player
from tournaments.events.entries import Team, remove_entry, rename_entry
from tournaments.events.models import Tournament
from tournaments.events.people import Who
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import delete_tournament, update_tournament
from tournaments.matches.field import enter_teams

pytestmark = pytest.mark.django_db


def update(event, **changes):
    return update_tournament(tournament=event.tournament, by=event.organizer, **changes)


def enter(event, *players, **team):
    return enter_teams(
        tournament=event.tournament, teams=[Team(players, **team)], by=event.organizer
    )


def test_a_slug_is_made_from_the_name_and_kept_apart_from_others():
    slugs = [Event("swiss", name="Winter Open!", start=False).tournament.slug for _ in range(3)]
    assert slugs == ["winter-open", "winter-open-2", "winter-open-3"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"time_zone": "Mars/Olympus"}, "not a time zone"),
        ({"slug": "two words"}, "slug"),
        ({"name": " \n"}, "cannot be empty"),
        ({"status": "finished"}, "draft or open"),
        ({"rules": {"scoring": {"bags": 1}}}, "no option 'scoring.bags'"),
        ({"rules": {"preset": "solo"}}, "two sides at a table"),
    ],
)
def test_bad_settings_are_refused_and_nothing_is_saved(settings, cause):
    with pytest.raises(Invalid, match=cause):
        Event("round_robin", **settings)
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("visibility", "start", "listed", "opens"),
    [
        ("public", False, "o", "o"),
        ("public", True, "ops-", "ops-"),
        ("unlisted", True, "op", "ops-"),
        ("private", True, "op", "op"),
    ],
)
def test_who_sees_a_tournament(visibility, start, listed, opens):
    event = Event("swiss", visibility=visibility, start=start)
    visitors = {
        "o": event.organizer,
        "p": event.entry("A").players[0],
        "s": make_organizer(),
        "-": AnonymousUser(),
    }
    found = Tournament.objects
    assert "".join(key for key, who in visitors.items() if found.listed_for(who)) == listed
    assert "".join(key for key, who in visitors.items() if found.visible_to(who)) == opens


def test_after_the_start_only_the_ranking_and_later_stages_can_change():
    event = Event(GROUPS_THEN_PLAYOFF, 8)
    groups = GROUPS_THEN_PLAYOFF[0]
    with pytest.raises(Conflict, match="rules can no longer"):
        update(event, rules={"preset": "classic"})
    with pytest.raises(Conflict, match="its options cannot change"):
        update(event, stages=[StageSpec(**{**groups, "options": {}}), StageSpec("swiss")])
    changed = StageSpec(**{**groups, "advance": 1, "tiebreaks": ["lot"]})
    update(event, name="Renamed", stages=[changed, StageSpec("double_elimination")])
    assert event.play() == 14
    assert list(event.rows(1)[0]["tiebreaks"]) == ["lot"]


def test_dropping_the_stages_still_to_come_ends_a_tournament_whose_play_is_over():
    event = Event([{"format": "round_robin"}, {"format": "single_elimination"}], approve_cuts=True)
    event.play()
    update(event, stages=[StageSpec("round_robin")])
    assert (event.champion, event.tournament.status) == ("A", "finished")


def test_rules_for_single_players_are_refused_once_pairs_are_entered():
    with pytest.raises(Invalid, match="entries of 1"):
        update(Event("swiss", start=False), rules={"preset": "solo"})


def test_only_its_organizer_deletes_a_tournament_and_only_before_the_start():
    event, started = Event("swiss", start=False), Event("swiss")
    with pytest.raises(Forbidden):
        delete_tournament(tournament=event.tournament, by=started.organizer)
    with pytest.raises(Conflict):
        delete_tournament(tournament=started.tournament, by=started.organizer)
    delete_tournament(tournament=event.tournament, by=event.organizer)
    assert list(Tournament.objects.all()) == [started.tournament]


@pytest.mark.parametrize(
    ("players", "team", "cause"),
    [
        ([Who(name="X")], {}, "has 2 players"),
        ([Who(name="X"), Who(name="Y")], {"name": " first  "}, "already an entry called"),
        ([Who(name="X"), Who(name="Y")], {"seed": 1}, "Seed 1 already belongs to First"),
        ([Who(name="X"), Who(username="ADA")], {}, "already entered, in First"),
        ([Who(name="X"), Who(username="nobody")], {}, "Nobody has the username"),
        ([Who(name="X"), Who(bot="genius")], {}, "no bot “genius”"),
        ([Who(name="X"), Who(name="Y", email="y@")], {}, "contact details of Y"),
    ],
)
def test_a_bad_entry_is_refused_whole(players, team, cause):
    event = Event("swiss", 0, start=False)
    make_player("ada")
    enter(event, Who(username="ada"), Who(name="Ben"), name="First", seed=1)
    with pytest.raises(Invalid, match=cause):
        enter(event, *players, **team)
    assert event.organizer.club.created_players.count() == 1


def test_entries_are_renamed_at_any_time_and_removed_only_before_the_start():
    event = Event("swiss", 3, start=False)
    remove_entry(entry=event.entry("C"), by=event.organizer)
    event.start()
    rename_entry(entry=event.entry("A"), name="", by=event.organizer)
    assert event.order() == ["A 1 & A 2", "B"]
    with pytest.raises(Conflict, match="Withdraw"):
        remove_entry(entry=event.entry("B"), by=event.organizer)
