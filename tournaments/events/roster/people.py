"""People from what was typed about them: names, addresses, and several names in one cell."""

import re

from .cells import is_blank
from .model import MAX_NAME_LENGTH, Person, RosterError, quoted

MAX_EMAIL_LENGTH = 254
MAX_PHONE_LENGTH = 30
MAX_LINE_LENGTH = 1000

EMAIL = re.compile(r"(?<![\w.%+'-])[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(r"(?<![\w(+])\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?!\w)")
_BETWEEN_NAMES = re.compile(
    r"[&+;|]|\bw/|(?<!\bn)/|/(?!a\b)|\s(?:and|with)\s|,(?! ?(?:[js]r|ii|iii|iv)\b)", re.IGNORECASE
)
_EMPTY_BRACKETS = re.compile(r"[(<\[][ ,;]*[)>\]]")


def checked_name(name: str, row: int) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise RosterError(
            f"The name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters.", row
        )
    return name


def read_email(text: str, row: int, warnings: list[str]) -> str:
    if is_blank(text):
        return ""
    if len(text) <= MAX_EMAIL_LENGTH and (match := EMAIL.search(text)):
        around = text[: match.start()].removesuffix("mailto:")
        # "ada obi@example.com" is a slip, and its second half is somebody else's address.
        if not around or around.endswith("<"):
            return match[0].lower()
    warnings.append(f"Row {row}: {quoted(text)} is not an email address, and was left out.")
    return ""


def read_phone(text: str, row: int, warnings: list[str]) -> str:
    if is_blank(text):
        return ""
    rounded = re.search(r"\de\+\d", text, re.IGNORECASE)
    if len(text) <= MAX_PHONE_LENGTH and sum(map(str.isdigit, text)) >= 5 and not rounded:
        return text
    warnings.append(f"Row {row}: {quoted(text)} is not a phone number, and was left out.")
    return ""


def read_people(text: str, row: int) -> tuple[Person, ...]:
    """The people in text such as "Ada Obi <ada@example.com> & Ben Ito"."""
    if len(text) > MAX_LINE_LENGTH:
        raise RosterError(f"{quoted(text)} is too long to be a team and its players.", row)
    contacts: list[str] = []

    def hold(match: re.Match[str]) -> str:
        # Addresses and numbers hold the very signs that part names, so a marker stands in.
        contacts.append(match[0])
        return "\0"

    marked = re.sub(f"{EMAIL.pattern}|{PHONE.pattern}", hold, text)
    found: list[tuple[str, list[str]]] = []
    for part in _BETWEEN_NAMES.split(marked):
        own = [contacts.pop(0) for _ in range(part.count("\0"))]
        name = _EMPTY_BRACKETS.sub("", part.replace("\0", "")).strip(" -–—:")
        if name.count("(") != name.count(")"):
            name = name.strip("() ")
        if not is_blank(name):
            found.append((" ".join(name.split()), own))
        elif found:
            found[-1][1].extend(own)
    return tuple(_person(checked_name(name, row), own) for name, own in found)


def _person(name: str, contacts: list[str]) -> Person:
    emails = (text for text in contacts if "@" in text and len(text) <= MAX_EMAIL_LENGTH)
    phones = (text for text in contacts if "@" not in text and len(text) <= MAX_PHONE_LENGTH)
    return Person(name, next(emails, "").lower(), next(phones, ""))
