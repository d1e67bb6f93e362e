"""How much each input should count in a Gaussian kernel, exp(-Σ weight · difference²).

Inputs and targets are standardized. All targets share the weights.
"""

import numpy as np

from demijohn.arrays import Floats
from demijohn.learn.kernels import squared_distances

_TOTAL = 0.25  # two typical samples then have a kernel of exp(-0.5)
_STEPS, _STEP_SIZE = 20, 0.3


def shared_variance(x: Floats, y: Floats) -> Floats:
    """Each input's squared correlation with the targets, averaged over them."""
    return np.asarray(((x.T @ y / len(x)) ** 2).mean(axis=1))


def correlation_weights(x: Floats, y: Floats) -> Floats:
    """In proportion to the variance that an input shares with the targets, beyond the 1/n of chance."""
    weights = np.maximum(shared_variance(x, y) - 1 / len(x), 0.02 / len(x))
    return np.asarray(_TOTAL * weights / weights.sum())


def likelihood_weights(x: Floats, y: Floats) -> Floats:
    """Automatic relevance determination: Adam steps up a Gaussian process's marginal likelihood.

    A unit normal prior keeps the logarithms of the weights near those that the correlations suggest.
    """
    shared = shared_variance(x, y) + 0.2 / len(x)
    start = np.log(_TOTAL * shared / shared.sum())
    logs = np.r_[start, 0.0, np.log(0.5)]
    mean, square = np.zeros_like(logs), np.zeros_like(logs)
    for step in range(1, _STEPS + 1):
        gradient, moved = likelihood_gradient(x, y, logs), logs[:-2] - start
        gradient[:-2] -= moved - moved.mean()
        mean, square = 0.7 * mean + 0.3 * gradient, 0.95 * square + 0.05 * gradient**2
        direction = mean / (1 - 0.7**step) / (np.sqrt(square / (1 - 0.95**step)) + 1e-8)
        logs += _STEP_SIZE * (1 - step / (_STEPS + 5)) * direction
    return np.asarray(np.exp(logs[:-2]))


def likelihood_gradient(x: Floats, y: Floats, logs: Floats) -> Floats:
    """By the logarithms of the weights, of the signal's variance and of the noise's, which `logs` holds."""
    scaled, noise = x * np.exp(logs[:-2] / 2), np.exp(logs[-1])
    kernel = np.exp(logs[-2] - squared_distances(scaled, scaled))
    inverse = np.linalg.inv(kernel + noise * np.eye(len(x)))
    dual = inverse @ y
    by_kernel = 0.5 * (dual @ dual.T - y.shape[1] * inverse)
    pull = by_kernel * kernel
    by_weights = 2 * (((pull @ scaled) * scaled).sum(axis=0) - pull.sum(axis=1) @ scaled**2)
    return np.asarray(np.r_[by_weights, pull.sum(), noise * np.trace(by_kernel)])
