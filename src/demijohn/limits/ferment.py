"""Limits on the options of the ferment job."""
