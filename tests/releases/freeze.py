"""Write the folder of this version, which every later one is tested against.

python -m tests.releases.freeze
"""

import gzip
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import django
import time_machine

from spades_site.version import VERSION
from tests.releases.answers import answer_to, client_of, without_prose
from tests.servers import ROOT, wait_for

# What these list belongs to the release, or to the moment, and not to the site.
NOT_STORED = ("api:formats", "api:tiebreaks", "api:plans", "api:rules", "api-schema", "healthz")
OF_EACH_TOURNAMENT = ("", "entries/", "matches/?page_size=500", "standings/", "history/")


def addresses(world):
    from tests.access.expectations import NOWHERE
    from tests.access.walking import routes
    from tournaments.events.models import Tournament

    for route in routes():
        is_public = not route.name.startswith("admin:") and route.name not in NOT_STORED
        if is_public and "get" in route.methods and route.name not in NOWHERE:
            yield world.address(route)
    for slug in Tournament.objects.values_list("slug", flat=True):
        yield from (f"/api/v1/tournaments/{slug}/{part}" for part in OF_EACH_TOURNAMENT)
        yield f"/t/{slug}/draw/"


def ask(addresses_by_username):
    answers = {}
    for username, asked in addresses_by_username.items():
        client = client_of(username)
        answers[username] = {each: found for each in asked if (found := answer_to(client, each))}
    return answers


def freeze(folder):
    from django.core.management import call_command
    from django.utils import timezone

    from gameplay.games.warming import Readiness, kernel
    from spades_site.backups.taking import back_up_to
    from tests.releases.furnishing import furnish
    from tests.releases.interface import interface

    call_command("migrate", verbosity=0)
    # A game's review is owed until then.
    wait_for(lambda: kernel.readiness() is Readiness.READY, seconds=900)
    world, mid_hand = furnish()
    found = list(addresses(world))
    own = [address for address in found if "/me/" in address or "/account/" in address]
    asked = {world.owner.username: found, world.player.username: own}
    with time_machine.travel(at := timezone.now(), tick=False):
        # Some rows, such as a table's code, are made by the first look at them.
        ask(asked)
        back_up_to(folder / "backup.jsonl.gz")
        answers = ask(asked)
    stored = gzip.decompress((folder / "backup.jsonl.gz").read_bytes()).decode()
    kept = without_prose({"at": at.isoformat(), "answers": answers, "mid_hand": mid_hand}, stored)
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(kept).encode()))
    (folder / "interface.txt").write_text("\n".join(interface()) + "\n")
    shutil.copy(ROOT / "docs" / "openapi.json", folder)


if __name__ == "__main__":
    release = Path(__file__).with_name(VERSION)
    if release.exists():
        sys.exit(f"{VERSION} is frozen already. Raise the version in spades_site/version.py.")
    with tempfile.TemporaryDirectory() as data:
        os.environ |= {"SPADEWORK_DATA": data, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ |= {"SPADEWORK_SECRET_KEY": f"only for the tests of {VERSION}"}
        os.environ |= {"SPADEWORK_RATE_LIMITS": "off"}
        os.environ["DJANGO_SETTINGS_MODULE"] = "spades_site.settings"
        os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".numba_cache"))
        django.setup()
        (made := Path(data, VERSION)).mkdir()
        freeze(made)
        shutil.copytree(made, release)
