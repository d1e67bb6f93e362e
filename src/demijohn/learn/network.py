"""What the network's two trainers, and its stored form, have in common."""

from collections.abc import Callable

import numpy as np

from demijohn.arrays import Floats

LEAK = 0.01


def _softmax(sums: Floats) -> Floats:
    powers = np.exp(sums - sums.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda sums: sums,
    "sigmoid": lambda sums: 0.5 + 0.5 * np.tanh(0.5 * sums),  # the logistic curve, without overflow
    "tanh": np.tanh,
    "relu": lambda sums: np.maximum(sums, 0),
    "leaky-relu": lambda sums: np.maximum(sums, LEAK * sums),
    "softmax": _softmax,
}


def xavier(inputs: int, outputs: int, random: np.random.Generator) -> Floats:
    """Starting weights for one layer (Glorot and Bengio 2010)."""
    reach = (6 / (inputs + outputs)) ** 0.5
    return random.uniform(-reach, reach, (inputs, outputs))
