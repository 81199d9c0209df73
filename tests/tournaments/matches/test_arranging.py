import pytest

from gameplay.refusals import Conflict, Invalid
from tests.events import Event
from tournaments.matches import arranging

pytestmark = pytest.mark.django_db


def side(event, name, **filters):
    card = event.card(name, **filters)
    return card.match.sides.get(index=[each.name for each in card.sides].index(name))


def tables(event, **filters):
    return [card.match.table.number for card in event.cards(**filters)]


@pytest.mark.parametrize("stage", ["single_elimination", "double_elimination", "swiss"])
def test_sides_can_be_swapped_until_their_matches_begin(stage):
    event = Event(stage)
    arranging.swap_sides(first=side(event, "A"), second=side(event, "B"), by=event.organizer)
    assert event.pairs(called=True)[0].startswith("B v")
    first, second = side(event, "A"), side(event, "B")
    event.play(1)
    with pytest.raises(Conflict, match="begun"):
        arranging.swap_sides(first=first, second=second, by=event.organizer)
    event.play()
    assert event.champion == "A"


@pytest.mark.parametrize("stage", ["single_elimination", "round_robin"])
def test_moving_to_a_table_in_use_exchanges_the_two(stage):
    event = Event(stage)
    first = event.cards()[0].match
    arranging.move_to_table(match=first, number=2, by=event.organizer)
    assert tables(event, round__number=1, called=True) == [2, 1]
    arranging.move_to_table(match=first, number=9, by=event.organizer)
    assert tables(event, round__number=1, called=True) == [9, 1]


def test_a_table_chosen_for_a_match_that_is_still_waiting_is_kept():
    event = Event("single_elimination")
    arranging.move_to_table(match=event.cards()[-1].match, number=7, by=event.organizer)
    event.play(2)
    assert tables(event, called=True) == [7]


def test_a_rounds_rules_change_until_it_begins_and_must_suit_the_format():
    event = Event("single_elimination")
    first, final = event.tournament.stages.get().rounds.all()
    event.play(1)
    arranging.set_round_rules(round=final, rules={"ending": {"target": 250}}, by=event.organizer)
    final.refresh_from_db()
    assert final.rule_set.ending.target == 250
    with pytest.raises(Conflict, match="has begun"):
        arranging.set_round_rules(round=first, rules={}, by=event.organizer)
    with pytest.raises(Invalid, match="draw"):
        arranging.set_round_rules(
            round=final, rules={"ending": {"tie": "draw"}}, by=event.organizer
        )
    with pytest.raises(Invalid, match="same players"):
        arranging.set_round_rules(round=final, rules={"preset": "solo"}, by=event.organizer)
