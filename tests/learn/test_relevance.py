import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

from demijohn.learn.relevance import correlation_weights, likelihood_gradient, likelihood_weights

X = np.random.default_rng(0).normal(size=(80, 3))


def test_the_gradient_is_that_of_scikit_learns_gaussian_process():
    y, weights = np.column_stack([np.sin(X[:, 0]), X[:, 1]]), np.array([0.3, 0.1, 0.02])
    kernel = kernels.RBF((2 * weights) ** -0.5) * kernels.ConstantKernel(1.5) + kernels.WhiteKernel(0.2)
    process = GaussianProcessRegressor(kernel, optimizer=None).fit(X, y)
    by_lengths = process.log_marginal_likelihood(kernel.theta, eval_gradient=True)[1]
    found = likelihood_gradient(X, y, np.log([*weights, 1.5, 0.2]))
    assert found == pytest.approx(by_lengths * [-0.5, -0.5, -0.5, 1, 1], rel=1e-5)


def test_the_likelihood_finds_an_effect_that_correlation_misses():
    y = X[:, :1] ** 2 + X[:, 1:2]
    y = (y - y.mean()) / y.std()
    assert correlation_weights(X, y).argmax() == 1
    assert likelihood_weights(X, y).argsort().tolist() == [2, 1, 0]
