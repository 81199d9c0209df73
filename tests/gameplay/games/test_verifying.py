import json

import pytest
from django.core.management import call_command

from gameplay.games import services
from gameplay.games.records import game_record
from gameplay.games.verifying import MAX_RECORD_BYTES, BadRecord, verify
from tests.gameplay.games.tables import BOT, ONE_HAND, SEED, new_game, play_out, started_game
from tests.servers import Site


def check(record):
    return verify(json.dumps(record).encode())


@pytest.fixture
def record(transactional_db):
    return game_record(new_game([], rules={"ending": {"max_hands": 2, "tie": "draw"}}))


def test_the_command_accepts_a_true_record(record, tmp_path, capsys):
    (tmp_path / "game.json").write_text(json.dumps(record))
    call_command("verify", tmp_path / "game.json")
    assert f"Hands: 2. Moves: {len(record['moves'])}," in capsys.readouterr().out


@pytest.mark.parametrize(("preset", "seats"), [("two", 2), ("dummy", 3), ("new_york", 4)])
def test_records_of_other_rules_are_sound(transactional_db, preset, seats):
    rules = {"preset": preset, **ONE_HAND}
    game = services.create_game(rules=rules, seats=[BOT] * seats, kind="friendly", seed=SEED)
    assert check(game_record(game)).hands == 1


def test_games_that_did_not_run_their_course_are_sound(people, time):
    undealt, conceded = new_game(people), started_game(people[:1])
    services.award_game(game=undealt, places=[1, 1], reason="Rain.")
    services.concede(game=conceded, user=people[0])
    solo = started_game(people[:2], rules={"preset": "solo", **ONE_HAND})
    services.concede(game=solo, user=people[0])
    play_out(solo, people)
    timed = started_game(people[:1], rules={"ending": {"max_minutes": 1, "max_hands": 2}})
    time.passes(60)
    services.add_time(game=timed, seconds=60)
    play_out(timed, people)

    games = (undealt, conceded, solo, timed)
    assert [check(game_record(game)).hands for game in games] == [0, 0, 1, 2]


def test_each_kind_of_tampering_is_named(record):
    held = record["hands"][0]["dealt"][1][0]
    for path, value, words in [
        (["seed"], "0" * 64, "does not match the commitment"),
        (["seed"], None, "not revealed"),
        (["seed"], 7, r"not a game's record \(seed"),
        (["engine_version"], 99, "version 99"),
        (["nonces", 0], "f" * 32, "illegal for this deal"),
        (["first_dealer"], 9, "cannot be set up"),
        (["rules", "seating"], "nine", "cannot be set up"),
        (["moves", 4, "action", "card"], held, "illegal for this deal"),
        (["moves", 4, "seat"], 2, "out of turn"),
        (["moves"], record["moves"][1:], "missing or repeated"),
        (["moves"], record["moves"][:-1], "finish 1 hands, not 2"),
        (["hands", 1, "dealt", 0], [], "Hand 2: “dealt”"),
        (["sheet", "hands", 0, 0, "tricks"], [13, 0], "score sheet"),
        (["scores", 0, "score"], 999, "final scores"),
        (["winner"], 1 - record["winner"], "outcome"),
        (["places"], [1, 1], "outcome"),
    ]:
        part = changed = json.loads(json.dumps(record))
        for key in path[:-1]:
            part = part[key]
        part[path[-1]] = value
        with pytest.raises(BadRecord, match=words):
            check(changed)


def test_a_file_that_is_no_record_is_refused():
    for text in (b"", b"\xff\xfe", b"[]", b"{}", b"[" * 100_000, b" " * (MAX_RECORD_BYTES + 1)):
        with pytest.raises(BadRecord):
            verify(text)


def test_the_command_fails_in_one_line_and_opens_no_database(record, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps({**record, "seed": "0" * 64}))
    done = Site(tmp_path).run("verify", "game.json")
    line = "CommandError: The seed does not match the commitment.\n"
    assert (done.returncode, done.stdout, done.stderr) == (1, "", line)
    assert not list(tmp_path.rglob("*.sqlite*"))
