"""Limits on the tables and options of the flavor job."""

from demijohn.errors import InputError
from demijohn.limits import Limit

MOST_SAMPLES = 20_000
MOST_COMPOUNDS = 2_000
MOST_ATTRIBUTES = 500
MOST_STYLES = 200
MOST_PRODUCT_CELLS = 50_000_000
MOST_EXPLAINED = 2_000
MOST_TASTERS = 1_000
MOST_PRODUCTS = 1_000
MOST_SCORES = 20_000_000  # tasters times products times attributes

USUAL_BUDGET = 100
BUDGET = Limit(1, 10_000_000)
TEST_SHARE = Limit(0.1, 0.5)
REFITS = Limit(5, 1_000)
CHANGES = Limit(1, 10)
LITERS = Limit(0.01, 100_000)
PERCENTILE = Limit(50, 100)

ANSWERS = Limit(1, 10_000)
CORRECT = Limit(0, 10_000)
BALLOTS = Limit(1, 1_000)
D_PRIME = Limit(0.1, 6)
RISK = Limit(0.001, 0.25)
POWER = Limit(0.5, 0.999)

LEAST_REVIEWS = Limit(1, 100_000)


def check_count(source: str, count: int, what: str, most: int) -> None:
    if count > most:
        raise InputError(f"{source}: {count:,} {what} are over the limit of {most:,}.")


def has_room_for_products(samples: int, inputs: int) -> bool:
    """Whether the product of each pair of inputs, for every sample, fits in memory."""
    return samples * inputs * (inputs + 1) // 2 <= MOST_PRODUCT_CELLS
