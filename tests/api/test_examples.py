"""The examples in docs/api.md and in the schema, run as they are written."""

import json
import os
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import time_machine

from api.examples import ANSWERS, REQUESTS
from tests.api.clients import Caller
from tests.events import make_player, work
from tests.needs import missing
from tests.servers import ROOT
from tournaments.players.clubs import add_organizer, find_or_found_club
from tournaments.players.tokens import create_token


def ada_of_elm_street():
    ada = make_player("ada")
    add_organizer(club=find_or_found_club(name="Elm Street"), player=ada)
    return ada


def test_the_examples_in_the_docs_work(host, transactional_db, tmp_path):
    shutil.which("curl") or missing("curl")
    text = (ROOT / "docs/api.md").read_text().replace("localhost:8000", host)
    (shell,), (pull, listen) = (
        re.findall(f"```{n}\n(.*?)```", text, re.S) for n in ("sh", "python")
    )
    ada = ada_of_elm_street()
    roster = [f"Team {n},First {n},Second {n}" for n in range(6)]
    (tmp_path / "roster.csv").write_text("\n".join(["Team,Player 1,Player 2", *roster]))
    # The command would use another database than this test's, and curl must stop at a refusal.
    stand_ins = f"""set -e
        spadework() {{ echo {create_token(player=ada, name="docs", can_write=True)}; }}
        curl() {{ command curl --silent --fail-with-body --write-out '\\n' "$@"; }}
    """
    direct = {"env": os.environ | {"no_proxy": "*"}, "cwd": tmp_path, "text": True}

    def run(*command):
        done = subprocess.run(command, capture_output=True, timeout=120, **direct)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()

    leader = json.loads(run("bash", "-c", stand_ins + shell)[-1])["rows"][0]
    assert leader["points_for"] == 510
    assert len(pull.splitlines()) == 5
    pulled = run(sys.executable, "-c", pull)
    assert (len(pulled), pulled[0]) == (6, f"1 {leader['entry']['name']} 1")

    listening = [sys.executable, "-uc", listen]
    with subprocess.Popen(listening, stdout=subprocess.PIPE, **direct) as listener:
        try:
            assert leader["entry"]["name"] in listener.stdout.readline()
            Caller(ada).ok("post", "tournaments/winter/cancel/")
            assert listener.wait(60) == 0
        finally:
            listener.kill()


def outline(answer):
    """Its names, all the way down. The first of a list stands for the rest."""
    if isinstance(answer, dict):
        return {name: outline(value) for name, value in answer.items()}
    return outline(answer[0]) if isinstance(answer, list) and answer else None


@time_machine.travel(datetime(2027, 1, 1, tzinfo=UTC))
def test_the_examples_in_the_schema_are_accepted_and_answered_as_shown(db):
    ada, answers = Caller(ada_of_elm_street()), {}
    names = {"tournaments": "winter", "leagues": "tuesdays", "clubs": "elm-street"}

    def send(call, **changes):
        method, path = call.split()
        path = re.sub(r"\{\w+\}", str(names.get(path.split("/")[0])), path)
        body = REQUESTS.get(call, {}) | changes
        answer = ada.send(method, path, body)
        assert answer.status_code < 300, (call, answer.content)
        answers[call] = answer.json()
        return answers[call]

    for call in REQUESTS:
        if call == "patch matches/{id}/":
            names["entries"] = answers["post tournaments/{slug}/entries/"]["id"]
            for n in range(5):
                ada.ok(
                    "post",
                    "tournaments/winter/entries/",
                    {"players": [{"name": f"{n}a"}, {"name": f"{n}b"}]},
                )
            ada.ok("post", "tournaments/winter/start/")
            names["matches"] = ada.all("tournaments/winter/matches/")[0]["id"]
        if call == "post entries/{id}/adjustments/":
            work()
            send("get tournaments/{slug}/standings/")
        if call == "post games/{id}/moves/":
            names["games"] = answers["post games/"]["id"]
            ada.ok("post", f"games/{names['games']}/sit/")
            send(call, seq=ada.get(f"games/{names['games']}/")["seq"])
        else:
            send(call)
    for call, shown in ANSWERS.items():
        assert outline(answers.get(call) or send(call)) == outline(shown), call
    assert answers["post score/"] == ANSWERS["post score/"]
