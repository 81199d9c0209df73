import json
import re
from pathlib import Path

import pytest

from gameplay.rules import IllegalAction, parse_action, score_sheet, sheet, time_up, view
from gameplay.rules.public import Phase
from tests.gameplay.rules.tables import SEED, SUITS, do, finish_hand, holding, start, until

MANUAL = (Path(__file__).parents[3] / "docs" / "game-view.md").read_text(encoding="utf-8")


def test_the_next_hand_is_dealt_at_once_and_the_view_keeps_the_last():
    seen = view(finish_hand(do(start(cards=SUITS), 11, 1, 1, 1)), 0).to_json()
    assert (seen["hand_number"], seen["dealer"], seen["tricks"]) == (2, 0, [])
    assert seen["scores"] == [{"score": 121, "bags": 1}, {"score": -20, "bags": 0}]
    assert [trick["winner"] for trick in seen["previous"]["tricks"]] == [0] * 13
    assert seen["previous"]["summary"][0]["lines"][1] == {"text": "1 bag", "points": 1}
    assert seen["history"][0][1]["set"] is True


def test_the_history_counts_each_sides_nils():
    seen = view(finish_hand(do(start(cards=SUITS), 11, 1, 0, 1)), 0).to_json()
    assert [(row["contract"], row["nils"]) for row in seen["history"][0]] == [(11, 1), (2, 0)]


def test_when_time_is_up_the_hand_is_finished_and_the_game_ends():
    state = time_up(do(start("online_league", cards=SUITS), 11, 1))
    assert (state.over, view(state, None).time_up) == (False, True)
    state = finish_hand(state)
    seen = view(state, 0)
    assert (seen.phase, seen.turn, seen.winner, seen.end_reason) == (
        "over",
        None,
        0,
        "Time ran out.",
    )
    assert score_sheet(sheet(state)).winner == 0
    with pytest.raises(IllegalAction, match="The game is over"):
        do(state, 3)


def test_wongs_closing_run_counts_high_spades_back_from_the_last_trick():
    state = until(start("three_wong"), "play")
    state = holding(state, "2C 8S 9S AS", "3H 4H 5H 6H", "3D 4D 5D 6D")
    state = do(state, *["2C", "3H", "3D", "8S", "4H", "4D", "9S", "5H", "5D", "AS", "6H", "6D"])
    assert sheet(state)["hands"][0][0]["high_spade_run"] == 2


def test_a_state_in_a_log_shows_neither_seed_nor_cards():
    text = repr(start(cards=SUITS))
    assert "AS" not in text
    assert repr(SEED) not in text


def test_the_manual_shows_every_field_and_phase():
    example = json.loads(MANUAL.split("```json")[1].split("```")[0])
    assert set(example) == set(view(start(), 0).to_json())
    assert all(f"\n| `{phase}` |" in MANUAL for phase in Phase)


@pytest.mark.parametrize("text", re.findall(r'^\| `(\{"type".*?\})`', MANUAL, re.MULTILINE))
def test_each_action_in_the_manual_survives_a_round_trip(text):
    assert parse_action(json.loads(text)).to_json() == json.loads(text)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("play", "is an object"),
        ({"type": ["play"]}, '"type" must be one of'),
        ({"type": "play"}, 'needs "card"'),
        ({"type": "play", "card": "10H"}, '"card" must be a card'),
        ({"type": "play", "card": "AS", "seat": 1}, "has no field 'seat'"),
        ({"type": "bid", "bid": True}, '"bid" must be'),
        ({"type": "bid", "bid": 3.0}, '"bid" must be'),
        ({"type": "call", "call": {}}, '"call" must be'),
        ({"type": "answer", "yes": 1}, "true or false"),
        ({"type": "pass"}, 'needs "cards"'),
        ({"type": "pass", "cards": [["AS"]]}, "a list of cards"),
    ],
)
def test_a_malformed_action_is_refused_with_its_cause(action, reason):
    with pytest.raises(IllegalAction, match=reason):
        parse_action(action)
