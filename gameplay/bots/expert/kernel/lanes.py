"""The arithmetic of the kernel's networks, in vector registers.

A network is a table with a row for each value of each feature. The rows that apply are added up,
negative lanes are dropped, and an output row weighs what is left. The order of every sum is fixed,
so that all processors give the same answer.
"""

from itertools import accumulate
from typing import Any

from llvmlite import ir
from numba import float32, int64, types
from numba.extending import intrinsic, models, register_model

WIDTH = 32
OUTPUTS = 2
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)


def first_rows(*sizes: int, start: int = OUTPUTS) -> tuple[int, ...]:
    """Where each feature's rows begin, and then where the last one's end."""
    return tuple(accumulate(sizes, initial=start))


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _row(context: Any, builder: Any, kind: Any, network: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, network).data
    start = builder.gep(data, [builder.mul(index, index.type(WIDTH))])
    return builder.load(builder.bitcast(start, _VECTOR.as_pointer()), align=4, typ=_VECTOR)


@intrinsic
def blank(context: Any) -> Any:
    return Lanes()(), lambda *_: _ZEROS


@intrinsic
def added(context: Any, lanes: Any, network: Any, rows: Any) -> Any:
    """`lanes` plus the network's rows, which are given as a tuple."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total = args[0]
        for place in range(len(rows)):
            index = builder.extract_value(args[2], place)
            total = builder.fadd(total, _row(context, builder, network, args[1], index))
        return total

    return lanes(lanes, network, types.UniTuple(int64, len(rows))), emit


@intrinsic
def output(context: Any, lanes: Any, network: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        active = builder.select(builder.fcmp_ordered(">", args[0], _ZEROS), args[0], _ZEROS)
        terms = builder.fmul(active, _row(context, builder, network, args[1], args[2]))
        while (half := terms.type.count // 2) > 0:
            mask = ir.VectorType(ir.IntType(32), half)
            low, high = (mask(list(range(start, start + half))) for start in (0, half))
            terms = builder.fadd(
                builder.shuffle_vector(terms, terms, low),
                builder.shuffle_vector(terms, terms, high),
            )
        return builder.extract_element(terms, ir.IntType(32)(0))

    return float32(lanes, network, int64), emit
