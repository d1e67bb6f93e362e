"""Limits on what a recipe may ask for."""

from demijohn.limits import Limit

ABV = Limit(0.3, 25)
IBU = Limit(0, 2000)
SRM = Limit(1, 200)
LITERS = Limit(1, 100_000)
EFFICIENCY = Limit(20, 100)
BOIL_MINUTES = Limit(0, 240)
RECIPE_COUNT = Limit(1, 500)
