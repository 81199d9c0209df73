"""Scripted clients. Each sends a request until it is answered, and notes what was accepted."""

import json
import math
import random
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from .sites import PATIENCE

Json = dict[str, Any]


class Over(Exception):
    """The run has ended, so a client stops wherever it is."""


class Hall:
    """What the clients share: the site's addresses, their pace and their receipts."""

    def __init__(self, urls: Sequence[str]) -> None:
        self.urls = urls
        self.moves: dict[tuple[str, int], list[Json]] = defaultdict(list)
        self.results: dict[int, list[int]] = {}
        # People stop at this many moves, so that play cannot end before the last fault.
        self.moves_allowed: float = math.inf
        self.server_errors: list[str] = []
        self.slowest_answer = 0.0
        self._over = threading.Event()

    @property
    def moves_made(self) -> int:
        return sum(map(len, list(self.moves.values())))

    def pause(self, seconds: float = 0.15) -> None:
        if self._over.wait(seconds):
            raise Over

    def close(self) -> None:
        self._over.set()


class Client:
    """It turns to the next web process when one fails, as a load balancer would."""

    def __init__(self, hall: Hall, token: str, first_web: int = 0) -> None:
        self.hall = hall
        self.headers = {"Authorization": f"Token {token}"}
        self._web = first_web
        self._http = httpx.Client(headers=self.headers, timeout=PATIENCE, trust_env=False)

    @property
    def url(self) -> str:
        return self.hall.urls[self._web % len(self.hall.urls)]

    def switch(self) -> None:
        self._web += 1

    def get(self, path: str) -> Any:
        return self.send("GET", path)

    def send(self, method: str, path: str, body: Json | None = None) -> Any:
        while True:
            self.hall.pause(0)
            with suppress(httpx.TransportError):
                answer = self._http.request(method, f"{self.url}/api/v1/{path}", json=body)
                said = f"{method} {path} answered {answer.status_code}"
                if not answer.is_server_error:
                    assert answer.is_success, f"{said}: {answer.text}"
                    took = answer.elapsed.total_seconds()
                    self.hall.slowest_answer = max(self.hall.slowest_answer, took)
                    return answer.json() if answer.content else None
                self.hall.server_errors.append(said)
            self.switch()
            self.hall.pause()

    def close(self) -> None:
        self._http.close()


class Person:
    """Goes to each table that wants them, and plays at random, over HTTP."""

    def __init__(self, client: Client, seed: str) -> None:
        self.client, self.hall = client, client.hall
        self.random = random.Random(seed)

    def attend(self) -> None:
        played = set()
        while True:
            table = self.client.get("me/table/")["table"]
            if table and table["game"] not in played:
                self.client.send("POST", f"games/{table['game']}/sit/", {})
                self.play(table["game"])
                played.add(table["game"])
            self.hall.pause(0.5)

    def play(self, game: str) -> None:
        while (view := self.client.get(f"games/{game}/"))["status"] != "finished":
            if view["legal"]:
                move = self.choose(view)
                self.post(view, move)
                self.note(view, move)
            self.hall.pause()

    def choose(self, view: Json) -> Json:
        while self.hall.moves_made >= self.hall.moves_allowed:
            self.hall.pause()
        return {"seq": view["seq"], "action": self.random.choice(view["legal"])}

    def post(self, view: Json, move: Json) -> None:
        self.client.send("POST", f"games/{view['id']}/moves/", move)

    def note(self, view: Json, move: Json) -> None:
        self.hall.moves[view["id"], view["seat"]].append(move["action"])
        if self.random.random() < 0.2:
            # As if the answer had been lost. This also spreads people over the web processes.
            self.client.switch()
            self.post(view, move)


class PersonAtSocket(Person):
    def play(self, game: str) -> None:
        while True:
            address = f"{self.client.url.replace('http', 'ws', 1)}/ws/games/{game}/"
            with (
                suppress(OSError, WebSocketException),
                connect(address, additional_headers=self.client.headers, proxy=None) as socket,
            ):
                return self._play_at(socket)
            self.client.switch()
            self.hall.pause()

    def _play_at(self, socket: ClientConnection) -> None:
        view = self._next_view(socket)
        while view["status"] != "finished":
            view = self._move(socket, view) if view["legal"] else self._next_view(socket)

    def _move(self, socket: ClientConnection, view: Json) -> Json:
        move, after = self.choose(view), view
        try:
            socket.send(json.dumps({"type": "move", **move}))
            # A newer `seq` is no receipt, since crediting downtime is an entry in the log too.
            while all(after[key] == view[key] for key in ("phase", "hand", "bids", "status")):
                after = self._next_view(socket)
        except (OSError, WebSocketException):
            # It may or may not have been made.
            self.post(view, move)
            self.note(view, move)
            raise
        self.note(view, move)
        return after

    def _next_view(self, socket: ClientConnection) -> Json:
        while True:
            self.hall.pause(0)
            with suppress(TimeoutError):
                message: Json = json.loads(socket.recv(timeout=1))
                if message["type"] == "view":
                    return message
                if message["type"] == "error":
                    assert message["code"] == "unavailable", message
                    self.hall.server_errors.append("a socket answered unavailable")
                    raise ConnectionError


class Scorer:
    """Enters the results of an event at real tables, keeping step with the online play."""

    def __init__(self, client: Client, seed: str, slug: str, moves_a_result: float) -> None:
        self.client, self.hall = client, client.hall
        self.random = random.Random(seed)
        self.slug, self.moves_a_result = slug, moves_a_result

    def attend(self) -> None:
        while True:
            ready = self.client.get(f"tournaments/{self.slug}/matches/?status=ready")["results"]
            for match in ready:
                while self.hall.moves_made < len(self.hall.results) * self.moves_a_result:
                    self.hall.pause(0.05)
                self._enter(match["id"])
            self.hall.pause(0.5)

    def _enter(self, match: int) -> None:
        scores = [self.random.randint(500, 580), self.random.randint(0, 490)]
        self.random.shuffle(scores)
        for _ in range(self.random.choice((1, 1, 2))):
            self.client.send("PUT", f"matches/{match}/result/", {"games": [{"scores": scores}]})
            self.hall.results[match] = scores
            self.client.switch()
