"""Refusals that an organizer can mend. Each message is a sentence for them."""


class FormatError(ValueError):
    pass


class PlanError(FormatError):
    """A plan that cannot work. `stage` counts from 1; `field` is such as "options.rounds"."""

    def __init__(self, message: str, *, field: str, stage: int = 1) -> None:
        super().__init__(message)
        self.field = field
        self.stage = stage


class ResultError(FormatError):
    """Games that do not add up to a result under the plan."""


class PairingError(FormatError):
    """A pairing by hand, a swap or a late seating that cannot be made."""


class WrongMomentError(PairingError):
    """The request is sound, but comes too early or too late."""
