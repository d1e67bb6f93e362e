"""Living with a calibration: looking at spectra, measuring, checking it, and moving it to another instrument."""
