"""Limits on the input and the options of the spectra job."""

from demijohn.limits import Limit

POINTS = Limit(5, 200_000)  # in one spectrum
FILES = 20_000
SAMPLES = 20_000
LARGEST = 1e30  # of any value, so that squares and their sums stay finite

COMPONENTS = Limit(1, 60)
INTERVALS = Limit(2, 40)
NEIGHBORS = Limit(1, 100)
KEEP_PERCENT = Limit(0.1, 100)
HIDDEN = Limit(1, 30)
SELECTED = Limit(2, SAMPLES)
INGREDIENTS = Limit(2, 6)
PROCESS_VARIABLES = Limit(0, 2)
RUNS = Limit(2, 300)
ABSORBANCE = Limit(0, 10)
DILUTION = Limit(1, 1000)
MILLILITERS = Limit(0.001, 10_000)
NORMALITY = Limit(0.0001, 20)
