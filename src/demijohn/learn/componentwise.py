"""Componentwise least-squares boosting (Bühlmann 2006), for many targets at once."""

import numpy as np

from demijohn.arrays import Floats
from demijohn.learn.relevance import shared_variance

_STEPS, _RATE = 60, 0.1
_OFFERED_SHARE, _LEAST_OFFERED = 0.2, 12
_FAVOR = 0.2


def boosted_coefficients(x: Floats, y: Floats, runs: int, random: np.random.Generator) -> Floats:
    """Standardized columns of `x` by standardized targets: the average of several runs.

    Each step moves one coefficient per target a little way toward its best value. It chooses among a random
    few of the columns, so that correlated ones share the credit, and favors those that tell of many targets.
    """
    width, targets = x.shape[1], np.arange(y.shape[1])
    favor = shared_variance(x, y) ** _FAVOR
    offered_count = min(width, max(_LEAST_OFFERED, round(_OFFERED_SHARE * width)))
    columns = np.ascontiguousarray(x.T)
    coefficients = np.zeros((width, len(targets)))
    for _ in range(runs):
        residuals = y.T.copy()
        for _ in range(_STEPS):
            offered = random.choice(width, offered_count, replace=False)
            slopes = residuals @ columns[offered].T / len(x)
            best = (np.abs(slopes) * favor[offered]).argmax(axis=1)
            change = _RATE * slopes[targets, best]
            coefficients[offered[best], targets] += change
            residuals -= change[:, None] * columns[offered[best]]
    return coefficients / runs
