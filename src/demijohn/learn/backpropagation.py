"""The multilayer perceptron, trained one sample at a time on half the squared error."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from demijohn.arrays import Floats, Ints
from demijohn.learn.network import ACTIVATIONS
from demijohn.runtime import parallel_map, tracked

LANES = 8  # networks that one core trains at once

_ORDERS = 32  # shuffles of the samples, which the epochs take in turn
_UPDATES_PER_CALL = 2e9  # about a second of work, after which progress and Ctrl-C get their turn


@dataclass(frozen=True)
class Shape:
    """`sizes` run from the inputs to the outputs. Each layer after the inputs has an activation.

    A network of this shape is one vector: layer by layer and neuron by neuron, its weights and then its bias.
    """

    sizes: tuple[int, ...]
    activations: tuple[str, ...]

    @property
    def reach(self) -> Floats:
        """For each weight, the bound of Xavier's uniform start."""
        return np.concatenate(
            [np.full((ins + 1) * outs, (6 / (ins + outs)) ** 0.5) for ins, outs in pairwise(self.sizes)]
        )

    def layers(self, network: Floats) -> tuple[tuple[Floats, ...], tuple[Floats, ...]]:
        """The matrices, inputs by outputs, and the biases."""
        ends = np.cumsum([(ins + 1) * outs for ins, outs in pairwise(self.sizes)])
        parts = [
            part.reshape(outs, -1) for part, outs in zip(np.split(network, ends[:-1]), self.sizes[1:], strict=True)
        ]
        return tuple(part[:, :-1].T.copy() for part in parts), tuple(part[:, -1].copy() for part in parts)

    def predict(self, network: Floats, x: Floats) -> Floats:
        for matrix, bias, activation in zip(*self.layers(network), self.activations, strict=True):
            x = ACTIVATIONS[activation](x @ matrix + bias)
        return x

    def error(self, network: Floats, x: Floats, y: Floats) -> float:
        """RMSE, or infinity for a network that blew up."""
        if not (np.abs(network) < 1e6).all():
            return np.inf
        return float(np.sqrt(np.mean((self.predict(network, x) - y) ** 2)))


def shuffles(count: int, random: np.random.Generator) -> Ints:
    return np.array([random.permutation(count) for _ in range(_ORDERS)])


def train(
    shape: Shape, networks: Floats, x: Floats, y: Floats, rates: Sequence[float] | float, orders: Ints, epochs: int
) -> Floats:
    """Train each row of `networks`. Eight share a core's vector lanes, and the eights share the cores."""
    from demijohn.learn.backpropagation_kernel import CODES, train_lanes

    # The kernel does not check its indices.
    assert (networks.shape[1], x.shape[1], y.shape) == (len(shape.reach), shape.sizes[0], (len(x), shape.sizes[-1]))
    assert 0 <= orders.min() <= orders.max() < len(x)
    starts, codes = np.cumsum([0, *shape.sizes]), np.array([CODES.index(name) for name in shape.activations])
    samples = np.ascontiguousarray(x, np.float32), np.ascontiguousarray(y, np.float32)
    each_rate = np.broadcast_to(rates, len(networks))
    stride = len(orders) * max(1, int(_UPDATES_PER_CALL / (orders.size * networks.shape[1])))

    def train_eight(first: int, random: np.random.Generator | None = None) -> Floats:
        chosen = np.arange(first, first + LANES).clip(max=len(networks) - 1)
        weights = np.ascontiguousarray(networks[chosen].T, np.float32)
        rate, calls = each_rate[None, chosen].astype(np.float32), range(0, epochs, stride)
        for done in tracked(calls, "Training", len(calls)) if len(calls) > 1 else calls:
            train_lanes(weights, rate, starts, codes, *samples, orders, min(stride, epochs - done))
        return np.asarray(weights.T, np.float64)

    firsts = range(0, len(networks), LANES)
    eights = parallel_map(train_eight, firsts, label="Training networks") if len(firsts) > 1 else [train_eight(0)]
    return np.vstack(eights)[: len(networks)]
