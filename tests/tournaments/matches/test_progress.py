from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import GROUPS_THEN_PLAYOFF, Event, make_organizer, work
from tournaments.formats.model import Bye
from tournaments.matches import cancelling, field, progress, undoing
from tournaments.matches.models import Match

pytestmark = pytest.mark.django_db


def act(service, event, **arguments):
    service(tournament=event.tournament, by=event.organizer, **arguments)
    work()


def test_groups_then_a_play_off_name_a_champion():
    event = Event(GROUPS_THEN_PLAYOFF, 8)
    assert event.play(round__stage__number=1) == 12
    assert event.pairs(round__stage__number=2, round__number=1) == ["A v C", "B v D"]
    assert event.champion is None
    assert event.play() == 3
    assert (event.tournament.status, event.champion) == ("finished", "A")
    assert event.order()[:2] == ["A", "B"]


@pytest.mark.parametrize(
    ("stage", "entries", "played"),
    [
        ("round_robin", 5, 10),
        ("single_elimination", 5, 4),
        ({"format": "single_elimination", "options": {"third_place": True}, "best_of": 3}, 4, 4),
        ("double_elimination", 7, 12),
        ({"format": "swiss", "options": {"rounds": 3}}, 8, 12),
        ("rotating_partners", 8, 14),
    ],
)
def test_each_format_plays_to_its_end(stage, entries, played):
    event = Event(stage, entries)
    assert event.play() == played
    assert (event.tournament.status, event.champion) == ("finished", "A")


@pytest.mark.parametrize("preset", ["solo", "three", "six"])
@pytest.mark.parametrize(
    "stage", ["single_elimination", {"format": "swiss", "options": {"rounds": 2}}]
)
def test_tables_of_three_and_four_sides_play_to_the_end(preset, stage):
    event = Event(stage, 11, rules={"preset": preset})
    event.play()
    assert (event.tournament.status, event.order()[0]) == ("finished", "A")


def test_nobody_is_called_to_two_matches_and_no_table_holds_two():
    event = Event({"format": "round_robin", "options": {"groups": 2}}, 9)
    while called := event.cards(called=True):
        entries = [entry for card in called for side in card.sides for entry in side.entries]
        assert len(entries) == len(set(entries))
        assert len({card.match.table.number for card in called}) == len(called)
        event.play(1, pk=called[-1].id)
    assert event.tournament.status == "finished"


def test_an_entry_waiting_for_an_undecided_match_gets_no_bye():
    event = Event("single_elimination", 8)
    event.beat("A", "H")
    semi_final = event.card("A")
    assert (semi_final.match.status, semi_final.result) == ("waiting", None)
    assert [side.name for side in semi_final.sides] == ["A", "Winner of match 2"]


def test_a_swiss_bye_is_a_finished_match_with_one_side():
    event = Event({"format": "swiss", "options": {"rounds": 5}}, 5)
    event.play()
    byes = [card for card in event.cards() if card.is_bye]
    assert sorted(side.name for card in byes for side in card.sides) == list("ABCDE")
    assert {card.match.status for card in byes} == {"finished"}
    assert [row["points"] for row in event.rows()] == [5, 4, 3, 2, 1]


def test_a_start_needs_two_entries_and_a_plan_that_fits():
    with pytest.raises(Conflict, match="at least 2 entries"):
        Event("round_robin", 1)
    event = Event({"format": "swiss", "options": {"rounds": 6}}, 4, start=False)
    with pytest.raises(Invalid, match="at most 3 Swiss rounds"):
        event.start()
    assert (event.tournament.status, event.cards()) == ("draft", [])


def test_only_the_clubs_organizers_start_it_and_only_once():
    event = Event("round_robin", start=False)
    with pytest.raises(Forbidden):
        progress.start_tournament(tournament=event.tournament, by=make_organizer())
    event.start()
    with pytest.raises(Conflict, match="has started"):
        event.start()


def test_without_auto_advance_a_round_waits_and_is_drawn_once():
    event = Event({"format": "swiss", "options": {"rounds": 3}}, auto_advance=False)
    assert event.play() == 2
    act(progress.draw_next_round, event)
    with pytest.raises(Conflict, match="still to be played: 2"):
        act(progress.draw_next_round, event)
    assert len(event.cards()) == 4


def test_a_cut_waits_for_approval():
    event = Event(GROUPS_THEN_PLAYOFF, 6, approve_cuts=True)
    assert event.play() == 6
    assert event.cards(round__stage__number=2) == []
    act(progress.draw_next_round, event)
    assert event.play() == 3


def test_a_manual_stage_is_paired_by_hand_and_ends_after_its_rounds():
    event = Event({"format": "manual", "options": {"rounds": 1}}, 5)
    a, b, c, d, e = (event.entry(name).pk for name in "ABCDE")
    assert event.cards() == []
    with pytest.raises(Invalid, match="by hand"):
        act(progress.draw_next_round, event)
    act(progress.pair_round, event, matches=[[a, d], [b, c]], byes={e: Bye(0.5, True)})
    assert event.pairs() == ["A v D", "B v C", "E"]
    event.play()
    assert event.tournament.status == "finished"
    assert {row["entry"]["name"]: row["points"] for row in event.rows()}["E"] == 0.5


def test_open_play_seats_people_until_its_time_is_up():
    event = Event({"format": "open_play", "options": {"minutes": 60, "tables": 2}}, 6)
    assert len(event.cards(called=True)) == 2
    assert event.play(5) == 5
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        work()
        assert event.tournament.status == "running"
        assert event.play() <= 2
    assert event.tournament.status == "finished"


def test_a_resting_entry_is_not_seated_until_it_returns():
    event = Event({"format": "open_play", "options": {"tables": 1}}, 3)
    waiting = event.entry("C")
    field.set_resting(entry=waiting, resting=True, by=waiting.players[0])
    event.play(2)
    assert "C" not in " ".join(event.pairs())
    field.set_resting(entry=waiting, resting=False, by=waiting.players[0])
    event.play(2)
    assert "C" in " ".join(event.pairs())
    act(progress.close_open_play, event)
    event.play()
    assert event.tournament.status == "finished"


def test_undo_takes_back_a_round_with_no_result_and_it_stays_back():
    event = Event({"format": "swiss", "options": {"rounds": 3}})
    event.play(2)
    act(undoing.undo_round, event)
    assert [card.match.status for card in event.cards()] == ["finished", "finished"]
    with pytest.raises(Conflict, match="has a result"):
        act(undoing.undo_round, event)


def test_undoing_the_first_draw_reopens_the_tournament():
    event = Event("single_elimination", 5)
    act(undoing.undo_round, event)
    assert (event.tournament.status, event.cards(), event.rows()) == ("open", [], [])
    event.start()
    assert event.play() == 4


def test_undoing_a_cut_returns_to_the_stage_before():
    event = Event(GROUPS_THEN_PLAYOFF, 4)
    event.play(2)
    act(undoing.undo_round, event)
    assert event.cards(round__stage__number=2) == []
    act(progress.draw_next_round, event)
    assert event.play() == 3


def test_cancelling_keeps_results_and_voids_the_rest():
    event = Event("single_elimination")
    event.play(1)
    act(cancelling.cancel_tournament, event)
    assert [card.match.status for card in event.cards()] == ["finished", "void", "void"]
    assert not Match.objects.filter(called=True).exists()
    with pytest.raises(Conflict, match="cancelled"):
        event.beat("B", "C")


def test_later_rounds_can_have_their_own_rules():
    stage = {
        "format": "single_elimination",
        "rules": {"ending": {"target": 350}},
        "round_rules": [{"first": -2, "last": -1, "rules": {"ending": {"target": 500}}}],
    }
    event = Event(stage, 8, rules={"preset": "classic"})
    rules = [each.rule_set for each in event.tournament.stages.get().rounds.all()]
    assert [each.ending.target for each in rules] == [350, 500, 500]
    assert not any(each.bidding.blind_nil for each in rules)
