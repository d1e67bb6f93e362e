"""LASSO as MATLAB's `lasso` does it: standardized wavelengths, 100 penalties, and the one-standard-error rule."""

import warnings

import numpy as np

from demijohn.arrays import Floats
from demijohn.models.steps import Scale
from demijohn.report import counted
from demijohn.spectra.methods.choices import Choices, Curve, Result, Samples, folds_of

_FOLDS = 3  # as in the paper
_PENALTIES = np.logspace(0, -4, 100)  # times the least that leaves no wavelength
_MOST_STEPS = 2000


def lasso(samples: Samples, random: np.random.Generator) -> Result:
    x, y = samples.x, samples.y
    penalties = _PENALTIES * (np.abs((y - y.mean()) @ Scale.standardizing(x).apply(x)).max() / len(y) or 1)
    squares = []
    for held in folds_of(samples, _FOLDS, random):
        path = lasso_path(x[~held], y[~held], penalties)
        predicted = (x[held] - x[~held].mean(axis=0)) @ path.T + y[~held].mean()
        squares.append(((predicted - y[held, None]) ** 2).mean(axis=0))
    mean, error = np.mean(squares, axis=0), np.std(squares, axis=0, ddof=1) / np.sqrt(len(squares))
    chosen = int(np.argmax(mean <= (mean + error)[mean.argmin()]))
    coefficients = lasso_path(x, y, penalties[[chosen]])[0]
    kept = np.count_nonzero(coefficients)
    curve = Curve(
        "Penalty", penalties, np.sqrt(mean), penalties[chosen], np.sqrt(mean + error) - np.sqrt(mean), log=True
    )
    summary = f"{counted(int(kept), 'wavelength')}, at the largest penalty within one standard error of the best."
    return samples.linear(coefficients), Choices(summary, int(kept), curve, coefficients)


def lasso_path(x: Floats, y: Floats, penalties: Floats) -> Floats:
    """A row of coefficients for each penalty. Least-angle regression is exact where coordinate descent crawls."""
    from sklearn.linear_model import lars_path

    # Neighbouring wavelengths are near copies. It drops those and carries on, which a user need not hear.
    warnings.filterwarnings("ignore", module=r"sklearn\.linear_model\._least_angle")
    scale, size = Scale.standardizing(x), y.std() or 1
    knots, _, path = lars_path(
        scale.apply(x), (y - y.mean()) / size, method="lasso", alpha_min=penalties.min() / size, max_iter=_MOST_STEPS
    )
    # The path is straight between its knots.
    place = np.interp(-penalties / size, -knots, np.arange(len(knots)))
    before, after = np.floor(place).astype(int), np.ceil(place).astype(int)
    between = path[:, before] + (place - before) * (path[:, after] - path[:, before])
    return np.asarray(between.T * scale.factor * size)
