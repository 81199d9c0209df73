"""The expert bot in the scaled size, where only the workers may load its kernel."""

from pathlib import Path

import pytest

from tests.servers import wait_for

pytestmark = pytest.mark.services


def test_workers_play_hint_and_review_and_the_web_process_never_loads_numba(scaled):
    api = scaled.api(scaled.adduser("ada"))
    seats = [{"username": "ada"}, *[{"bot": "expert"}] * 3]
    rules = {"ending": {"max_hands": 1, "tie": "draw"}}
    game = f"games/{api.post('games/', json={'rules': rules, 'seats': seats}).json()['id']}/"
    api.post(game + "sit/", json={})

    def my_turn():
        view = api.get(game).json()
        return (view["legal"] or view["status"] == "finished") and view

    wait_for(my_turn, what="the standard bot to move for the expert")
    wait_for(lambda: api.get(game + "hint/").json().get("level") == "expert", seconds=600)
    while wait_for(my_turn)["legal"]:
        hint = wait_for(lambda: (got := api.get(game + "hint/")).status_code == 200 and got.json())
        move = {"seq": hint["seq"], "action": hint["action"]}
        assert api.post(game + "moves/", json=move).status_code == 200
    assert any(move["budget"] for move in api.get(game + "record/").json()["moves"])
    assert api.post(game + "review/").status_code == 202
    wait_for(lambda: api.get(game + "review/").json()["status"] == "done", seconds=120)

    libraries = Path(f"/proc/{scaled.server.pid}/maps").read_text()
    assert ("psycopg" in libraries, "numba" in libraries) == (True, False)
    assert "Traceback" not in scaled.log, scaled.log
