"""Limits on what a recipe may ask for."""

from demijohn.limits import Limit

ABV = Limit(0.3, 25)
IBU = Limit(0, 2000)
SRM = Limit(1, 200)
EBC = Limit(2, 394)
OG = Limit(1.003, 1.25)
FG = Limit(0.98, 1.1)
LITERS = Limit(1, 100_000)
EFFICIENCY = Limit(20, 100)
BOIL_MINUTES = Limit(0, 240)
RECIPE_COUNT = Limit(1, 500)
SACK_KG = Limit(1, 1000)
HOP_TIMES = 12

# A stock and its lines.
STOCK_LINES = 2000
STOCK_AMOUNT = Limit(0, 1_000_000)
ALPHA = Limit(0, 80)
YIELD = Limit(0, 105)
LOVIBOND = Limit(0, 2000)
MAX_PERCENT = Limit(0, 100)
LINTNER = Limit(0, 500)
ATTENUATION = Limit(5, 100)
IBU_GAL_PER_LB = Limit(0, 1000)
PRICE = Limit(0, 1_000_000_000)

# Recipe files. A real library nests about 20 deep, and takes 30 kB for each recipe.
FILE_BYTES = 50_000_000
FILE_DEPTH = 100
ADDITIONS = 1000  # in one recipe
