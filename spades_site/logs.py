"""Logs that say what failed and where, and hold no secret and no card.

A path can hold a sign-in link, and an exception's message can quote a hand or a database row. So a
request is logged by its route, and an exception by its type and its stack.
"""

import logging
import re
import traceback
from copy import copy
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest

# Faults of the machine or of the code, whose messages name no data. They go by name, so that
# loading the settings imports none of these libraries.
QUOTABLE = {
    "builtins.AttributeError",
    "builtins.ImportError",
    "builtins.NameError",
    "builtins.OSError",
    "django.core.exceptions.DisallowedHost",
    "django.core.exceptions.ImproperlyConfigured",
    "django.db.utils.InterfaceError",
    "django.db.utils.OperationalError",
    "django.template.exceptions.TemplateDoesNotExist",
    "kombu.exceptions.OperationalError",
    "redis.exceptions.ConnectionError",
    "redis.exceptions.TimeoutError",
}
_PASSWORD_IN_URL = re.compile(r"(?<=://)[^/\s]*@")
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def configuration() -> dict[str, Any]:
    line = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    # A Celery worker replaces `sys.stderr` with something that logs.
    console = {"class": "logging.StreamHandler", "stream": "ext://sys.__stderr__"}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": DiscreetFormatter, "fmt": line}},
        "handlers": {"console": console | {"formatter": "discreet"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            # Django would log every 4xx.
            "django": {"handlers": [], "level": "ERROR"},
            "spades_site": {"level": "INFO"},
        },
    }


def route_of(request: HttpRequest) -> str:
    """The method and the path, with ids and slugs but a blank for anything else."""
    if not (match := request.resolver_match):
        return f"{request.method} (no route)"

    def fill(parameter: re.Match[str]) -> str:
        name = parameter[1]
        value = match.kwargs.get(name)
        return str(value) if name == "slug" or isinstance(value, int | UUID) else f"<{name}>"

    return f"{request.method} /{_PARAMETER.sub(fill, match.route)}"


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if settings.DEBUG:
            return super().format(record)
        record = copy(record)
        record.exc_text = None
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            # Django's own words quote the path, and sometimes a header.
            status = getattr(record, "status_code", "")
            record.msg, record.args = f"{route_of(request)} answered {status}", ()
        elif isinstance(record.args, dict) and "exc" in record.args:
            # Celery's report of a failed task.
            record.args = {**record.args, "exc": _summary(error) if error else ""}
        elif isinstance(record.args, tuple):
            record.args = tuple(
                _summary(each) if isinstance(each, BaseException) else each for each in record.args
            )
        return _PASSWORD_IN_URL.sub("***@", super().format(record))

    def formatException(self, ei: Any) -> str:
        if settings.DEBUG:
            return super().formatException(ei)
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\n\nwhich led to:\n\n".join(
            "Traceback (most recent call last):\n"
            + "".join(traceback.format_tb(each.__traceback__))
            + _summary(each)
            for each in reversed(chain)
        )


def _summary(error: BaseException) -> str:
    kinds = {f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__}
    said = str(error).partition("\n")[0] if kinds & QUOTABLE else "(message withheld)"
    return f"{type(error).__name__}: {said}"
