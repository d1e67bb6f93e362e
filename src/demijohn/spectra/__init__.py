"""Measure extract, alcohol and more from NIR or UV-Vis spectra."""

from demijohn.spectra.bench import Acidity, Colors, acidity, color
from demijohn.spectra.calibration import Calibration, Comparison, compare, fit, load
from demijohn.spectra.daily.checking import Check, validate
from demijohn.spectra.daily.exploring import Exploration, explore
from demijohn.spectra.daily.measuring import Measurements, predict
from demijohn.spectra.daily.transfer import Transfer, transfer
from demijohn.spectra.examples import write_examples
from demijohn.spectra.files.converting import Converted, convert
from demijohn.spectra.files.reading import Spectra, SpectraSource, read
from demijohn.spectra.files.scans import Scans
from demijohn.spectra.planning.brews import BrewPlan, plan
from demijohn.spectra.planning.selection import Selection, select

__all__ = [
    "Acidity",
    "BrewPlan",
    "Calibration",
    "Check",
    "Colors",
    "Comparison",
    "Converted",
    "Exploration",
    "Measurements",
    "Scans",
    "Selection",
    "Spectra",
    "SpectraSource",
    "Transfer",
    "acidity",
    "color",
    "compare",
    "convert",
    "explore",
    "fit",
    "load",
    "plan",
    "predict",
    "read",
    "select",
    "transfer",
    "validate",
    "write_examples",
]
