"""A webhook's receiver on this machine."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

TRICKLE = "trickle"


class Receiver(ThreadingHTTPServer):
    """Gives its `answers` in turn, and then 204. One is a status, a place to go to, or TRICKLE."""

    def __init__(self, address="127.0.0.1", tls=None):
        super().__init__((address, 0), _Handler)
        self.port, self.answers, self.received = self.server_address[1], [], []
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body, json=json.loads(body))
        )
        answer = self.server.answers.pop(0) if self.server.answers else 204
        if answer == TRICKLE:
            with suppress(OSError):
                while self.wfile.write(b"H"):
                    time.sleep(0.05)
            return
        self.send_response(307 if isinstance(answer, str) else answer)
        if isinstance(answer, str):
            self.send_header("Location", answer)
        self.end_headers()

    def log_message(self, *message):
        pass
