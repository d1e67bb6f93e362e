"""Optimizers over any objective, and the measures of their runs."""
