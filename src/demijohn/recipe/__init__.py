"""The recipe job."""
