"""The ferment job."""
