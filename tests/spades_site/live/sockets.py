"""A client's end of a game's socket."""

import json

from websockets.sync.client import connect

PATIENCE = 30


class Socket:
    def __init__(self, site_url, game_id, token=None, **headers):
        if token:
            headers["Authorization"] = f"Token {token}"
        url = f"ws{site_url.removeprefix('http')}/ws/games/{game_id}/"
        self.connection = connect(url, additional_headers=headers, proxy=None, max_queue=None)
        self.received = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind, seq=0):
        """The next message of this type; a view or a beat must also have reached `seq`."""
        while True:
            message = json.loads(self.connection.recv(PATIENCE))
            self.received.append(message)
            if message["type"] == kind and message.get("seq", seq) >= seq:
                return message
            assert message["type"] != "error", message

    def close_code(self):
        self.connection.recv_events_thread.join(PATIENCE)
        return self.connection.close_code
