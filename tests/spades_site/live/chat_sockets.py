"""A client's end of a chat's socket."""

import json
import time

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30


class ChatSocket:
    """Keeps its own copy of the chat, as a page does."""

    def __init__(self, site_url, place, token=None, **headers):
        if token:
            headers["Authorization"] = f"Token {token}"
        url = f"ws{site_url.removeprefix('http')}/ws/{place}/chat/"
        self.connection = connect(url, additional_headers=headers, proxy=None, max_queue=None)
        self.lines, self.chat, self.answers = {}, {}, []

    def __enter__(self):
        self.connection.__enter__()
        return self.until(lambda: self.chat)

    def __exit__(self, *exception):
        self.connection.close()

    def ask(self, text):
        """Sends this, and gives "said" or the refusal's code."""
        self.connection.send(text)
        answer = self.until(lambda: self.answers).answers.pop()
        return answer.get("code", answer["type"])

    def say(self, **words):
        return self.ask(json.dumps({"type": "say", **words}))

    def hears(self, *texts):
        self.until(lambda: [self.lines[pk] for pk in sorted(self.lines)] == list(texts))

    def may_say(self, what):
        self.until(lambda: self.chat["voice"]["may_say"] == what)

    def sees(self, *players):
        self.until(lambda: {p["id"] for p in self.chat["people"]} == {p.pk for p in players})

    def close_code(self):
        try:
            self.until(lambda: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE
        while not condition():
            news = json.loads(self.connection.recv(give_up - time.monotonic()))
            if news["type"] == "chat":
                self.lines |= {line["id"]: line["text"] for line in news.get("add", ())}
                for pk in news.get("drop", ()):
                    del self.lines[pk]
                self.chat |= news
            elif news["type"] != "beat":
                self.answers.append(news)
        return self
