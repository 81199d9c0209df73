"""Every route in the resolver, and what becomes of a visit to one."""

import re
from dataclasses import dataclass
from unittest import mock

from django.core.cache import cache
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, reverse

from gameplay.refusals import Forbidden, NotFound, Refusal

API_METHODS = ("get", "post", "put", "patch", "delete")
# Being turned away may still open a session, or the chat room that was asked for.
WRITE = re.compile(
    r'(INSERT( OR IGNORE)? INTO|UPDATE|DELETE FROM) "(?!django_session|community_chatroom)'
)


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    parameters: tuple[str, ...]
    methods: tuple[str, ...]


def routes(patterns=None, prefix="", namespace=""):
    """A page is tried with GET and POST. A route with no name goes by its pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, pattern, inner)
            continue
        view = getattr(each.callback, "cls", None)
        methods = tuple(m for m in API_METHODS if hasattr(view, m)) or ("get", "post")
        parameters = tuple(re.findall(r"<(?:\w+:)?(\w+)>", pattern))
        yield Route(namespace + each.name if each.name else pattern, pattern, parameters, methods)


@dataclass(frozen=True)
class Visit:
    status: int
    refused: bool
    wrote: bool
    text: str


def visit(client, method, address, body):
    """Whatever it changes is taken back."""
    statements, forbidden = [], []

    def note_statement(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    def note_refusal(refusal, *args, **kwargs):
        # A page may show this as a message, with a status that says nothing of it.
        forbidden.append(refusal)
        Refusal.__init__(refusal, *args, **kwargs)

    as_json = {"content_type": "application/json"} if address.startswith("/api/") else {}
    options = {} if method in ("get", "delete") else {"data": body, **as_json}
    with (
        transaction.atomic(),
        connection.execute_wrapper(note_statement),
        mock.patch.object(Forbidden, "__init__", note_refusal),
        mock.patch.object(NotFound, "__init__", note_refusal),
    ):
        answer = getattr(client, method)(address, **options)
        transaction.set_rollback(True)
    cache.clear()
    sent_to = answer.get("Location", "")
    to_sign_in = sent_to.startswith((reverse("account_login"), reverse("admin:login")))
    # Django sends those who may not use its sign-out to the page that will ask them to sign in.
    to_sign_in |= address == reverse("admin:logout") and sent_to == reverse("admin:index")
    return Visit(
        status=answer.status_code,
        refused=answer.status_code in (401, 403, 404) or to_sign_in or bool(forbidden),
        wrote=any(WRITE.match(sql) for sql in statements),
        text=answer.getvalue().decode(errors="replace"),
    )
