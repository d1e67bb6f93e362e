"""The plain forms that only flavor models use."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats, Ints
from demijohn.models import stored
from demijohn.models.forms import Form

_CELLS_AT_ONCE = 2_000_000


def hinges(x: Floats, knots: Floats) -> Floats:
    """Rows by inputs by terms: each input, then how far it is above and below each knot."""
    gaps = x[:, :, None] - knots
    return np.concatenate([x[:, :, None], np.maximum(gaps, 0), np.minimum(gaps, 0)], axis=2)


@stored("flavor-curves")
@dataclass(frozen=True, eq=False)
class Curves:
    """A sum of one bent line for each input, such as a compound that is only tasted above a threshold."""

    knots: Floats
    coefficients: Floats  # inputs by terms by targets
    intercept: Floats

    def predict(self, x: Floats) -> Floats:
        flat = self.coefficients.reshape(-1, self.coefficients.shape[2])
        parts = [hinges(rows, self.knots).reshape(len(rows), -1) @ flat for rows in _chunks(x, len(flat))]
        return np.vstack(parts) + self.intercept


@stored("flavor-interactions")
@dataclass(frozen=True, eq=False)
class Interactions:
    """A linear model with products of two inputs."""

    linear: Floats  # inputs by targets
    pairs: Ints  # products by 2
    coefficients: Floats  # products by targets
    intercept: Floats

    def predict(self, x: Floats) -> Floats:
        first, second = self.pairs.T
        parts = [(rows[:, first] * rows[:, second]) @ self.coefficients for rows in _chunks(x, len(first))]
        return x @ self.linear + np.vstack(parts) + self.intercept


@stored("flavor-widening")
@dataclass(frozen=True, eq=False)
class Widening:
    """A form whose errors grow, or shrink, with its predictions: all agree on a beer that is not sour at all."""

    form: Form
    center: Floats
    slopes: Floats

    def predict(self, x: Floats) -> Floats:
        return self.form.predict(x)

    def spread(self, x: Floats) -> Floats:
        return np.asarray(np.clip(1 + self.slopes * (self.predict(x) - self.center), 0.5, 3))


def _chunks(x: Floats, width: int) -> list[Floats]:
    step = max(1, _CELLS_AT_ONCE // max(width, 1))
    return [x[start : start + step] for start in range(0, len(x), step)]
