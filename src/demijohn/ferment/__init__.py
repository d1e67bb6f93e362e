"""Know sugar and alcohol without sampling, and when the tank will be done."""

from demijohn.ferment.examples import write_examples
from demijohn.ferment.sensor.comparing import TankComparison, compare
from demijohn.ferment.sensor.estimates import Estimates
from demijohn.ferment.sensor.settings import GeneticSettings, NetworkSettings
from demijohn.ferment.sensor.verbs import estimate, fit, load, predict, save_scaled
from demijohn.ferment.sheets import read_sheets

__all__ = [
    "Estimates",
    "GeneticSettings",
    "NetworkSettings",
    "TankComparison",
    "compare",
    "estimate",
    "fit",
    "load",
    "predict",
    "read_sheets",
    "save_scaled",
    "write_examples",
]
