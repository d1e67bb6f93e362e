"""The plain forms that fitted models reduce to. Predicting from them needs only numpy."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from demijohn.arrays import Floats
from demijohn.learn.kernels import squared_distances
from demijohn.learn.network import ACTIVATIONS
from demijohn.models.steps import Step, apply_steps
from demijohn.models.storage import stored


class Form(Protocol):
    def predict(self, x: Floats) -> Floats:
        """A row for each row of `x`, and a column for each target."""


@runtime_checkable
class Uneven(Protocol):
    """A form that knows where it is less sure. Validation finds how much less."""

    def spread(self, x: Floats) -> Floats:
        """Positive numbers, shaped like the prediction, in proportion to its expected error."""


@runtime_checkable
class Bounded(Protocol):
    """A form whose targets have physical limits, which intervals then keep to."""

    def bounds(self, x: Floats) -> tuple[Floats, Floats]: ...


@stored("linear")
@dataclass(frozen=True, eq=False)
class Linear:
    coefficients: Floats  # inputs by targets
    intercept: Floats

    def predict(self, x: Floats) -> Floats:
        return x @ self.coefficients + self.intercept


@stored("kernel")
@dataclass(frozen=True, eq=False)
class KernelExpansion:
    """A sum of Gaussian bumps, one around each center."""

    centers: Floats
    gamma: float
    weights: Floats  # centers by targets
    intercept: Floats

    def predict(self, x: Floats) -> Floats:
        return np.exp(-self.gamma * squared_distances(x, self.centers)) @ self.weights + self.intercept


@stored("network")
@dataclass(frozen=True, eq=False)
class Network:
    """A multilayer perceptron, with a matrix, a bias and an activation for each layer after the input."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]
    activations: tuple[str, ...]

    def predict(self, x: Floats) -> Floats:
        for weights, bias, activation in zip(self.weights, self.biases, self.activations, strict=True):
            x = ACTIVATIONS[activation](x @ weights + bias)
        return x


@stored("rescaled")
@dataclass(frozen=True, eq=False)
class Rescaled:
    """A form that was fitted to scaled targets."""

    form: Form
    factor: Floats
    offset: Floats

    def predict(self, x: Floats) -> Floats:
        return self.form.predict(x) * self.factor + self.offset


@stored("pipeline")
@dataclass(frozen=True, eq=False)
class Pipeline:
    steps: tuple[Step, ...]
    form: Form

    def predict(self, x: Floats) -> Floats:
        return self.form.predict(apply_steps(self.steps, x))


@stored("blend")
@dataclass(frozen=True, eq=False)
class Blend:
    forms: tuple[Form, ...]
    weights: Floats  # forms by targets

    def predict(self, x: Floats) -> Floats:
        parts = [form.predict(x) * weight for form, weight in zip(self.forms, self.weights, strict=True)]
        return np.asarray(sum(parts))


@stored("side-by-side")
@dataclass(frozen=True, eq=False)
class SideBySide:
    """Each form predicts the next of the targets."""

    forms: tuple[Form, ...]

    def predict(self, x: Floats) -> Floats:
        return np.hstack([form.predict(x) for form in self.forms])
