"""A numba type for eight floats that the processor works on at once.

numba vectorizes only long loops over arrays that it can prove apart, and a small network has none. So the
vector is spelled out here. LLVM maps it to whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from demijohn.learn.backpropagation import LANES

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_FUSED = ("contract",)  # lets a product and a sum become one instruction
_untyped: Any = (intrinsic, overload, register_model, models.PrimitiveModel, types.Type, cgutils.create_struct_proxy)
_intrinsic, _overload, _register_model, _PrimitiveModel, _Type, _struct_proxy = _untyped


class _Lanes(_Type):  # type: ignore[misc, valid-type]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _Lanes()
_register_model(_Lanes)(lambda manager, kind: _PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = _struct_proxy(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [values[1]])


def _load(typing: Any, array: Any, row: Any) -> Any:
    """A row of a contiguous float32 array that is `LANES` wide. The row is not checked."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _LANES(array, types.intp), emit


def _store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)
        return context.get_dummy_value()

    return types.void(array, types.intp, _LANES), emit


def _same(typing: Any, number: Any) -> Any:
    """One number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))

    return _LANES(types.float32), emit


def _if_above(typing: Any, first: Any, second: Any, then: Any, otherwise: Any) -> Any:
    """In each lane, `then` if `first` is above `second`, and else `otherwise`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values[:2]), *values[2:])

    return _LANES(_LANES, _LANES, _LANES, _LANES), emit


load, store, same, if_above = map(_intrinsic, (_load, _store, _same, _if_above))


def _define(sign: Callable[[Any, Any], Any], instruction: str) -> None:
    def typed(typing: Any, first: Any, second: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return getattr(builder, instruction)(*values, flags=_FUSED)

        return _LANES(_LANES, _LANES), emit

    apply = _intrinsic(typed)

    def choose(first: Any, second: Any) -> Any:
        return (lambda first, second: apply(first, second)) if first == second == _LANES else None

    _overload(sign, strict=False)(choose)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
