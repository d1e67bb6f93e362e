"""The mean of a Gaussian process with a squared-exponential kernel, which is kernel ridge regression."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.learn.kernels import squared_distances
from demijohn.learn.ridge import Basis, RidgeFit, ridge_from_gram

_MOST_CENTERS = 400


@dataclass(frozen=True, eq=False)
class Process:
    """It predicts `exp(-gamma * squared_distances(x, centers)) @ weights + intercept`."""

    centers: Floats
    gamma: float
    weights: Floats
    intercept: float
    fit: RidgeFit


def fit_processes(x: Floats, y: Floats, sharpness: tuple[float, ...]) -> list[Process]:
    """One for each `sharpness`, which is gamma times the mean squared distance between samples.

    Signal and noise levels maximize the marginal likelihood. Past 400 samples, 400 of them are the centers
    (Nyström's approximation).
    """
    rows = np.linspace(0, len(x) - 1, min(len(x), _MOST_CENTERS)).astype(int)
    centers = x if len(rows) == len(x) else x[rows]
    distances = squared_distances(x, centers)
    processes = []
    for gamma in np.array(sharpness) / (distances.mean() or 1):
        kernel = np.exp(-gamma * distances)
        means = kernel.mean(axis=0)
        if len(rows) == len(x):
            fit = ridge_from_gram(kernel, y)
            weights = fit.weights
        else:
            among = Basis.of_gram(kernel[rows])
            whitening = among.vectors / np.sqrt(among.values)
            features = (kernel - means) @ whitening
            fit = Basis.of(features).ridge(y)
            weights = whitening @ (fit.weights @ features)
        processes.append(Process(centers, float(gamma), weights, float(y.mean() - means @ weights), fit))
    return processes
