"""A real SMTP server on loopback, and reading the mail that it was sent."""

import email
import email.policy
import re
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.events import make_player
from tests.servers import free_port


class MailServer:
    """`answers` holds what it says to some recipients, in place of taking their mail."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.answers, self.received = {}, []

    @contextmanager
    def running(self):
        controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, parse(envelope.content)))
        return "250 OK"

    def to(self, address):
        return [message for recipients, message in self.received if recipients == [address]]

    def subjects(self, address):
        return [message["Subject"] for message in self.to(address)]


def parse(content):
    return email.message_from_bytes(content, policy=email.policy.default)


def links_in(message):
    return re.findall(r"https?://\S+", message.get_content())


def with_address(username):
    """An account whose confirmed address is USERNAME@example.org."""
    player = make_player(username)
    player.email = f"{username}@example.org"
    player.save()
    return player


def subjects(player):
    """Of the player's inbox, oldest first."""
    return list(player.notices.filter(shown=True).order_by("id").values_list("subject", flat=True))
