"""Cards as the bits of one integer. A higher bit of a suit beats a lower, and spades come last.

Each suit's best card has a fixed bit, and an unused bit lies between one suit and the next.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64
from numba.extending import intrinsic

CLUBS, SPADES = 0, 3
SUITS = "CDHS"
TOPS = (12, 26, 40, 59)
CLUB_CARDS = (1 << 13) - 1
SPADE_CARDS = ((1 << 18) - 1) << 42

_WORD = ir.IntType(64)
_UNDEFINED_AT_ZERO = ir.IntType(1)(1)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    """Written as LLVM instructions, which compile far quicker than as many small functions."""

    def typed(context: Any, value: Any) -> Any:
        return int64(int64), lambda _, builder, __, args: emit(builder, args[0])

    typed.__name__, typed.__doc__ = emit.__name__, emit.__doc__
    return intrinsic(typed)


@_instruction
def count(builder: Any, cards: Any) -> Any:
    return builder.ctpop(cards)


@_instruction
def lowest(builder: Any, cards: Any) -> Any:
    """Of one card or more."""
    return builder.cttz(cards, _UNDEFINED_AT_ZERO)


@_instruction
def highest(builder: Any, cards: Any) -> Any:
    """Of one card or more."""
    return builder.sub(_WORD(63), builder.ctlz(cards, _UNDEFINED_AT_ZERO))


@_instruction
def above(builder: Any, card: Any) -> Any:
    """Every higher bit, of any suit."""
    return builder.shl(_WORD(-2), card)


@_instruction
def below(builder: Any, card: Any) -> Any:
    return builder.sub(builder.shl(_WORD(1), card), _WORD(1))


@_instruction
def suit_of(builder: Any, card: Any) -> Any:
    field = builder.udiv(card, _WORD(14))
    return builder.select(builder.icmp_signed(">", field, _WORD(SPADES)), _WORD(SPADES), field)


@_instruction
def suit_cards(builder: Any, suit: Any) -> Any:
    side_suit = builder.shl(_WORD(CLUB_CARDS), builder.mul(suit, _WORD(14)))
    spades = builder.icmp_signed("==", suit, _WORD(SPADES))
    return builder.select(spades, _WORD(SPADE_CARDS), side_suit)


@intrinsic
def bucket(context: Any, value: Any, least: Any, most: Any) -> Any:
    """`value` held between `least` and `most`, and counted from `least`."""

    def emit(_: Any, builder: Any, __: Any, args: Any) -> Any:
        value, least, most = args
        value = builder.select(builder.icmp_signed("<", value, least), least, value)
        value = builder.select(builder.icmp_signed(">", value, most), most, value)
        return builder.sub(value, least)

    return int64(int64, int64, int64), emit
