import json
import re
import shlex
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from gameplay.bots.arena import wilson

MANUAL = Path(__file__).parents[3] / "docs" / "arena.md"


def arena(*words):
    """What the command prints, and its progress."""
    out, err = StringIO(), StringIO()
    call_command("arena", "--processes=1", *words, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def figures(*words):
    return json.loads(arena(*words, "--json")[0])


def program(folder, source):
    (folder / "bot.py").write_text(source)
    return f"exec:{shlex.join([sys.executable, '-S', str(folder / 'bot.py')])}"


def test_wilsons_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(("preset", "sides"), [("standard", 2), ("solo", 4)])
def test_equal_bots_come_out_level_since_each_plays_every_side_of_the_deals(preset, sides):
    rules = (f"--rules={preset}", "--set=ending.max_hands=2")
    found = figures("standard", "standard", f"--games={2 * sides}", *rules)
    assert found["win_rate"] == found["even_share"] == 1 / sides
    assert found["interval"] == list(wilson(2, 2 * sides))
    assert found["lead_a_hand"] == pytest.approx(0)
    assert found["hands"] == 4 * sides
    assert found["b"]["contracts"] == (sides - 1) * found["a"]["contracts"] > 0


def test_the_report_and_the_progress():
    report, progress = arena("standard", "easy", "--games=4")
    assert "A won 4 of 4 games: 100.0% (95% interval 51.0% to 100.0%)" in report
    for row in ("Points a hand", "Contracts made", "Nils made", "Mean ms a decision"):
        assert row in report
    assert progress.splitlines()[-1] == "4 of 4 games: A has 100.0%"


def test_the_expert_outscores_the_standard_bot():
    found = figures("expert", "standard", "--games=6", "--budget=150")
    assert found["lead_a_hand"] > 0


def test_the_manuals_program_plays_and_the_processes_change_no_result(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    words = (program(tmp_path, source), "standard", "--games=4", "--set=deck.pass_cards=3")
    alone, shared = (figures(*words, f"--processes={number}") for number in (1, 2))
    assert alone["a"]["decisions"] == shared["a"]["decisions"] > 100
    assert alone["lead_a_hand"] == shared["lead_a_hand"] < 0


def test_a_program_is_sent_the_rules_and_only_its_own_seats_view(tmp_path):
    source = f"open({str(tmp_path / 'line')!r}, 'w').write(input())"
    with pytest.raises(CommandError, match="stopped without answering, with exit code 0"):
        arena(program(tmp_path, source), "easy")
    line = (tmp_path / "line").read_text()
    message = json.loads(line)
    seen = message["view"]
    assert (message["protocol"], message["rules"]["ending"]["target"]) == (1, 500)
    assert seen["seat"] == seen["turn"] in (0, 2)
    del seen["ranks"]
    assert re.findall(r'"([2-9TJQKA][SHDC])"', json.dumps(seen)) == seen["hand"]


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("hello", "answered 'hello', which is not a line of JSON"),
        ("[]", r"answered '\[\]'\. "),
        ('{"type": "play", "card": "AS"}', r"Game 1, hand 1, seat \d: .* which is not legal"),
    ],
)
def test_a_wrong_answer_stops_the_contest_and_is_quoted(tmp_path, answer, complaint):
    with pytest.raises(CommandError, match=complaint):
        arena(program(tmp_path, f"input(); print({answer!r})"), "easy")


def test_a_program_that_never_answers_is_given_up_on(tmp_path):
    with pytest.raises(CommandError, match=r"gave no answer in 0\.1 seconds"):
        arena(program(tmp_path, "input(); input()"), "easy", "--timeout=0.1")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("wizard easy", "no bot 'wizard'. Choose from easy, standard, expert"),
        ("exec: easy", "no command after exec:"),
        ("exec:./no-such-bot easy", "cannot be started: No such file"),
        ("easy easy --games=0", "number of games must be from 1"),
        ("easy easy --budget=0", "budget must be from 1"),
        ("easy easy --processes=0", "number of processes must be from 1"),
        ("easy easy --timeout=nan", "timeout must be above 0"),
        ("easy easy --rules=bridge", "bridge"),
        ("easy easy --set=ending.target", "--set takes OPTION=VALUE"),
        ("easy easy --set=ending.target=soon", "ending.target"),
    ],
)
def test_bad_arguments_are_refused_by_name(words, complaint):
    with pytest.raises(CommandError, match=complaint):
        arena(*words.split())
