"""A chat as JSON, the same on the socket and in the API."""

from collections.abc import Iterable
from typing import Any

from tournaments.community.models import Phrase
from tournaments.community.rooms import Line, Person
from tournaments.community.voice import Voice

Json = dict[str, Any]


def line_json(line: Line) -> Json:
    author = line.author._asdict()
    return {"id": line.id, "author": author, "text": line.text, "at": line.at.isoformat()}


def surroundings_json(people: Iterable[Person], muted: Iterable[Person], voice: Voice) -> Json:
    """All of a chat but its messages."""
    return {
        "people": [person._asdict() for person in people],
        "muted": [person._asdict() for person in muted],
        "voice": {
            "may_say": voice.may_say.value,
            "code": voice.code,
            "why": voice.why,
            "until": voice.until.isoformat() if voice.until else None,
        },
        "phrases": [{"key": phrase.value, "text": str(phrase.label)} for phrase in Phrase],
    }
