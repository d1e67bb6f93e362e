"""The default calibration: an average of ridge fits over wavelength windows."""

import numpy as np

from demijohn.learn.ridge import ridge_from_gram
from demijohn.models import Dataset, Fitted, fit_each_target
from demijohn.models.forms import Linear
from demijohn.models.steps import Scale

_EDGES = 11
_KEPT = 5


def fit_ensemble(data: Dataset, random: np.random.Generator) -> Fitted:
    return fit_each_target(data, _fit_one)


def _fit_one(data: Dataset) -> Fitted:
    scale = Scale.standardizing(data.x)
    x, edges = scale.apply(data.x), np.linspace(0, data.x.shape[1], _EDGES).astype(int)
    windows = [slice(start, stop) for start in edges for stop in edges if stop > start]
    fits = [(window, ridge_from_gram(x[:, window] @ x[:, window].T, data.y)) for window in windows]
    best = sorted(fits, key=lambda pair: float((pair[1].residuals ** 2).sum()))[:_KEPT]
    coefficients = np.zeros((x.shape[1], 1))
    for window, ridge in best:
        coefficients[window] += x[:, window].T @ ridge.weights * scale.factor[window, None] / len(best)
    return Fitted(Linear(coefficients, data.y.mean(axis=0) - scale.center @ coefficients))
