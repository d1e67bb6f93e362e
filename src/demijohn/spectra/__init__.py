"""Measure extract, alcohol and more from NIR or UV-Vis spectra."""

from demijohn.spectra.calibration import Calibration, Comparison, compare, fit, load
from demijohn.spectra.daily.measuring import Measurements, predict
from demijohn.spectra.examples import write_examples
from demijohn.spectra.files.reading import Spectra, SpectraSource, read
from demijohn.spectra.files.scans import Scans

__all__ = [
    "Calibration",
    "Comparison",
    "Measurements",
    "Scans",
    "Spectra",
    "SpectraSource",
    "compare",
    "fit",
    "load",
    "predict",
    "read",
    "write_examples",
]
