"""The methods of calibration, and what else `models` needs to know about spectra."""

import inspect
from collections.abc import Callable
from typing import Concatenate

import numpy as np

from demijohn.models import Dataset, Fitted, Job, Method, fit_each_target
from demijohn.models.outliers import Screen
from demijohn.spectra.files.dataset import reader_of
from demijohn.spectra.methods import latent, scores, selected
from demijohn.spectra.methods.auto import auto
from demijohn.spectra.methods.choices import Result, Samples
from demijohn.spectra.methods.lasso import lasso
from demijohn.spectra.reports.fitting import fit_report
from demijohn.spectra.reports.measuring import predict_report
from demijohn.spectra.screen import fit_screen

_LEAST_SAMPLES = 8


def _method(
    name: str, summary: str, fit_one: Callable[Concatenate[Samples, np.random.Generator, ...], Result]
) -> Method:
    def fit(data: Dataset, random: np.random.Generator, **settings: object) -> Fitted:
        def one_target(one: Dataset) -> Fitted:
            return Fitted(*fit_one(Samples(one.x, one.y[:, 0], reader_of(one).axis, one.groups), random, **settings))

        return fit_each_target(data, one_target)

    fit.__signature__ = inspect.signature(fit_one)  # type: ignore[attr-defined]  # it names the settings
    return Method(name, summary, fit)


METHODS = [
    _method("auto", "It tries hundreds of wavelength ranges, treatments and models, and averages the best.", auto),
    _method("pls", "Partial least squares on all wavelengths.", latent.pls),
    _method("ipls", "Partial least squares on the best run of wavelength intervals.", latent.interval_pls),
    _method("lasso", "A line through the few wavelengths that a penalty leaves.", lasso),
    _method("gp", "A Gaussian process on all wavelengths.", selected.gaussian_process),
    _method("relief-pls", "Partial least squares on the wavelengths that RReliefF ranks highest.", selected.relief_pls),
    _method("relief-gp", "A Gaussian process on the wavelengths that RReliefF ranks highest.", selected.relief_process),
    _method("pcr", "Regression on the significant principal components.", scores.pcr),
    _method("pca-network", "A small neural network on the significant principal components.", scores.pca_network),
]


def _screens(data: Dataset, random: np.random.Generator) -> tuple[Screen, ...]:
    reader = reader_of(data)
    return (fit_screen(data.x, reader.axis, reader.unit, data.groups, random)[0],)


def _folds(data: Dataset) -> int:
    """Few samples can't spare a fifth of their number."""
    return 10 if len(data) <= 150 else 5


JOB = Job("spectra", METHODS, _screens, _folds, _LEAST_SAMPLES, fit_report, predict_report)
