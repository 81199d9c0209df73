"""Shuffles that anyone can repeat from the seed and the nonces. See docs/deals.md."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count

from .cards import Card

_WORD_VALUES = 2**32


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Stream:
    """The random numbers of one deal. Hand 0 is not a deal: it picks the first dealer."""

    def __init__(self, seed: bytes, nonces: Sequence[str], hand: int, redeal: int) -> None:
        self._words = self._generate(seed, f"{','.join(nonces)}:{hand}:{redeal}")

    @staticmethod
    def _generate(seed: bytes, label: str) -> Iterator[int]:
        for block in count():
            digest = hmac.digest(seed, f"{label}:{block}".encode(), "sha256")
            yield from struct.unpack(">8I", digest)

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour the low numbers.
        limit = _WORD_VALUES - _WORD_VALUES % bound
        while (word := next(self._words)) >= limit:
            pass
        return word % bound

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        pack = list(cards)
        for i in range(len(pack) - 1, 0, -1):
            j = self.below(i + 1)
            pack[i], pack[j] = pack[j], pack[i]
        return tuple(pack)
