"""Per-sample backpropagation for eight networks of one shape, one in each vector lane.

`weights` has a row per weight: layer by layer and neuron by neuron, a neuron's inputs and then its bias.
`values` and `deltas` have a row per neuron, starting with the inputs.
"""

from typing import Any

import numpy as np
from numba import njit

from demijohn.learn.backpropagation import LANES
from demijohn.learn.lanes import if_above, load, same, store
from demijohn.learn.network import LEAK

CODES = ("linear", "sigmoid", "tanh", "relu", "leaky-relu", "softmax")
_LINEAR, _SIGMOID, _TANH, _RELU, _LEAKY, _SOFTMAX = range(len(CODES))

# Without reference counts (`_nrt`), passing an array to a step costs nothing.
_compile: Any = njit
_step = _compile(cache=True, _nrt=False, forceinline=True)


@_step  # type: ignore[untyped-decorator]
def _tanh(x: Any) -> Any:
    """Lambert's continued fraction, cut where it is within 0.000003 before the clamp takes over."""
    reach, least = same(6.8), same(-6.8)
    x = if_above(x, reach, reach, if_above(least, x, least, x))
    s = x * x
    q = s * s
    top = (same(654729075.0) + same(91891800.0) * s) + q * (same(2837835.0) + same(25740.0) * s + same(55.0) * q)
    low = (same(654729075.0) + same(310134825.0) * s) + q * (same(18918900.0) + same(315315.0) * s)
    return x * top / (low + q * q * (same(1485.0) + s))


@_step  # type: ignore[untyped-decorator]
def _activate(code: int, total: Any) -> Any:
    if code == _SIGMOID:
        return same(0.5) + same(0.5) * _tanh(same(0.5) * total)
    if code == _TANH:
        return _tanh(total)
    if code in (_RELU, _LEAKY):
        return if_above(total, same(0.0), total, total * same(LEAK if code == _LEAKY else 0.0))
    return total


@_step  # type: ignore[untyped-decorator]
def _slope(code: int, value: Any) -> Any:
    """The activation's derivative, from its value."""
    if code == _SIGMOID:
        return value - value * value
    if code == _TANH:
        return same(1.0) - value * value
    if code in (_RELU, _LEAKY):
        return if_above(value, same(0.0), same(1.0), same(LEAK if code == _LEAKY else 0.0))
    return same(1.0)


@_step  # type: ignore[untyped-decorator]
def _softmax(values: Any, start: int, stop: int) -> None:
    most, total = load(values, start), same(0.0)
    for neuron in range(start, stop):
        most = if_above(load(values, neuron), most, load(values, neuron), most)
    for neuron in range(start, stop):
        half = _tanh(same(0.5) * (load(values, neuron) - most))
        store(values, neuron, (same(1.0) + half) / (same(1.0) - half))  # which is exp
        total = total + load(values, neuron)
    for neuron in range(start, stop):
        store(values, neuron, load(values, neuron) / total)


@_step  # type: ignore[untyped-decorator]
def _through_softmax(values: Any, deltas: Any, start: int, stop: int) -> None:
    mean = same(0.0)
    for neuron in range(start, stop):
        mean = mean + load(deltas, neuron) * load(values, neuron)
    for neuron in range(start, stop):
        store(deltas, neuron, load(values, neuron) * (load(deltas, neuron) - mean))


@_step  # type: ignore[untyped-decorator]
def _forward(weights: Any, values: Any, starts: Any, codes: Any) -> None:
    weight = 0
    for layer in range(len(codes)):
        inputs, start, stop, code = starts[layer], starts[layer + 1], starts[layer + 2], codes[layer]
        count = start - inputs
        for neuron in range(start, stop):
            total = load(weights, weight + count)
            for one in range(count):
                total = total + load(weights, weight + one) * load(values, inputs + one)
            store(values, neuron, _activate(code, total))
            weight += count + 1
        if code == _SOFTMAX:
            _softmax(values, start, stop)


@_step  # type: ignore[untyped-decorator]
def _backward(weights: Any, values: Any, deltas: Any, starts: Any, codes: Any) -> None:
    """The outputs' `deltas` come in as their errors times the learning rate."""
    weight = len(weights)
    for layer in range(len(codes) - 1, -1, -1):
        inputs, start, stop, code = starts[layer], starts[layer + 1], starts[layer + 2], codes[layer]
        count = start - inputs
        if code == _SOFTMAX:
            _through_softmax(values, deltas, start, stop)
        for neuron in range(stop - 1, start - 1, -1):
            weight -= count + 1
            delta = load(deltas, neuron) * _slope(code, load(values, neuron))
            store(deltas, neuron, same(0.0))  # ready to add up the next sample's
            store(weights, weight + count, load(weights, weight + count) + delta)
            for one in range(count):
                old = load(weights, weight + one)
                store(weights, weight + one, old + delta * load(values, inputs + one))
                if layer:
                    store(deltas, inputs + one, load(deltas, inputs + one) + old * delta)


@_compile(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def train_lanes(weights: Any, rates: Any, starts: Any, codes: Any, x: Any, y: Any, orders: Any, epochs: int) -> None:
    """Change `weights` in place. The epochs take the rows of `orders` in turn."""
    values, deltas = np.zeros((starts[-1], LANES), np.float32), np.zeros((starts[-1], LANES), np.float32)
    rate, outputs = load(rates, 0), starts[-2]
    for epoch in range(epochs):
        order = epoch % len(orders)
        for place in range(orders.shape[1]):
            row = orders[order, place]
            for one in range(x.shape[1]):
                store(values, one, same(x[row, one]))
            _forward(weights, values, starts, codes)
            for one in range(y.shape[1]):
                store(deltas, outputs + one, rate * (same(y[row, one]) - load(values, outputs + one)))
            _backward(weights, values, deltas, starts, codes)
    # The intrinsics hold no reference, so this keeps the arrays alive to the end.
    values[0, 0] = deltas[0, 0] + rates[0, 0]
