"""One POST, to checked addresses only, within a time limit. No proxy is used."""

import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from urllib.parse import urljoin

from django.utils.translation import gettext as _

from tournaments.webhooks.addresses import Barred, Target, checked_addresses, target_of

SECONDS = 5.0
MOST_REDIRECTS = 3
REDIRECTS = (301, 302, 307, 308)


class Unanswered(Exception):
    """It may work later."""


def post(url: str, body: bytes, headers: Mapping[str, str]) -> int:
    """The status that was answered. The answer's body is never read."""
    deadline, target = time.monotonic() + SECONDS, target_of(url)
    for _hop in range(MOST_REDIRECTS + 1):
        try:
            status, location = _post_once(target, body, headers, deadline)
        except (OSError, HTTPException) as error:
            raise Unanswered(_cause(error, deadline)) from error
        if status not in REDIRECTS or not location:
            return status
        try:
            url = urljoin(url, location)
            following = target_of(url)
        except (ValueError, Barred) as error:
            raise Barred(_("It redirected to something that is not a web address.")) from error
        if target.is_secure and not following.is_secure:
            raise Barred(_("It redirected from HTTPS to plain HTTP."))
        target = following
    raise Barred(_("It redirected more than %d times.") % MOST_REDIRECTS)


@cache
def tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _post_once(
    target: Target, body: bytes, headers: Mapping[str, str], deadline: float
) -> tuple[int, str | None]:
    connection = HTTPConnection(target.host, target.port)
    # The Host header leaves out this port.
    connection.default_port = 443 if target.is_secure else 80
    with _connect(target, deadline) as plain, _cut_off(plain, deadline):
        wire = tls().wrap_socket(plain, server_hostname=target.host) if target.is_secure else plain
        with wire:
            connection.sock = wire
            connection.request("POST", target.path, body, headers)
            with connection.getresponse() as answer:
                return answer.status, answer.getheader("Location")


def _connect(target: Target, deadline: float) -> socket.socket:
    failure: OSError = TimeoutError()
    addresses = checked_addresses(target)
    for tried, address in enumerate(addresses):
        if (left := deadline - time.monotonic()) <= 0:
            break
        try:
            share = left / min(2, len(addresses) - tried)
            made = socket.create_connection((str(address), target.port), share)
        except OSError as error:
            failure = error
        else:
            made.settimeout(left)
            return made
    raise failure


@contextmanager
def _cut_off(connected: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's own limit starts again with each byte, so a trickle would outlast it."""

    def cut() -> None:
        with suppress(OSError):
            twin.shutdown(socket.SHUT_RDWR)

    with connected.dup() as twin:
        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _cause(error: Exception, deadline: float) -> str:
    """In our own words, since an error can quote what the other end sent."""
    if isinstance(error, socket.gaierror):
        return _("The host's name was not found.")
    if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
        return _("There was no answer within %g seconds.") % SECONDS
    if isinstance(error, ssl.SSLCertVerificationError):
        return _("Its certificate is not trusted, or is for another name.")
    if isinstance(error, ConnectionRefusedError):
        return _("The connection was refused.")
    return _("The connection failed before a whole answer came.")
