"""Small pieces of English, for descriptions, prompts and refusals."""

from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def listed(items: Iterable[str], word: str = "and") -> str:
    *rest, last = [*items] or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last
