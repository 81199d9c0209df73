import pytest

from tests.events import GROUPS_THEN_PLAYOFF
from tests.tournaments.desk.running.desks import Desk, hidden_fields, words
from tournaments.matches.arranging import swap_sides

pytestmark = pytest.mark.django_db
A_WINS = {"score_1_0": 500, "score_1_1": -40}
D_WINS = {"score_1_0": 300, "score_1_1": 510}


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        (A_WINS, "A won, 500 to −40"),
        ({"score_1_0": 243, "score_1_1": 302}, "D won, 302–243"),
        ({"winner_1": "2 1"}, "D won"),
        ({"score_1_0": 0, "score_1_1": 0, "winner_1": "1 2"}, "A won, 0–0"),
        ({"forfeiting": "yes", "forfeit": [0], **A_WINS}, "A forfeited"),
        ({"forfeiting": "yes", "forfeit": [0, 1]}, "A & D forfeited"),
    ],
)
def test_a_result_is_scores_a_winner_or_a_forfeit(typed, result):
    desk = Desk("single_elimination")
    assert f"Match 1: {result}." in words(desk.type_result("A", "D", **typed))
    assert str(desk.card("A", "D").result) == result


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({}, "Give the scores"),
        ({"score_1_0": 500}, "a figure for every side"),
        ({"score_1_0": 500, "score_1_1": "lots"}, "whole number"),
        ({"score_1_0": 500, "score_1_1": 500}, "a game has one winner"),
        ({"forfeiting": "yes"}, "Tick each side"),
    ],
)
def test_a_result_that_cannot_be_right_says_why(typed, cause):
    desk = Desk("single_elimination")
    assert cause in words(desk.type_result("A", "D", **typed))
    assert desk.card("A", "D").result is None


def test_a_series_takes_the_games_that_were_played():
    desk = Desk({"format": "single_elimination", "best_of": 3})
    assert "Enter the games" in words(desk.open("run"))
    refused = desk.type_result("A", "D", **A_WINS)
    assert "best of 3" in words(refused)
    assert 'name="score_1_1" value="-40"' in refused.text
    desk.type_result("A", "D", **A_WINS, winner_2="1 2")
    assert [side.score for side in desk.card("A", "D").sides] == [2, 0]


def test_a_table_of_four_takes_places():
    desk = Desk("swiss", rules={"preset": "solo"})
    match = desk.cards()[0].id
    desk.type_result("A", **{f"place_1_{side}": 4 - side for side in range(4)})
    assert desk.cards(pk=match)[0].result.places == [4, 3, 2, 1]


def test_the_second_of_two_directors_is_told_and_the_first_result_stands():
    desk = Desk("single_elimination")
    match, hidden = desk.result_form("A", "D")
    desk.beat("A", "D")
    as_json = {"Accept": "application/json"}
    answer = desk.client.post(desk.url("result", match), hidden | D_WINS, headers=as_json).json()
    assert not answer["saved"]
    assert "has confirmed another result: A won" in answer["sentence"]
    assert hidden_fields(desk.send("result", match, **hidden, **D_WINS))["replaces"] == "1"
    assert desk.card("A", "D").result.winner == 0


def test_scores_typed_before_a_swap_are_not_given_to_the_new_sides():
    desk = Desk("single_elimination")
    match, hidden = desk.result_form("A", "D")
    first, second = (desk.match(name).sides.last() for name in "AB")
    swap_sides(first=first, second=second, by=desk.organizer)
    assert "have changed since you looked" in words(desk.send("result", match, **hidden, **A_WINS))
    assert desk.card("A", "C").result is None


def test_a_correction_is_previewed_and_kept_as_a_version():
    desk = Desk(GROUPS_THEN_PLAYOFF, 6)
    desk.play(round__stage__number=1)
    card = desk.card("D", "E")
    preview = desk.type_result("D", "E", winner_1="1 2" if card.sides[0].name == "E" else "2 1")
    assert "Who goes on In: E Out: D" in words(preview)
    assert "void" not in words(preview)
    assert desk.card("D", "E").result.version == 1
    saved = words(desk.send("result", card.id, **hidden_fields(preview), later="void"))
    assert f"2. E won Confirmed {desk.organizer.name}," in saved
    assert "Superseded" in saved
    assert any("E" in pair for pair in desk.pairs(round__stage__number=2, round__number=1))


@pytest.mark.parametrize(
    ("later", "final", "champion"), [("void", "D v B", None), ("keep", "A v B", "A")]
)
def test_a_correction_asks_whether_played_matches_are_voided_or_kept(later, final, champion):
    desk = Desk("single_elimination")
    desk.play()
    match = desk.match("A", "D").pk
    preview = desk.type_result("A", "D", **D_WINS)
    assert "Champion A → nobody yet" in words(preview)
    assert "A is still the champion" in words(preview)
    desk.send("result", match, **hidden_fields(preview), later=later)
    assert (desk.pairs(round__number=2), desk.champion) == ([final], champion)


def test_a_match_played_during_the_preview_is_not_voided_unseen():
    desk = Desk("single_elimination")
    desk.play(limit=2)
    match = desk.match("A", "D").pk
    preview = desk.type_result("A", "D", **D_WINS)
    desk.play()
    assert "Play moved on" in words(
        desk.send("result", match, **hidden_fields(preview), later="void")
    )
    assert desk.champion == "A"


def test_a_bye_and_a_match_with_an_unknown_side_offer_no_result_form():
    desk = Desk("single_elimination", 3)
    forms = [desk.open("match", card.id).context["form"] for card in desk.cards()]
    assert [form is not None for form in forms] == [False, True, False]


def test_a_preview_tells_apart_matches_of_one_number_in_two_stages():
    desk = Desk(GROUPS_THEN_PLAYOFF, 4)
    desk.play()
    card = desk.cards(round__stage__number=1, number=2)[0]
    typed = hidden_fields(desk.open("match", card.id))
    typed["winner_1"] = "2 1" if card.result.winner == 0 else "1 2"
    preview = words(desk.send("result", card.id, **typed))
    assert "Stage 1: Round robin · Round 1 Correct Match 2" in preview
    assert "Stage 2: Single elimination · Semi-final · Match 2 Now" in preview
