"""The methods of calibration. Each takes spectra, one target and the axis, and returns a form with its `Choices`."""
