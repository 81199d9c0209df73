"""One decision on top of another: what an undo, a cut or a change of plan must not leave behind."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from gameplay.refusals import Conflict
from tests.events import GROUPS_THEN_PLAYOFF, Event, scores, work
from tournaments.events.plans import StageSpec
from tournaments.events.tournaments import delete_tournament, update_tournament
from tournaments.matches import arranging, field, progress, results, rulings, undoing, withdrawals
from tournaments.matches.advancing import tournaments_behind
from tournaments.matches.models import MatchGame

pytestmark = pytest.mark.django_db

TOP_TWO = [{"format": "round_robin", "advance": 2}, {"format": "single_elimination"}]


def on_entry(service, event, name, **arguments):
    service(entry=event.entry(name), by=event.organizer, **arguments)
    work()


def on_event(service, event, **arguments):
    service(tournament=event.tournament, by=event.organizer, **arguments)
    work()


def cut_undone_after_a_qualifier_left():
    event = Event(GROUPS_THEN_PLAYOFF, 6)
    event.play(round__stage__number=1)
    on_entry(withdrawals.withdraw, event, "A")
    on_event(undoing.undo_round, event)
    return event


def qualifiers(event):
    on_event(progress.draw_next_round, event)
    return sorted(each.entry.name for each in event.tournament.stages.last().starters.all())


def test_a_cut_made_again_leaves_out_a_qualifier_who_has_gone_home():
    assert qualifiers(cut_undone_after_a_qualifier_left()) == ["B", "C", "D", "E"]


def test_such_a_qualifier_can_be_reinstated():
    event = cut_undone_after_a_qualifier_left()
    on_entry(withdrawals.reinstate, event, "A")
    assert qualifiers(event) == ["A", "B", "C", "D"]


def test_the_plan_can_change_after_a_draw_with_a_history_is_taken_back():
    event = Event("single_elimination")
    match = event.match("A", "D")
    results.enter_result(match=match, claim=scores([500, 300]), by=event.entry("A").players[0])
    results.withdraw_report(event.tournament, match, None)
    on_event(undoing.undo_round, event)
    with pytest.raises(Conflict, match="Cancel it instead"):
        on_event(delete_tournament, event)
    on_event(update_tournament, event, stages=[StageSpec("swiss")])
    on_entry(rulings.request_bye, event, "D", round_number=1, points=0)
    event.start()
    assert event.pairs() == ["A v B", "C", "D"]
    assert match.results.count() == 1


def test_a_stage_with_voided_results_is_not_removed():
    event = Event(TOP_TWO, 3)
    event.play()
    event.beat("C", "B", later=results.Later.VOID)
    on_event(undoing.undo_round, event)
    with pytest.raises(Conflict, match="not removed"):
        on_event(update_tournament, event, stages=[StageSpec("round_robin")])


def test_a_requested_bye_outlives_a_change_of_plan():
    event = Event("swiss", 5, start=False)
    on_entry(rulings.request_bye, event, "A", round_number=1, points=0.5)
    on_event(update_tournament, event, stages=[StageSpec("swiss", {"rounds": 4})])
    event.start()
    assert event.pairs()[-1] == "A"


def test_an_entry_resting_when_open_play_ends_is_paired_in_the_next_stage():
    event = Event([{"format": "open_play"}, {"format": "swiss"}])
    on_entry(field.set_resting, event, "A", resting=True)
    on_event(progress.close_open_play, event)
    event.play(round__stage__number=1)
    assert event.pairs(round__stage__number=2) == ["A v B", "C v D"]


def test_open_play_that_ended_by_its_cap_owes_nothing_when_its_time_is_up():
    event = Event([{"format": "open_play", "options": {"max_games": 1}}, {"format": "swiss"}])
    event.play(round__stage__number=1)
    with time_machine.travel(timezone.now() + timedelta(hours=3)):
        assert tournaments_behind() == set()


def test_two_entries_with_byes_wait_for_the_start_like_everyone_else():
    start = timezone.now() + timedelta(hours=1)
    event = Event("single_elimination", 5, venue="online", starts_at=start)
    assert event.match("B", "C").starts_at == start
    assert not MatchGame.objects.exists()


def test_a_match_whose_planned_table_is_still_held_can_take_another():
    event = Event("round_robin", 6)
    held, *others = event.cards(round__number=1)
    for card in others:
        event.beat(*(side.name for side in card.sides))
    [early] = event.cards(round__number=2, called=True)
    [planned] = event.cards(round__number=2, table=held.match.table)
    arranging.move_to_table(
        match=planned.match, number=early.match.table.number, by=event.organizer
    )
    assert event.cards(pk=planned.id)[0].match.table == early.match.table
    assert {card.id for card in event.cards(called=True)} == {held.id, early.id}
