"""The methods as scikit-learn estimators, for its pipelines and searches. Importing this loads scikit-learn.

Rows are spectra. `axis` gives the columns' wavelengths, and is needed only where they are unevenly spaced.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, RegressorMixin, TransformerMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from demijohn.arrays import Floats, Mask
from demijohn.learn.relief import rrelieff, strongest
from demijohn.models import codes
from demijohn.spectra import preprocessing
from demijohn.spectra.methods import auto, lasso, latent, scores, selected
from demijohn.spectra.methods.choices import Result, Samples
from demijohn.spectra.methods.latent import Components

_LEAST_SAMPLES = 4


def _axis(given: ArrayLike | None, points: int) -> Floats:
    axis = np.arange(float(points)) if given is None else np.asarray(given, float)
    if axis.shape != (points,) or abs(np.sign(np.diff(axis)).sum()) != points - 1:
        raise ValueError(f"axis must have {points} values that only rise or only fall.")
    return axis


def _fitted_input(estimator: Any, x: ArrayLike) -> Floats:
    check_is_fitted(estimator)
    return np.asarray(validate_data(estimator, x, dtype=np.float64, reset=False))


class _Calibration(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """After `fit`, `form_` is the plain model and `choices_` says what the method chose."""

    _method: ClassVar[Callable[..., Result]]

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        x, target = validate_data(self, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=_LEAST_SAMPLES)
        settings = self.get_params()
        axis = _axis(settings.pop("axis", None), x.shape[1])
        random = np.random.default_rng(check_random_state(settings.pop("random_state", 0)).randint(2**31))
        samples = Samples(x, target.astype(float), axis, codes(row.tobytes() for row in x))
        self.form_, self.choices_ = type(self)._method(samples, random, **settings)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        x = _fitted_input(self, X)
        return self.form_.predict(x)[:, 0]


class AutoCalibration(_Calibration):
    """The default: an average of the best windows, treatments and models."""

    _method = auto.auto

    def __init__(self, axis: ArrayLike | None = None, random_state: int | None = 0) -> None:
        self.axis, self.random_state = axis, random_state


class PLS(_Calibration):
    """`components` is a number, `"cv"` or `"99%"`."""

    _method = latent.pls

    def __init__(self, components: Components = "cv", random_state: int | None = 0) -> None:
        self.components, self.random_state = components, random_state


class IntervalPLS(_Calibration):
    _method = latent.interval_pls

    def __init__(self, intervals: int = 20, components: Components = "cv", random_state: int | None = 0) -> None:
        self.intervals, self.components, self.random_state = intervals, components, random_state


class OneStandardErrorLasso(_Calibration):
    _method = lasso.lasso

    def __init__(self, random_state: int | None = 0) -> None:
        self.random_state = random_state


class GaussianProcess(_Calibration):
    _method = selected.gaussian_process


class PCR(_Calibration):
    """With `"cv"`, Eastment and Krzanowski's test picks the components. It does not look at the target."""

    _method = scores.pcr

    def __init__(self, components: Components = "cv") -> None:
        self.components = components

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # on uncorrelated columns, which have no significant components
        return tags


class PCANetwork(PCR):
    _method = scores.pca_network

    def __init__(self, components: Components = "cv", hidden: int | None = None, random_state: int | None = 0) -> None:
        self.components, self.hidden, self.random_state = components, hidden, random_state


class RReliefF(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the `keep` percent of the wavelengths with the highest `weights_`."""

    def __init__(self, neighbors: int = 5, keep: float = 10) -> None:
        self.neighbors, self.keep = neighbors, keep

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        x, target = validate_data(self, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=2)
        self.weights_ = rrelieff(x, target.astype(float), self.neighbors)
        return self

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return np.isin(np.arange(len(self.weights_)), strongest(self.weights_, self.keep))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class SavitzkyGolay(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Derivatives are per unit of `axis`, whichever way it runs and however it is spaced."""

    def __init__(self, width: int = 11, derivative: int = 0, degree: int = 2, axis: ArrayLike | None = None) -> None:
        self.width, self.derivative, self.degree, self.axis = width, derivative, degree, axis

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        axis = _axis(self.axis, validate_data(self, X).shape[1])
        self.matrix_ = preprocessing.savitzky_golay(axis, self.width, self.derivative, self.degree)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        return _fitted_input(self, X) @ self.matrix_
