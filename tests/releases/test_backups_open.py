"""What a released version stored opens whole in this one, and its games play on."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.releases.answers import kept_answers, losses
from tests.servers import ROOT, Site, new_database, wait_for

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.jsonl.gz"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def restore_whole(site, release):
    restored = site.run("restore", release / "backup.jsonl.gz")
    assert restored.returncode == 0, restored.stderr
    compared = subprocess.run(
        [sys.executable, "-m", "tests.releases.answers", release],
        env=site.environment | {"DJANGO_SETTINGS_MODULE": "spades_site.settings"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert (compared.stdout, compared.returncode) == ("", 0), compared.stdout + compared.stderr


@each_release
def test_a_releases_backup_answers_as_it_did_and_its_match_is_played_on(release, tmp_path):
    kept = kept_answers(release)["mid_hand"]
    game = f"games/{kept['game']}/"

    def my_turn_or_the_end():
        view = api.get(game).json()
        return (view["legal"] or view["status"] == "finished") and view

    with Site(tmp_path) as site, site.api(kept["token"]) as api:
        restore_whole(site, release)
        site.start()
        view = wait_for(my_turn_or_the_end)
        same = {key: kept["view"][key] for key in ("hand", "bids", "trick", "tricks_won", "legal")}
        assert list(losses(same, view, "view")) == []
        assert len(view["hand"]) == 8
        while (view := wait_for(my_turn_or_the_end))["legal"]:
            move = {"seq": view["seq"], "action": view["legal"][0]}
            api.post(f"{game}moves/", json=move).raise_for_status()

        def final_standings():
            standings = api.get("tournaments/mid-hand/standings/").json()
            return standings["status"] == "finished" and standings["current"] and standings

        scores = sorted((side["score"] for side in view["scores"]), reverse=True)
        assert [row["points_for"] for row in wait_for(final_standings)["rows"]] == scores
        (tmp_path / "record.json").write_bytes(api.get(f"{game}record/").content)
        assert site.run("verify", "record.json").returncode == 0
    assert "Traceback" not in site.log, site.log


@pytest.mark.services
@each_release
def test_a_releases_backup_opens_on_postgresql(release, tmp_path, postgres_url, redis_url):
    redis = f"{redis_url.rpartition('/')[0]}/9"
    restore_whole(Site(tmp_path, DATABASE_URL=new_database(postgres_url), REDIS_URL=redis), release)


@pytest.mark.parametrize(
    ("now", "loss"),
    [
        ({"rows": [{"name": "Aces", "why": "New words", "more": 1}]}, None),
        (
            {"rows": [{"name": "Acres", "why": "Words"}]},
            "x.rows[0].name was 'Aces', and is 'Acres'",
        ),
        ({"rows": [{"name": "Aces"}]}, "x.rows[0].why was '…', and is '(missing)'"),
        ({"rows": []}, "x.rows was [{'name': 'Aces', 'why': '…'}], and is []"),
    ],
)
def test_an_answer_may_gain_fields_and_be_reworded_but_may_lose_nothing(now, loss):
    then = {"rows": [{"name": "Aces", "why": "…"}]}
    assert next(losses(then, now, "x"), None) == loss
