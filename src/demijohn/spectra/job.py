"""The methods of calibration, and what else `models` needs to know about spectra."""

import numpy as np

from demijohn.models import Dataset, Job, Method
from demijohn.models.outliers import Screen, Subspace
from demijohn.spectra.ensemble import fit_ensemble
from demijohn.spectra.reports import fit_report, predict_report

METHODS = [Method("auto", "An average of the wavelength windows that predict best.", fit_ensemble)]


def _screens(data: Dataset, random: np.random.Generator) -> tuple[Screen, ...]:
    return (Subspace.fit(data, random, ("more extreme than the calibration samples", "an unfamiliar shape")),)


JOB = Job("spectra", METHODS, _screens, lambda data: 10, 8, fit_report, predict_report)
