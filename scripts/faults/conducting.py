"""The run: set up the events, let people play, and kill each part while they do."""

import math
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

import httpx

from tests.servers import Site, wait_for

from . import auditing
from .people import Client, Hall, Person, PersonAtSocket, Scorer
from .sites import PATIENCE, Fault, Running

ONLINE, PAPER = "online", "paper"
ORGANIZER, PASSWORD = "organizer", "a throw-away password"
PEOPLE = ("north", "east", "south", "west")
# None is a bot. So there are games of only bots, of one person, and of several.
TEAMS = (PEOPLE[:2], (PEOPLE[2], None), (PEOPLE[3], None), *[(None, None)] * 3)
PAPER_TEAMS = 8
# A bid and thirteen cards from each person, against each other team.
MOVES_A_HAND = 14 * len(PEOPLE) * (len(TEAMS) - 1)

_ACCOUNTS = f"""
from django.core.management import call_command
from tournaments.players.accounts import create_account
from tournaments.players.tokens import create_token
players = [create_account(username={ORGANIZER!r}, password={PASSWORD!r})]
players += [create_account(username=name) for name in {PEOPLE!r}]
call_command("adduser", {ORGANIZER!r}, organizer_of="Faults")
print(*(create_token(player=player, name="faults", can_write=True) for player in players))
"""


def run(site: Running, *, seed: int, passes: int = 1, down: float = 3) -> None:
    """Play two tournaments while killing the site's parts, and check that nothing was lost."""
    made = site.webs[0].run("shell", "-c", _ACCOUNTS)
    assert made.returncode == 0, made.stderr
    own, *tokens = made.stdout.splitlines()[-1].split()
    hall = Hall([web.url for web in site.webs])
    faults = [fault for number in range(passes) for fault in site.faults(number)]
    moves = MOVES_A_HAND * passes
    hall.moves_allowed = 0

    with ExitStack() as stack:

        def client(token: str, first_web: int = 0) -> Client:
            stack.callback((new := Client(hall, token, first_web)).close)
            return new

        organizer = client(own)
        _start_events(organizer, hands=passes)
        crowd: list[Person | Scorer] = [
            (PersonAtSocket if number % 2 else Person)(client(key, number // 2), f"{seed} {number}")
            for number, key in enumerate(tokens)
        ]
        crowd.append(Scorer(client(own), str(seed), PAPER, moves / math.comb(PAPER_TEAMS, 2)))
        auditor = client(own)
        threads = stack.enter_context(ThreadPoolExecutor(len(crowd) + 1))
        stack.callback(hall.close)
        conductor = Conductor(site, hall, [threads.submit(each.attend) for each in crowd])

        chance, share = random.Random(seed), moves // (len(faults) + 1)
        for fault in faults:
            lead = chance.randint(share // 4, share // 2)
            conductor.strike(fault, lead=lead, share=share, delay=chance.random() / 10, down=down)
        hall.moves_allowed = math.inf
        conductor.wait(lambda: hall.moves_made >= moves, "the last move")
        # In a thread, because a client would go on trying a dead site for ever.
        audit = threads.submit(auditing.audit, auditor, site.webs[0], ONLINE, PAPER)
        conductor.wait(audit.done, "the final standings")
        print(audit.result())
    assert hall.moves_made == moves, f"{hall.moves_made} moves were accepted, not {moves}"
    for program in site.others:
        assert program.is_running, f"a process ended by itself; see {program.log}"


class Conductor:
    def __init__(self, site: Running, hall: Hall, crowd: Sequence[Future[None]]) -> None:
        self.site, self.hall, self.crowd = site, hall, crowd

    def wait(self, condition: Callable[[], object], what: str) -> None:
        def holds() -> object:
            for person in self.crowd:
                if person.done():
                    person.result()
            return condition()

        wait_for(holds, seconds=PATIENCE, what=what)

    def strike(self, fault: Fault, *, lead: int, share: int, delay: float, down: float) -> None:
        """Of `share` moves, `lead` come before the kill, and the last few after the new start."""
        hall, first = self.hall, self.hall.moves_made
        hall.moves_allowed = first + share * 3 // 4
        self._wait_for_move(first + lead, "play to get going")
        time.sleep(delay)
        hall.server_errors.clear()
        hall.slowest_answer = 0
        fault.kill()
        killed, at_move = time.monotonic(), hall.moves_made

        if fault.pages_go_on:
            _sign_in(next(web for web in self.site.webs if web.server.poll() is None))
        if fault.play_goes_on:
            self._wait_for_move(first + share * 3 // 4, f"play without {fault.name}")
        time.sleep(max(0, killed + down - time.monotonic()))
        fault.start()
        back = time.monotonic()
        hall.moves_allowed = first + share
        self._wait_for_move(first + share, f"play after {fault.name} came back")
        print(
            f"Killed {fault.name} at move {at_move}, for {back - killed:.0f} s. "
            f"Move {first + share} came {time.monotonic() - back:.1f} s after it was back. "
            f"Slowest answer: {hall.slowest_answer:.1f} s. "
            f"Server errors: {len(hall.server_errors)}.",
            flush=True,
        )
        assert not (fault.pages_go_on and hall.server_errors), hall.server_errors

    def _wait_for_move(self, number: int, what: str) -> None:
        self.wait(lambda: self.hall.moves_made >= number, what)


def _start_events(organizer: Client, *, hands: int) -> None:
    def create(slug: str, teams: list[list[dict[str, str]]], **settings: object) -> None:
        event = {"club": "faults", "slug": slug, "name": slug.title(), **settings}
        organizer.send("POST", "tournaments/", {**event, "stages": [{"format": "round_robin"}]})
        for number, players in enumerate(teams, start=1):
            entry = {"name": f"Team {number}", "players": players}
            organizer.send("POST", f"tournaments/{slug}/entries/", entry)

    online = [[{"username": who} if who else {"bot": "standard"} for who in t] for t in TEAMS]
    rules = {"bidding": {"blind_nil": False}, "ending": {"max_hands": hands, "tie": "draw"}}
    create(ONLINE, online, rules=rules)
    # No bot may move for a person who is being held back.
    patient = {"turn_seconds": 3600, "grace_minutes": 60, "absence_minutes": 60}
    organizer.send("PATCH", f"tournaments/{ONLINE}/online/", patient)
    paper = [[{"name": f"Player {n}{seat}"} for seat in "AB"] for n in range(1, PAPER_TEAMS + 1)]
    create(PAPER, paper, venue="in_person")
    for slug in (ONLINE, PAPER):
        organizer.send("POST", f"tournaments/{slug}/start/")


def _sign_in(web: Site) -> None:
    with httpx.Client(base_url=web.url, timeout=PATIENCE, trust_env=False) as browser:
        browser.get("/account/sign-in/").raise_for_status()
        form = {"login": ORGANIZER, "password": PASSWORD}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        answer = browser.post("/account/sign-in/", data=form, follow_redirects=True)
        assert answer.is_success, f"signing in answered {answer.status_code}"
        assert "sessionid" in browser.cookies, "signing in was refused"
