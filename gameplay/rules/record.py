"""What is kept of a game's finished hands."""

from typing import Any

from .game import State
from .public import as_json
from .sheet_writing import entries


def sheet(state: State) -> dict[str, Any]:
    """The score sheet so far, in the form that `score_sheet` reads. It holds no hidden card."""
    json: dict[str, Any] = {
        "rules": state.rules.to_json(),
        "hands": [[entry.to_json() for entry in entries(hand)] for hand in state.finished],
    }
    if state.time_up is not None:
        json["time_up"] = state.time_up
    return json


def hand_records(state: State) -> list[dict[str, Any]]:
    """Every card of every finished hand, for the record of a game that has ended."""
    return [
        {
            "number": hand.number,
            "redeals": hand.redeals,
            "dealer": hand.dealer,
            "dealt": as_json(hand.dealt),
            "cards": as_json(hand.opening),
            "widow": as_json(hand.stock),
            "plays": [play._asdict() for trick in hand.tricks for play in trick.plays],
            "winners": [trick.winner for trick in hand.tricks],
        }
        for hand in state.finished
    ]
