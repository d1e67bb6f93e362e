import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from demijohn.learn.gaussian_process import fit_processes
from demijohn.learn.kernels import squared_distances
from demijohn.learn.ridge import Basis, ridge_from_gram


@pytest.mark.parametrize("columns", [4, 30])
def test_ridge_and_its_leave_one_out_errors_equal_scikit_learns(columns):
    random = np.random.default_rng(0)
    x = random.normal(size=(15, columns))
    y = x[:, :4].sum(axis=1) + random.normal(size=15)
    centered = x - x.mean(axis=0)
    fit = Basis.of(centered).ridge(y)
    assert fit.weights @ centered == pytest.approx(Ridge(fit.penalty).fit(x, y).coef_, abs=1e-6)
    assert fit.residuals == pytest.approx(y - cross_val_predict(Ridge(fit.penalty), x, y, cv=LeaveOneOut()), abs=1e-5)


def test_each_target_of_a_kernel_fit_has_its_own_penalty():
    x, y = wavy(30)
    both, kernel = np.column_stack([y, y + np.random.default_rng(0).normal(size=30)]), x @ x.T
    both += x[:, :1] * [9, 1]
    fit = ridge_from_gram(kernel, both)
    assert fit.penalty[0] < fit.penalty[1]
    assert kernel @ fit.weights + fit.intercept == pytest.approx(Ridge(fit.penalty).fit(x, both).predict(x))


def predicted(process, x):
    return np.exp(-process.gamma * squared_distances(x, process.centers)) @ process.weights + process.intercept


def wavy(samples):
    random = np.random.default_rng(samples)
    x = random.uniform(-2, 2, (samples, 2))
    return x, 5 + np.sin(x[:, 0]) * x[:, 1] + random.normal(0, 0.05, samples)


def test_the_process_equals_scikit_learns_with_a_free_mean():
    (x, y), new = wavy(40), wavy(5)[0]
    (process,) = fit_processes(x, y, (1.0,))
    kernel = ConstantKernel(1e6) + RBF((2 * process.gamma) ** -0.5)
    peer = GaussianProcessRegressor(kernel, alpha=process.fit.penalty, optimizer=None).fit(x, y)
    assert predicted(process, new) == pytest.approx(peer.predict(new), abs=1e-4)


def test_many_samples_share_400_centers_and_reach_the_noise():
    (x, y), (new, true) = wavy(700), wavy(200)
    (process,) = fit_processes(x, y, (1.0,))
    assert len(process.centers) == 400
    assert np.std(predicted(process, new) - true) < 0.06
