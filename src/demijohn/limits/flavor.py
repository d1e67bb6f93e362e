"""Limits on the options of the flavor job."""
