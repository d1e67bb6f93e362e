"""Gravity, alcohol and color: the formulas that more than one job needs."""
