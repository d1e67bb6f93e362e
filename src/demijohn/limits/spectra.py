"""Limits on the options of the spectra job."""
