"""Measure extract, alcohol and more from NIR or UV-Vis spectra."""

from demijohn.spectra.calibration import compare, fit, load, predict

__all__ = ["compare", "fit", "load", "predict"]
