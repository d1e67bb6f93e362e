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


@dataclass(frozen=True, eq=False)
class Basis:
    """The directions among the samples that some centered inputs span, with their sums of squares.

    Unlike `ridge_from_gram`, it may hold far fewer directions than there are samples.
    """

    vectors: Floats
    values: Floats

    @classmethod
    def of(cls, centered: Floats) -> "Basis":
        """From the smaller of XXᵀ and XᵀX."""
        if centered.shape[1] >= len(centered):
            return cls.of_gram(centered @ centered.T)
        small = cls.of_gram(centered.T @ centered)
        return cls(centered @ (small.vectors / np.sqrt(small.values)), small.values)

    @classmethod
    def of_gram(cls, gram: Floats) -> "Basis":
        values, vectors = np.linalg.eigh(gram)
        first = np.searchsorted(values, max(1e-13 * values[-1], 1e-200))
        return cls(vectors[:, first:], values[first:])

    def ridge(self, y: Floats) -> "Shrunk":
        """Fit one centered target, with the penalty that has the highest marginal likelihood."""
        count, projected = len(y), y @ self.vectors
        outside = max(float(y @ y - projected @ projected), 0)
        penalties = _PENALTIES * (self.values.sum() / count or 1)
        left = penalties[:, None] / (self.values + penalties[:, None])
        costs = (count - 1) * np.log(left @ projected**2 + outside + 1e-300) - np.log(left).sum(axis=1)
        best = costs.argmin()
        kept = 1 - left[best]
        unexplained = np.maximum(1 - 1 / count - self.vectors**2 @ kept, 1e-12)
        residuals = (y - self.vectors @ (kept * projected)) / unexplained
        weights = self.vectors @ (projected / (self.values + penalties[best]))
        return Shrunk(weights, residuals, float(penalties[best]), float(costs[best]))


@dataclass(frozen=True, eq=False)
class Shrunk:
    """The coefficients are `centered.T @ weights`. `cost` is -2 log marginal likelihood, but for a constant."""

    weights: Floats
    residuals: Floats
    penalty: float
    cost: float
