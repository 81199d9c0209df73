"""Requests that are turned down for a reason the asker can mend, as opposed to faults.

Services raise these; pages show the sentence, and the API and sockets send it with the status.
"""

from collections.abc import Mapping


class Refusal(Exception):
    status = 400
    code = "invalid"

    def __init__(
        self,
        detail: str,
        *,
        code: str | None = None,
        fields: Mapping[str, object] | None = None,
        extra: Mapping[str, object] | None = None,
    ) -> None:
        """`fields` says what is wrong with each input; `extra` is more for a client to act on."""
        super().__init__(detail)
        self.detail = str(detail)
        self.code = code or self.code
        self.fields = dict(fields or {})
        self.extra = dict(extra or {})


class Invalid(Refusal):
    """The input is wrong."""


class Forbidden(Refusal):
    """The asker may not do this."""

    status = 403
    code = "forbidden"


class NotFound(Refusal):
    """There is no such thing, or the asker may not know that there is."""

    status = 404
    code = "not_found"


class Conflict(Refusal):
    """A good request at the wrong moment."""

    status = 409
    code = "conflict"


class TooOften(Refusal):
    """The asker is past a stated limit of pace."""

    status = 429
    code = "throttled"


class TooLarge(Refusal):
    """The input is past a stated limit of size."""

    status = 413
    code = "too_large"
