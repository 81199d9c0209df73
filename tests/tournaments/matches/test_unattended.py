from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.refusals import Conflict, Invalid
from tests.events import work
from tests.registering import OpenEvent, person
from tournaments.events.check_in import check_in
from tournaments.events.plans import StageSpec
from tournaments.formats import READY_PLANS
from tournaments.matches.tasks import owed_starts
from tournaments.matches.undoing import undo_round
from tournaments.players.sanctions import impose_sanction

pytestmark = pytest.mark.django_db
KNOCK_OUT = {"format": "single_elimination"}


@pytest.fixture
def strike(time_machine):
    """These people check in, the start time comes, and the start alone is run."""

    def strike(event, *present):
        time_machine.move_to(event.tournament.starts_at - timedelta(minutes=1))
        for name in present:
            check_in(tournament=event.tournament, by=person(name))
        assert not owed_starts()
        time_machine.shift(timedelta(minutes=1))
        [task] = owed_starts()
        task.apply(throw=True)
        task.apply(throw=True)
        assert not owed_starts()
        return event.tournament

    return strike


def test_the_start_drops_the_absent_moves_the_wait_list_up_pairs_and_fills(strike):
    event = OpenEvent(auto_start=True, check_in_minutes=15, max_entries=6, fill_to=6)
    event.teams(*"ABC")
    event.invite("jilted")
    for name in ("x", "y", "asleep", "away"):
        event.alone(name)
    event.teams("D", "E")
    assert event.having("waitlisted") == ["D", "E"]
    tournament = strike(event, "a1", "b2", "jilted", "x", "y", "e1")
    drawn = [starter.entry for starter in tournament.stages.get().starters.all()]
    people = sorted(sorted(p.name for p in entry.players if not p.is_bot) for entry in drawn)
    assert people == [[], ["A1", "A2"], ["B1", "B2"], ["E1", "E2"], ["Jilted", "X"], ["Y"]]
    assert event.having("absent") == ["C", "D"]
    assert not tournament.history.filter(summary__startswith="Began").get().actor


def test_with_no_bots_the_odd_players_place_goes_to_a_waiting_team(strike):
    event = OpenEvent(auto_start=True, max_entries=2)
    event.teams("A")
    event.alone("odd")
    event.teams("B")
    assert strike(event).status == "running"
    assert event.having("active") == ["A", "B"]
    assert "No partner was left for Odd." in event.history()


@pytest.mark.parametrize(
    ("settings", "teams", "reason"),
    [
        ({}, "A", "1 of the 2 needed"),
        ({"fill_to": 8}, "", "0 of the 1 needed"),
        ({"fill_to": 8, "min_entries": 3}, "AB", "2 of the 3 needed"),
    ],
)
def test_too_few_cancels_it_with_the_reason(strike, settings, teams, reason):
    event = OpenEvent(auto_start=True, **settings)
    event.teams(*teams)
    tournament = strike(event)
    assert (tournament.status, tournament.entries.count()) == ("cancelled", len(teams))
    assert reason in tournament.cancel_reason
    assert reason in event.history()


def test_three_players_cannot_rotate_so_it_is_cancelled(strike):
    tournament = strike(OpenEvent("rotating_partners", 3, auto_start=True))
    assert tournament.status == "cancelled"
    assert "at least 4 players" in tournament.cancel_reason


@pytest.mark.parametrize(
    ("stages", "fitted"),
    [
        ([{"format": "swiss", "options": {"rounds": 9}}], [("swiss", {"rounds": 3}, None)]),
        (
            [{"format": "round_robin", "options": {"groups": 4}, "advance": 5}, KNOCK_OUT],
            [("round_robin", {"groups": 1}, 3), ("single_elimination", {}, None)],
        ),
        (
            [{"format": "swiss", "advance": 8}, {"format": "duplicate"}],
            [("swiss", {}, None)],
        ),
        ([{"format": "duplicate"}], [("round_robin", {}, None)]),
    ],
)
def test_a_plan_too_big_for_three_is_changed_as_little_as_will_do(strike, stages, fitted):
    event = OpenEvent(stages, 3, auto_start=True)
    assert [(s.format, s.options, s.advance) for s in strike(event).stages.all()] == fitted
    assert "Fitted the plan to 3 entries" in event.history()


@pytest.mark.parametrize("plan", READY_PLANS)
def test_every_ready_plan_starts_with_far_fewer_than_expected(strike, plan):
    event = OpenEvent(READY_PLANS[plan].stages(24), 5, auto_start=True)
    assert strike(event).status == "running"


def test_a_ban_after_registering_keeps_the_team_out(strike):
    event = OpenEvent(auto_start=True)
    event.teams(*"ABC")
    club, by = event.organizer.club, event.organizer
    impose_sanction(club=club, player=person("b2"), kind="ban", reason="Why", hours=None, by=by)
    strike(event)
    assert event.having("active") == ["A", "C"]


def test_the_sweep_finds_the_start_and_an_undo_does_not_start_it_again(time_machine):
    event = OpenEvent(entries=2, venue="in_person", auto_start=True)
    time_machine.move_to(event.tournament.starts_at)
    with pytest.raises(Conflict, match="Registration closed"):
        event.alone("late")
    work()
    undo_round(tournament=event.tournament, by=event.organizer)
    work()
    assert event.tournament.status == "open"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stages": [StageSpec("manual")]}, "paired by hand"),
        ({"starts_at": None}, "needs a start time"),
        ({"starts_at": timezone.now() - timedelta(days=1)}, "has not passed"),
        ({"venue": "in_person", "fill_to": 4}, "only online"),
        ({"max_entries": 4, "fill_to": 8}, "more than the cap"),
        ({"fill_level": "genius"}, "Choose a bot"),
        ({"stages": [StageSpec("open_play")], "fill_to": 4}, "Most matches each"),
    ],
)
def test_what_would_fail_at_the_start_is_refused_at_set_up(change, cause):
    event = OpenEvent(auto_start=True)
    with pytest.raises(Invalid, match=cause):
        event.change(**change)
