"""A client's end of a game's socket."""

import json
import time
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30


class Socket:
    def __init__(self, site_url, game_id, token=None, **headers):
        if token:
            headers["Authorization"] = f"Token {token}"
        url = f"ws{site_url.removeprefix('http')}/ws/games/{game_id}/"
        self._open = ExitStack()
        self.connection = self._open.enter_context(
            connect(url, additional_headers=headers, proxy=None, max_queue=None)
        )
        self.received = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._open.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind, seq=0):
        """The next message of this type; a view or a beat must also have reached `seq`."""
        give_up = time.monotonic() + PATIENCE
        while True:
            message = json.loads(self.connection.recv(give_up - time.monotonic()))
            self.received.append(message)
            if message["type"] == kind and message.get("seq", seq) >= seq:
                return message
            assert message["type"] != "error", message

    def close_code(self):
        try:
            self.next("a message that never comes")
        except ConnectionClosed as closed:
            return closed.rcvd.code
