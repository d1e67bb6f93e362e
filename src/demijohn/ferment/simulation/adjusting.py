"""Variants of Coleman's model: as yeasts and musts differ, and as a tank's own readings allow."""

from collections.abc import Callable

import numpy as np

from demijohn.arrays import Floats
from demijohn.ferment.simulation.coleman import Variants

_COUNT = 300
_DEVIATIONS = np.array([0.35, 0.2, 0.35, 0.2, 1.3])  # of the logs of the factors; assumed, not measured
_ROUNDS = 6
_SUGAR_ERROR = 3.0  # g/L, of sugar that is reckoned from gravity


def _as_variants(logs: Floats) -> Variants:
    return Variants(*np.exp(np.clip(logs, -4, 4)))


def _drawn(random: np.random.Generator) -> Floats:
    half = random.standard_normal((len(_DEVIATIONS), _COUNT // 2))
    return np.asarray(np.hstack([half, -half]) * _DEVIATIONS[:, None])


def usual_variants(random: np.random.Generator) -> Variants:
    return _as_variants(_drawn(random))


def adjusted_variants(sugar: Floats, model: Callable[[Variants], Floats], random: np.random.Generator) -> Variants:
    """Variants for which `model` gives about this sugar, by an ensemble smoother that takes the readings in rounds."""
    logs = _drawn(random)
    shares = 2.0 ** np.arange(_ROUNDS) / (2**_ROUNDS - 1)  # small steps first, where the model is far off
    for variance in _SUGAR_ERROR**2 / shares:
        predicted = model(_as_variants(logs))
        both = np.cov(np.vstack([logs, predicted]))
        count = len(logs)
        misses = sugar[:, None] + random.normal(0, variance**0.5, predicted.shape) - predicted
        logs = logs + both[:count, count:] @ np.linalg.solve(
            both[count:, count:] + variance * np.eye(len(sugar)), misses
        )
    return _as_variants(logs)
