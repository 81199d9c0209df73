import re
from itertools import combinations

import pytest

from tests.events import GROUPS_THEN_PLAYOFF, Event
from tests.spades_site.pages.tournament_pages import (
    address,
    html_of,
    player_of,
    text_of,
    visitor,
    words,
)
from tournaments.formats.model import Plan
from tournaments.standings.pictures import planned_bracket, played_bracket
from tournaments.standings.pictures.bracket_layout import BOX_WIDTH

pytestmark = pytest.mark.django_db

KNOCK_OUTS = [
    Plan("single_elimination", {"third_place": True}),
    Plan("double_elimination"),
    Plan("single_elimination", table_sides=3, side_seats=1),
    Plan("single_elimination", {"k": 2}, table_sides=3, side_seats=1),
    Plan("single_elimination", table_sides=4, side_seats=1),
]


def boxes(picture):
    return [at.box for half in picture.halves for at in half.placements]


@pytest.mark.parametrize("plan", KNOCK_OUTS)
def test_every_seed_is_drawn_and_no_two_matches_overlap(plan):
    for entrants in range(2, 41):
        picture = planned_bracket(plan, entrants)
        names = {line.name for box in boxes(picture) for line in box.lines}
        assert {f"Seed {seed}" for seed in range(1, entrants + 1)} <= names
        for half in picture.halves:
            for a, b in combinations(half.placements, 2):
                apart = a.y + a.box.height < b.y or b.y + b.box.height < a.y
                assert apart or abs(a.x - b.x) > BOX_WIDTH


def test_a_line_joins_each_match_to_the_one_that_takes_its_winner():
    (half,) = planned_bracket(KNOCK_OUTS[0], 4).halves
    first, second, final, third = half.placements
    assert final.middle == (first.middle + second.middle) // 2
    assert (third.x, third.y > final.y) == (final.x, True)
    assert [re.sub(r"H\d+V", " to ", each.path) for each in half.connectors] == [
        f"M{semi.x + BOX_WIDTH} {semi.middle} to {final.middle}H{final.x}"
        for semi in (first, second)
    ]


def test_only_a_knock_out_has_a_planned_bracket():
    assert planned_bracket(Plan("swiss"), 8) is None
    assert planned_bracket(Plan("single_elimination"), 1) is None


def test_a_huge_planned_bracket_is_drawn_from_the_round_of_128():
    assert len(boxes(planned_bracket(Plan("single_elimination"), 2560))) == 127


def test_every_match_of_a_large_bracket_is_in_some_section():
    event = Event("single_elimination", 130)
    stage = event.tournament.stages.get()
    views = [played_bracket(stage, section=1), played_bracket(stage, section=2)]
    assert [len(boxes(view)) for view in views] == [127, 127]
    views.append(played_bracket(stage, first_round=8))
    assert len({box.match_id for view in views for box in boxes(view)}) == 255
    assert played_bracket(stage, entry=event.entry("B").pk).window.section == 2


def test_a_double_elimination_shows_both_halves_and_whether_the_replay_is_needed():
    event = Event("double_elimination", 3)
    text = text_of(event, "draw/")
    assert "Winners' round 1, Match 1: A, Bye" in text
    assert "Losers' final" in text.split("Losers' bracket")[1]
    assert "Grand final, replayed, Match 7 (If needed)" in text
    event.play()
    text = text_of(event, "draw/")
    assert "Grand final, Match 6: A 599 (won), B 598" in text
    assert "Match 7 (Not needed)" in text


def test_a_later_stage_shows_its_planned_shape():
    text = text_of(Event(GROUPS_THEN_PLAYOFF, 8), "draw/?stage=2")
    assert "Match 1: Seed 1, Seed 4" in text
    assert "Final, Match 3: Winner of match 1, Winner of match 2" in text


def test_a_cross_table_gives_each_row_its_own_score_first():
    event = Event("round_robin", 3)
    event.beat("C", "A", (510, -20))
    rows = [words(row) for row in re.findall(r"<tr.*?</tr>", html_of(event, "draw/"), flags=re.S)]
    assert re.fullmatch(r"1\. C 1 (Round \d )?Won 510 : -20( Round \d)?", rows[1])
    assert any(re.match(r"\d\. A 0 Lost -20 : 510 Round \d", row) for row in rows)


def test_swiss_pairings_show_the_points_going_in_and_not_those_won_since():
    event = Event({"format": "swiss", "options": {"rounds": 3}, "points": {"win": 3}}, 5)
    event.play()
    points = [
        dict(
            p[::-1] for p in re.findall(r"going in: (\d+) (\w)", text_of(event, f"draw/?round={n}"))
        )
        for n in (1, 2)
    ]
    assert points[0] == dict.fromkeys("ABCDE", "0")
    assert points[1] == {"A": "3", "B": "3", "C": "0", "D": "0", "E": "1"}


def test_seating_gives_each_player_every_partner_and_their_round_off():
    html = html_of(Event("rotating_partners", 5), "draw/")
    first = words(re.findall(r"<tr.*?</tr>", html, flags=re.S)[1])
    assert sorted(re.findall(r"Table 1, seat [1-4] with (\w)", first)) == list("BCDE")
    assert first.count("Sits out") == 1


def test_a_player_rests_from_the_queue_and_returns_at_the_back():
    event = Event({"format": "open_play", "options": {"tables": 1}}, 4)
    client = player_of(event, "C")
    assert "Waiting for a table C D" in text_of(event, "draw/", client)
    client.post(address(event, "rest/"), {"resting": "yes"})
    assert re.search("table D The.*Resting C", text_of(event, "draw/", client))
    client.post(address(event, "rest/"), {"resting": "no"})
    assert "Waiting for a table D C" in text_of(event, "draw/", client)
    assert visitor().post(address(event, "rest/"), {"resting": "yes"}).status_code == 403


def test_duplicate_shows_each_deal_at_every_table_once_the_round_has_ended():
    stage = {"format": "duplicate", "options": {"deals": 2, "rounds": 1}}
    html = html_of(Event(stage, 4, bots=True, venue="online"), "draw/")
    deals = re.findall(r'<table class="data deal">.*?</table>', html, flags=re.S)
    results = [re.findall(r"([A-D]) \d \+ \d [-+][\d.]+ ([\d.]+)", words(deal)) for deal in deals]
    assert [sorted(name for name, _ in deal) for deal in results] == [list("ABCD")] * 2
    assert [sum(float(won) for _, won in deal) for deal in results] == [2, 2]
