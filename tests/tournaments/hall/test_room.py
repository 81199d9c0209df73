import random

import pytest

from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.events import Event, make_organizer, scores, work
from tests.hall import HAND, Phone, set_count, set_table
from tournaments.hall import room
from tournaments.matches.arranging import move_to_table
from tournaments.matches.results import enter_result

pytestmark = pytest.mark.django_db


def in_a_room(stages, entries, tables, fixed=None):
    event = Event(stages, entries, start=False)
    set_count(event, tables)
    for name, number in (fixed or {}).items():
        set_table(event, number, fixed_for=name)
    event.start()
    return event


def seated(event):
    cards = event.cards(called=True)
    return {card.match.table.number: "".join(side.name for side in card.sides) for card in cards}


def line(event):
    return list(room.line_of(event.tournament).values_list("pk", flat=True))


def test_the_next_match_is_called_to_the_table_that_frees_up():
    event = in_a_room("single_elimination", 8, 2)
    assert seated(event) == {1: "AH", 2: "DE"}
    assert event.pairs(place_in_line=1) == ["B v G"]
    event.beat("D", "E")
    assert seated(event) == {1: "AH", 2: "BG"}
    event.beat("A", "H")
    assert seated(event) == {1: "CF", 2: "BG"}
    assert event.pairs(place_in_line=1) == ["A v D"]


@pytest.mark.parametrize(
    ("stage", "entries", "tables", "fixed"),
    [
        ("round_robin", 5, 1, {"C": 1}),
        ({"format": "round_robin", "options": {"groups": 2}}, 8, 3, {}),
        ("single_elimination", 7, 2, {"G": 1, "A": 2}),
        ("double_elimination", 6, 2, {"B": 2}),
        ({"format": "swiss", "options": {"rounds": 2}}, 9, 2, {"I": 1}),
        ({"format": "open_play", "options": {"max_games": 2}}, 8, 2, {"H": 2}),
        ({"format": "rotating_partners", "options": {"rounds": 2}}, 8, 1, {}),
    ],
)
def test_a_small_room_plays_any_format_to_its_end_in_turn(stage, entries, tables, fixed):
    event, rng = in_a_room(stage, entries, tables, fixed), random.Random(1)
    homes = {event.entry(name).pk: number for name, number in fixed.items()}
    while cards := event.cards(called=True):
        for card in cards:
            own = [homes[e] for side in card.sides for e in side.entries if e in homes]
            assert card.match.table.number in (own or range(1, tables + 1))
        waiting = line(event)
        assert not waiting or fixed or len(cards) == tables
        claim = scores(rng.sample([500, 300], 2))
        enter_result(match=rng.choice(cards).match, claim=claim, by=event.organizer)
        work()
        still = [match for match in waiting if match in line(event)]
        assert still == waiting[len(waiting) - len(still) :] == line(event)[: len(still)]
    assert event.tournament.status == "finished"


def test_open_play_pairs_only_as_many_as_there_are_tables():
    event = in_a_room("open_play", 8, 2)
    assert len(event.cards()) == 2
    set_count(event, 3)
    work()
    assert len(event.cards()) == len(seated(event)) == 3


def test_a_room_with_enough_tables_plans_every_round_around_one_out_of_use():
    event = Event("round_robin", 4, start=False)
    set_count(event, 3)
    set_table(event, 1, in_use=False)
    event.start()
    assert [card.match.table.number for card in event.cards()] == [2, 3] * 3


def test_a_match_leaves_a_table_taken_out_of_use_unless_it_has_begun():
    event = in_a_room("single_elimination", 8, 3)
    Phone(event.match("D", "E"), side=0).write(HAND)
    set_table(event, 1, in_use=False)
    set_table(event, 2, in_use=False)
    assert seated(event) == {2: "DE", 3: "BG"}
    assert event.pairs(place_in_line=1) == ["A v H"]
    event.beat("D", "E")
    assert seated(event) == {3: "BG"}
    set_table(event, 1)
    assert seated(event) == {1: "AH", 3: "BG"}


def test_a_fixed_table_given_in_mid_event_is_used_at_once_and_kept_free():
    event = in_a_room("single_elimination", 8, 2)
    set_table(event, 2, fixed_for="A")
    assert seated(event) == {1: "DE", 2: "AH"}
    event.beat("A", "H")
    assert seated(event) == {1: "DE"}
    event.beat("D", "E")
    assert seated(event) == {1: "BG", 2: "AD"}


def test_the_desk_can_seat_a_match_out_of_turn_but_only_at_a_table_in_use():
    event = in_a_room("single_elimination", 8, 3)
    set_table(event, 3, in_use=False)
    match, by = event.match("C", "F"), event.organizer
    with pytest.raises(Conflict, match="Table 3 is out of use"):
        move_to_table(match=match, number=3, by=by)
    with pytest.raises(Invalid, match="from 1 to 3"):
        move_to_table(match=match, number=4, by=by)
    move_to_table(match=match, number=2, by=by)
    assert seated(event) == {1: "AH", 2: "CF"}
    assert event.pairs(place_in_line__isnull=False) == ["D v E", "B v G"]


def test_a_room_that_cannot_work_is_refused_and_left_as_it_was():
    event = in_a_room("single_elimination", 4, 2)
    assert str(set_table(event, 2, name=" By the  window", fixed_for="B")) == "By the window"
    with pytest.raises(Invalid, match="already called"):
        set_table(event, 1, name="by the WINDOW")
    with pytest.raises(Conflict, match="while it is kept for B"):
        set_count(event, 1)
    with pytest.raises(Invalid, match="from 1 to 2048"):
        set_count(event, 0)
    with pytest.raises(Forbidden):
        room.set_table_count(tournament=event.tournament, table_count=9, by=make_organizer())
    set_table(event, 2, in_use=False)
    with pytest.raises(Conflict, match="At least one table"):
        set_table(event, 1, in_use=False)
    assert seated(event) == {1: "AD"}
