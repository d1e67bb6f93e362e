"""A small job of its own, so that these tests check `models` and no job's method."""

from dataclasses import dataclass

import numpy as np
import pytest

from demijohn import models
from demijohn.learn.kernels import squared_distances
from demijohn.models.forms import Linear
from demijohn.models.outliers import Fences
from demijohn.report import Report


@models.stored("test-reader")
@dataclass(frozen=True)
class Columns:
    names: tuple[str, ...]

    def read(self, table):
        return models.Inputs(tuple(map(str, range(len(table)))), table.named(self.names))


@dataclass(frozen=True)
class Nearest:
    data: models.Dataset

    def predict(self, x):
        return self.data.y[squared_distances(x, self.data.x).argmin(axis=1)]


def least_squares(data, random, keep=None):
    """On the `keep` inputs that correlate best with the target: a choice that can overfit."""
    x, y = data.x - data.x.mean(axis=0), data.y - data.y.mean(axis=0)
    best = np.argsort(-np.abs(x.T @ y[:, 0]))[:keep]
    coefficients = np.zeros((x.shape[1], 1))
    coefficients[best] = np.linalg.lstsq(x[:, best], y)[0]
    return models.Fitted(Linear(coefficients, data.y.mean(axis=0) - data.x.mean(axis=0) @ coefficients))


@pytest.fixture(scope="session")
def job():
    methods = [
        models.Method("line", "Least squares.", least_squares),
        models.Method("nearest", "The nearest sample.", lambda data, random: models.Fitted(Nearest(data))),
    ]
    return models.Job(
        "test", methods, lambda data, random: (Fences.around(data, [0], 0.5),), lambda data: 5, 5, Report, Report
    )


@pytest.fixture(scope="session")
def dataset():
    def make(x, y, groups=None):
        names = tuple(f"x{column}" for column in range(x.shape[1]))
        groups = np.arange(len(x)) if groups is None else groups
        ids = tuple(map(str, range(len(x))))
        return models.Dataset(ids, x, y[:, None], names, ("y",), Columns(names), groups, sources=("lab/made.csv",))

    return make


@pytest.fixture(scope="session")
def line_fit(job, dataset):
    """y = 2·x0 − x1, with normal noise of deviation 0.5."""
    random = np.random.default_rng(0)
    x = random.normal(size=(1000, 2))
    return models.fit(job, dataset(x, x @ [2, -1] + random.normal(0, 0.5, 1000)), job.method("line"), models.Plan())
