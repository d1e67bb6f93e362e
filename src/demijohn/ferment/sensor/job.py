"""The sensor's methods, and what else `models` needs to know about fermentation."""

import numpy as np

from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.blending import fit_auto, fit_kinetic
from demijohn.ferment.sensor.paper import fit_network, fit_network_ga
from demijohn.ferment.sensor.reports import fit_report, predict_report
from demijohn.models import Dataset, Job, Method
from demijohn.models.outliers import Fences, Screen

METHODS = [
    Method(
        "auto",
        "Kinetics and mass balance, corrected by the other inputs as far as that helped on batches left out.",
        fit_auto,
    ),
    Method("kinetic", "Rate laws in time, temperature and biomass, with alcohol from the sugar used.", fit_kinetic),
    Method("network", "A multilayer perceptron, trained sample by sample from Xavier's start.", fit_network),
    Method("network-ga", "The same network, from starting weights that a genetic algorithm chose.", fit_network_ga),
]


def _screens(data: Dataset, random: np.random.Generator) -> tuple[Screen, ...]:
    return (Fences.around(data, rows.present(data.x), 0.4),)


JOB = Job("ferment", METHODS, _screens, lambda data: 10, 2, fit_report, predict_report)
