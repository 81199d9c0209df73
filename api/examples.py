"""The schema's examples. The requests work when they are sent in this order."""

from typing import Any

PREFIX = "/api/v1/"

_ACES = {"name": "Aces High", "players": [{"username": "ada"}, {"name": "Ben Ito"}]}
_WHEELS = {"name": "Wheels", "players": [{"name": "Yara Aziz"}, {"name": "Zoë King"}]}
_HAND = [{"bids": [3, 2], "tricks": [4, 3]}, {"bids": [4, "nil"], "tricks": [6, 0]}]
_SHORT_GAME = {"preset": "standard", "ending": {"target": 300}}

REQUESTS: dict[str, dict[str, Any]] = {
    "post rules/check/": {"rules": _SHORT_GAME},
    "post score/": {"rules": {"preset": "standard"}, "hands": [_HAND]},
    "post plans/estimate/": {"entries": 16, "stages": [{"format": "double_elimination"}]},
    "post me/tokens/": {"name": "Scoreboard", "can_write": False},
    "post tournaments/": {
        "club": "elm-street",
        "slug": "winter",
        "name": "Winter Open",
        "venue": "in_person",
        "time_zone": "America/New_York",
        "rules": {"preset": "standard"},
        "stages": [
            {"format": "swiss", "options": {"rounds": 3}, "tiebreaks": ["buchholz"], "advance": 4},
            {"format": "single_elimination", "best_of": 3},
        ],
    },
    "patch tournaments/{slug}/": {"status": "open", "starts_at": "2027-01-09T13:00:00-05:00"},
    "post tournaments/{slug}/entries/": _ACES,
    "patch matches/{id}/": {"table": 12},
    "put matches/{id}/result/": {"games": [{"scores": [510, 340]}], "replaces": 0},
    "post entries/{id}/adjustments/": {"points": -1, "reason": "Late"},
    "post entries/{id}/withdraw/": {"disqualified": False},
    "post leagues/": {"club": "elm-street", "slug": "tuesdays", "name": "Tuesday League"},
    "post leagues/{slug}/seasons/": {
        "name": "Spring",
        "first_night": "2027-03-02",
        "time": "19:00",
        "blackout": ["2027-03-30"],
        "divisions": [{"name": "Premier", "teams": [_ACES, _WHEELS]}],
    },
    "post games/": {
        "rules": _SHORT_GAME,
        "seats": [{"username": "ada"}, *[{"bot": "standard"}] * 3],
        "turn_seconds": 30,
    },
    "post games/{id}/moves/": {"seq": 4, "action": {"type": "bid", "bid": 3}},
    "post clubs/{slug}/webhooks/": {"url": "https://your-server.example/spades"},
}

_AT = "2027-01-09T20:14:03Z"
_SIDES = [
    {"entries": [7], "name": "Aces High", "players": ["Ada Obi", "Ben Ito"], "player_ids": [1, 2]},
    {"entries": [8], "name": "Wheels", "players": ["Yara Aziz", "Zoë King"], "player_ids": [3, 4]},
]
_MATCH = {
    "id": 31,
    "stage": 1,
    "round": 1,
    "group": None,
    "bracket": None,
    "table": 12,
    "status": "finished",
    "starts_at": None,
    "sides": [_SIDES[0] | {"known": True, "score": 510}, _SIDES[1] | {"known": True, "score": 340}],
    "result": {
        "version": 1,
        "outcome": "played",
        "winner": 0,
        "places": [1, 2],
        "forfeits": [],
        "games": [{"scores": [510, 340]}],
    },
    "games": [],
    "report": None,
    "number": 1,
    "title": "Round 1",
    "note": "",
    "called": False,
    "playoff": False,
}
_ROW: dict[str, Any] = {
    "rank": 1,
    "group": None,
    "stage": 1,
    "entry": {"id": 7, "name": "Aces High", "players": ["Ada Obi", "Ben Ito"], "status": "active"},
    "played": 1,
    "wins": 1,
    "draws": 0,
    "losses": 0,
    "points": 1,
    "points_for": 510,
    "points_against": 340,
    "matchpoints": None,
    "adjustments": [],
    "tiebreaks": {"buchholz": 0},
    "decided_by": None,
    "reason": "Above Wheels on points, 1 to 0.",
    "working": {"buchholz": ["Round 1, Wheels: 0"]},
}

ANSWERS: dict[str, dict[str, Any]] = {
    "post score/": {
        "hands": [
            [
                {"points": 52, "score": 52, "bags": 2, "set": False},
                {"points": 142, "score": 142, "bags": 2, "set": False},
            ]
        ],
        "winner": None,
    },
    "post me/tokens/": {
        "id": "5f0c1d2e3a4b6978",
        "name": "Scoreboard",
        "can_write": False,
        "created_at": _AT,
        "key": "KEY",
    },
    "get tournaments/{slug}/matches/": {"results": [_MATCH], "next": None},
    "get matches/{id}/": _MATCH,
    "put matches/{id}/result/": _MATCH,
    "get tournaments/{slug}/standings/": {
        "tournament": "winter",
        "status": "running",
        "version": 41,
        "current": True,
        "updated_at": _AT,
        "champion": None,
        "rows": [_ROW],
    },
}


def add_examples(result: dict[str, Any], **generation: Any) -> dict[str, Any]:
    """A hook of drf-spectacular's."""

    def operation(call: str) -> Any:
        method, path = call.split()
        return result["paths"][PREFIX + path][method]

    for call, body in REQUESTS.items():
        operation(call)["requestBody"]["content"]["application/json"]["example"] = body
    for call, body in ANSWERS.items():
        answers = operation(call)["responses"]
        answers[min(answers)]["content"]["application/json"]["example"] = body
    return result
