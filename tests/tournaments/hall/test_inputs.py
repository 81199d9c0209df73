"""Real games, written down with only the inputs that the scorecard offers for each hand."""

import json

import pytest

from gameplay.rules import resolve_rules
from tests.events import Event
from tests.gameplay.rules.test_stored_games import GAMES
from tests.hall import Phone

pytestmark = pytest.mark.django_db

BIDDING = {"bids", "blind", "calls", "declarer"}


def listed(value):
    return value if isinstance(value, list) else [] if value is None else [value]


def as_typed(line, inputs, offers, bids_itself):
    """The line as the page would send it. Fails if the page could not have been told it."""
    typed, bids, calls = {}, listed(line.get("bids")), line.get("calls", {})
    described = [call for call in inputs["calls"] if call["name"] in calls]
    assert set(calls) <= set(offers)
    assert bool(bids) == (not bids_itself and not any(c["replaces_bids"] for c in described))
    numbers = range(inputs["lowest_bid"], inputs["highest_bid"] + 1)
    assert set(bids) <= {*numbers, *offers, *["nil"] * inputs["nil"]}
    nil = any(isinstance(bid, str) for bid in bids)
    if bids:
        one_contract = (inputs["team_bid"] or line.get("blind")) and not nil
        assert len(bids) == (1 if one_contract else inputs["players"])
        typed["bids"] = bids
    if calls:
        typed["calls"] = {
            c["name"]: None if c["replaces_bids"] else calls[c["name"]] for c in described
        }
    each = nil or any(call["each_players_tricks"] for call in described)
    typed["tricks"] = line["tricks"] if each else sum(listed(line["tricks"]))
    asked = {**inputs, "blind": "blind" in offers}
    extras = ("blind", "declarer", "cancel_card", "high_spade_run")
    return typed | {key: line[key] for key in extras if asked[key] and key in line}


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_stored_game_is_written_down_to_the_same_result(path):
    game = json.loads(path.read_text())
    event = Event("single_elimination", resolve_rules(game["rules"]).sides, rules=game["rules"])
    phone, hands = Phone(event.match("A"), 0), []
    sees = phone.sees
    for hand in game["sheet"]:
        asked = sees["scored"][0]["inputs"][-1]
        lines = [
            as_typed(line, sees["inputs"], offers, asked["bids_itself"])
            for line, offers in zip(hand, asked["offers"], strict=True)
        ]
        if not asked["bids_itself"]:
            phone.write(
                *hands, bids=[{k: line[k] for k in line.keys() & BIDDING} for line in lines]
            )
        hands.append(lines)
        phone.write(*hands)
        sees = phone.sees
    points = [[side["score"] for side in hand] for hand in sees["scored"][0]["hands"]]
    assert points == [[side["score"] for side in hand] for hand in game["answer"]["hands"]]
    phone.report()
    assert event.card("A").report.winner == game["answer"]["winner"]
