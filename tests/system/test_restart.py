from tests.servers import wait_for


def test_a_game_killed_in_mid_hand_goes_on_with_every_acknowledged_move(embedded):
    api = embedded.start().api(embedded.adduser("ada"))
    seats = [{"username": "ada"}, *[{"bot": "standard"}] * 3]
    body = {"rules": {"ending": {"max_hands": 1, "tie": "draw"}}, "seats": seats}
    game = "games/" + api.post("games/", json=body).json()["id"]
    api.post(f"{game}/sit/", json={}).raise_for_status()

    def my_turn_or_the_end():
        view = api.get(f"{game}/").json()
        return (view["legal"] or view["status"] == "finished") and view

    acknowledged = []
    while (view := wait_for(my_turn_or_the_end))["status"] != "finished":
        move = {"seq": view["seq"], "action": view["legal"][-1 if view["phase"] == "play" else 2]}
        api.post(f"{game}/moves/", json=move).raise_for_status()
        acknowledged.append(move["action"])
        if len(acknowledged) in (3, 8):
            # At once, so that the bots' replies die with the queue that held them.
            embedded.kill()
            embedded.start()
            api.close()
            api = embedded.api(api.headers["Authorization"].split()[1])
            assert api.post(f"{game}/moves/", json=move).status_code == 200

    moves = api.get(f"{game}/record/").json()["moves"]
    assert [move["action"] for move in moves if move["seat"] == 0] == acknowledged
    assert (len(acknowledged), len(moves)) == (14, 56)
