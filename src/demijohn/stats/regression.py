"""Least squares with its tests, and t-tests between two methods' errors."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats

SIGNIFICANCE = 0.05

_TINY = 1e-150  # stands in for the spread of a perfect fit


def t_tail(t: float | Floats, freedom: int) -> Floats:
    """The chance of a Student's t over this one."""
    from scipy.special import stdtr

    return np.asarray(stdtr(freedom, -t))


def f_tail(ratio: float, first: int, second: int) -> float:
    """The chance of an F over this one, with these degrees of freedom."""
    from scipy.special import fdtrc

    return float(fdtrc(first, second, ratio))


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """The intercept comes first in `coefficients` and in their standard `errors`."""

    coefficients: Floats
    errors: Floats
    residuals: Floats
    r2: float

    @property
    def freedom(self) -> int:
        return len(self.residuals) - len(self.coefficients)

    def p_values(self, against: float | Floats = 0) -> Floats:
        """Two-sided, for each coefficient."""
        return 2 * t_tail(np.abs(self.coefficients - against) / (self.errors + _TINY), self.freedom)

    @property
    def model_p(self) -> float:
        """The F-test of all the slopes together."""
        slopes = len(self.coefficients) - 1
        return f_tail(self.r2 / (1 - self.r2 + _TINY) * self.freedom / max(slopes, 1), slopes, self.freedom)


def least_squares(x: Floats, y: Floats) -> LeastSquares:
    design = np.column_stack([np.ones(len(x)), x])
    inverse = np.linalg.pinv(design)
    coefficients = inverse @ y
    residuals = y - design @ coefficients
    variance = residuals @ residuals / max(len(y) - design.shape[1], 1)
    r2 = max(0.0, 1 - float(residuals.var() / y.var())) if y.var() else 0.0
    return LeastSquares(coefficients, np.sqrt(variance * (inverse**2).sum(axis=1)), residuals, r2)


def larger_p(first: Floats, second: Floats) -> float:
    """One-tailed Student's t-test that the first of two equally large samples has the larger mean."""
    spread = np.sqrt((first.var(ddof=1) + second.var(ddof=1)) / len(first))
    return float(t_tail((first.mean() - second.mean()) / (spread + _TINY), 2 * len(first) - 2))


def positive_p(differences: Floats) -> float:
    """One-tailed Student's t-test that the mean of paired differences is over zero."""
    spread = differences.std(ddof=1) / np.sqrt(len(differences))
    return float(t_tail(differences.mean() / (spread + _TINY), len(differences) - 1))
