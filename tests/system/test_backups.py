"""Backups through the real commands, of a site with a game in mid-hand."""

import gzip
import json
import re
import resource
import stat
import subprocess
import uuid

import httpx
import psycopg
import pytest
from django.db.migrations.loader import MigrationLoader

from tests.servers import ROOT, Site, new_database, wait_for


class Player:
    """Plays one hand with three bots, on whichever site it is given."""

    def __init__(self, site):
        self.name = f"ada{uuid.uuid4().hex[:8]}"
        printed = site.run("adduser", self.name, "--token").stdout
        self.token, self.moves = printed.split()[-1], []
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
            link = re.search(r"/link/\S+", printed)[0]
            browser.get(link)
            browser.post(link, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
            self.cookies = {"sessionid": browser.cookies["sessionid"]}
        seats = [{"username": self.name}, *[{"bot": "easy"}] * 3]
        body = {"rules": {"ending": {"max_hands": 1, "tie": "draw"}}, "seats": seats}
        with site.api(self.token) as api:
            self.game = "games/" + api.post("games/", json=body).json()["id"]
            api.post(f"{self.game}/sit/", json={}).raise_for_status()

    def play(self, site, until):
        """Returns the view at the turn after that many moves in all, or at the end."""

        def my_turn_or_the_end():
            view = api.get(f"{self.game}/").json()
            return (view["legal"] or view["status"] == "finished") and view

        with site.api(self.token) as api:
            while (view := wait_for(my_turn_or_the_end))["legal"] and len(self.moves) < until:
                self.moves.append(view["legal"][-1 if view["phase"] == "play" else 2])
                move = {"seq": view["seq"], "action": self.moves[-1]}
                api.post(f"{self.game}/moves/", json=move).raise_for_status()
        return view

    def plays_on(self, site, view):
        again = self.play(site, until=0)
        assert [again[key] for key in ("seq", "legal")] == [view[key] for key in ("seq", "legal")]
        assert self.play(site, until=14)["status"] == "finished"
        with site.api(self.token) as api:
            moves = api.get(f"{self.game}/record/").json()["moves"]
        assert [move["action"] for move in moves if move["seat"] == 0] == self.moves
        account = httpx.get(f"{site.url}/account/", cookies=self.cookies, trust_env=False)
        assert (account.status_code, self.name in account.text) == (200, True)


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(done):
    assert done.returncode == 1, done.stdout
    [line] = done.stderr.splitlines()
    return line


def site_in(folder, **environment):
    folder.mkdir()
    return Site(folder, **environment)


def contents(path):
    """Each table's rows, with JSON columns read, since PostgreSQL lays them out its own way."""

    def plain(value):
        return json.loads(value) if isinstance(value, str) and value[:1] in ("[", "{") else value

    found = {}
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()[1:-1]):
        if isinstance(line, dict):
            rows = found[line["name"]] = []
        else:
            rows.append([plain(value) for value in line])
    return {name: sorted(rows, key=lambda row: str(row[0])) for name, rows in found.items()}


def test_a_game_in_mid_hand_plays_on_after_a_backup_a_restore_and_an_upgrade(
    site, tmp_path, settings
):
    ada = Player(site)
    view = ada.play(site, until=5)
    # An older release is this site with one app, whose tables it never uses, at its beginning.
    settings.MIGRATION_MODULES = {"knox": None}
    [first] = MigrationLoader(None).graph.root_nodes("account")
    backup = tmp_path / "site.jsonl.gz"
    succeeds(site.run("backup", backup))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "another server is using" in refusal(site.run("restore", backup))

    older = site_in(tmp_path / "older")
    assert "Restored" in succeeds(older.run("restore", backup))
    succeeds(older.run("migrate", *first, "--skip-checks"))
    assert "before upgrading" in older.run("adduser", "late").stderr
    [kept] = (older.folder / "data" / "backups").iterdir()
    assert contents(kept) == contents(backup)
    recorded = json.loads(gzip.decompress(kept.read_bytes()).splitlines()[0])["migrations"]
    assert [tuple(each) for each in recorded if each[0] == "account"] == [first]
    assert "not empty" in refusal(older.run("restore", backup))

    with site_in(tmp_path / "newer") as newer:
        succeeds(newer.run("restore", kept))
        ada.plays_on(newer.start(), view)
        assert "before upgrading" not in newer.log


def test_a_restore_that_runs_out_of_room_is_one_line_and_leaves_nothing(site, tmp_path):
    streamed = [*site.command, "backup", "-"]
    backup = succeeds(subprocess.run(streamed, env=site.environment, capture_output=True))
    cramped = site_in(tmp_path / "cramped")
    done = subprocess.run(
        [*cramped.command, "restore", "-"],
        input=backup,
        env=cramped.environment | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(backup) + 50_000,) * 2),
    )
    assert b"disk" in refusal(done)
    data = cramped.folder / "data"
    assert {path.name for path in data.iterdir() if path.suffix != ".lock"} == {
        "secret_key",
        "spadework.sqlite3",
    }
    assert (data / "spadework.sqlite3").stat().st_size <= 4096
    assert (data / "secret_key").read_text() != (site.folder / "data" / "secret_key").read_text()


@pytest.mark.services
def test_a_club_moves_up_from_sqlite_to_postgresql(embedded, tmp_path, postgres_url, redis_url):
    ada = Player(embedded.start("--demo"))
    view = ada.play(embedded, until=5)
    backup, again = tmp_path / "sqlite.jsonl.gz", tmp_path / "postgresql.jsonl.gz"
    succeeds(embedded.run("backup", backup))
    embedded.stop()

    url = new_database(postgres_url)
    redis = f"{redis_url.rpartition('/')[0]}/8"
    with site_in(tmp_path / "scaled", DATABASE_URL=url, REDIS_URL=redis) as scaled:
        # SQLite takes a name that is too long for its column, and PostgreSQL does not.
        unfit = tmp_path / "unfit.jsonl.gz"
        text = gzip.decompress(backup.read_bytes())
        unfit.write_bytes(gzip.compress(text.replace(ada.name.encode(), b"a" * 300)))
        assert "value too long" in refusal(scaled.run("restore", unfit))
        with psycopg.connect(url) as database:
            assert not database.execute("SELECT 1 FROM pg_stat_user_tables").fetchall()

        scaled.start()
        assert "in use" in refusal(scaled.run("restore", backup))
        scaled.stop()
        succeeds(scaled.run("restore", backup))
        succeeds(scaled.run("backup", again))
        assert contents(again) == contents(backup)

        scaled.start()
        worker = ("worker", "--queues", "bots,default", "--pool", "solo")
        scaled.environment["PYTHONPATH"] = str(ROOT)
        scaled.start_beside(scaled.command[0], "-m", "celery", "--app", "spades_site", *worker)
        ada.plays_on(scaled, view)

        def health(part):
            return httpx.get(f"{scaled.url}/healthz?only={part}", trust_env=False).status_code

        # No beat was started.
        wait_for(lambda: health("sweep") == 503)
        assert [health(part) for part in ("web", "bots", "default")] == [200] * 3
        assert "Traceback" not in scaled.log
