"""Hydrometers that post their readings: their addresses, wire formats, periods in a batch and calibration."""
