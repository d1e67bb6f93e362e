"""The flavor methods, and what else `models` needs to know about them."""

import numpy as np

from demijohn.flavor.predicting import paper
from demijohn.flavor.predicting.blend import fit_blend
from demijohn.flavor.predicting.preparation import Preparation, WildReadings
from demijohn.flavor.predicting.reading import LEAST_SAMPLES, reference_of
from demijohn.flavor.predicting.reports import fit_report, predict_report
from demijohn.models import Dataset, Job, Method
from demijohn.models.outliers import Screen, Subspace

METHODS = [
    Method("auto", "A blend of smooth kernels, bent lines and extra trees, weighted by inner validation.", fit_blend),
    *paper.METHODS,
]


def _screens(data: Dataset, random: np.random.Generator) -> tuple[Screen, ...]:
    reference = reference_of(data)
    chemistry = np.arange(data.x.shape[1]) < len(reference.compounds)
    prepared = Preparation.learn(data.x).weighted(chemistry.astype(float))
    words = ("more extreme than the fitted samples", "an unfamiliar mix of compounds")
    return WildReadings.learn(reference.chemistry, reference.compounds), Subspace.fit(data, random, words, (prepared,))


JOB = Job("flavor", METHODS, _screens, lambda data: 5, LEAST_SAMPLES, fit_report, predict_report)
