"""What a site answers to reads: noted when a release is frozen, and compared by later ones.

As a program, it prints how the site in the environment falls short of a release's answers.
"""

import gzip
import json
import sys
from datetime import datetime
from pathlib import Path

import django
import time_machine
from django.contrib.auth import get_user_model
from django.test import Client

PASSWORD = "a good secret"


def client_of(username):
    client = Client(raise_request_exception=False)
    client.force_login(get_user_model().objects.get(username=username))
    return client


def answer_to(client, address):
    """The API's JSON, or for anything else True. None if it is not there."""
    response = client.get(address)
    if response.status_code >= 400:
        return None
    is_json = address.startswith("/api/v1/") and response.get("Content-Type") == "application/json"
    return response.json() if is_json else True


def without_prose(value, stored):
    """A later release may reword its own sentences, but not any text that is in the backup."""
    if isinstance(value, dict):
        return {key: without_prose(each, stored) for key, each in value.items()}
    if isinstance(value, list):
        return [without_prose(each, stored) for each in value]
    is_prose = isinstance(value, str) and " " in value and json.dumps(value) not in stored
    return "…" if is_prose else value


def losses(then, now, where):
    """Objects may have gained fields. Everything else is as it was."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, each in then.items():
            yield from losses(each, now.get(key, "(missing)"), f"{where}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from losses(*pair, f"{where}[{index}]")
    elif then != now and not (then == "…" and isinstance(now, str) and now != "(missing)"):
        yield f"{where} was {then!r:.200}, and is {now!r:.200}"


def kept_answers(release):
    return json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))


def shortfalls(release):
    kept = kept_answers(release)
    with time_machine.travel(datetime.fromisoformat(kept["at"]), tick=False):
        for username, answers in kept["answers"].items():
            if not get_user_model().objects.get(username=username).check_password(PASSWORD):
                yield f"{username} cannot sign in"
            client = client_of(username)
            for address, then in answers.items():
                yield from losses(then, answer_to(client, address), address)


if __name__ == "__main__":
    django.setup()
    for line in shortfalls(Path(sys.argv[1])):
        print(line)
