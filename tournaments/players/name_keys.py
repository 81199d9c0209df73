"""How names are compared, searched and sorted. Nothing here imports Django."""

import unicodedata

# Phones and word processors curl the quotation marks that a keyboard leaves straight.
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_STRAIGHT).split())


# Letters that Unicode does not split into a base and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def search_key(name: str) -> str:
    """Letters and digits alone, with no accents or case: "O'Núñez" is found by "onunez"."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_PLAIN)
    return "".join(c for c in letters if c.isalnum() or c == " ")


def sort_key(name: str) -> tuple[str, str]:
    """Alphabetical order as a reader expects it, with "Émile" among the Es."""
    return search_key(name), name_key(name)
