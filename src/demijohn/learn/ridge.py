"""Ridge regression from one eigendecomposition of a Gram matrix, for any kernel."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats

_PENALTIES = np.logspace(-9, 3, 37)  # times the mean eigenvalue


@dataclass(frozen=True, eq=False)
class RidgeFit:
    """Predictions are `kernel @ weights + intercept`. `residuals` are leave-one-out."""

    weights: Floats
    intercept: Floats
    residuals: Floats


def ridge_from_gram(gram: Floats, y: Floats) -> RidgeFit:
    """Fit each column of `y`, with the penalty that has the highest marginal likelihood."""
    count, means = len(y), gram.mean(axis=0)
    values, vectors = np.linalg.eigh(gram - means - means[:, None] + means.mean() - np.trace(gram) / count - 1)
    # The shift above moves the constant direction, which the intercept takes, to the first place.
    values, vectors = np.maximum(values[1:], 0), vectors[:, 1:]
    projected = vectors.T @ y
    shifted = values + _PENALTIES[:, None] * (values.mean() or 1)
    misfit = (1 / shifted) @ projected**2 + 1e-300
    cost = (count - 1) * np.log(misfit) + np.log(shifted).sum(axis=1, keepdims=True)
    inverse = 1 / shifted[cost.argmin(axis=0)].T
    weights = vectors @ (projected * inverse)
    return RidgeFit(weights, y.mean(axis=0) - means @ weights, weights / (vectors**2 @ inverse))
