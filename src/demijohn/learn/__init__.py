"""Estimators: arrays in, arrays out. Only those that scikit-learn lacks or is too slow at."""
