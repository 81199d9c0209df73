"""Refusals. Each is a sentence that can be shown to the person who caused it."""

from collections.abc import Mapping


class RulesError(ValueError):
    """A rule set that cannot be played. `fields` maps dotted option names to sentences."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = dict(fields)
        super().__init__(self.fields)

    def __str__(self) -> str:
        return " ".join(dict.fromkeys(self.fields.values()))


class SheetError(ValueError):
    """A score sheet that cannot be right."""


class HandAfterTheEnd(SheetError):
    def __init__(self, last_hand: int) -> None:
        super().__init__(f"hand {last_hand + 1}: the game ended with hand {last_hand}")
        self.last_hand = last_hand


class IllegalAction(ValueError):
    """An action that is malformed, or that the rules do not allow now."""


def quoted(value: object) -> str:
    """Someone's input, cut short enough to repeat in a refusal."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "…")
    return "that value"
