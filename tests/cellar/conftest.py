import time

import numpy as np
import pytest

from demijohn.cellar import batches, open_cellar, readings
from demijohn.recipe import Fermentable, FermentableAddition, Hop, HopAddition, Recipe, Yeast, YeastAddition


@pytest.fixture
def cellar():
    with open_cellar() as opened:
        yield opened


@pytest.fixture(scope="session")
def ale():
    """2 kg of 78% malt in 10 L is 60.165 points at full efficiency."""
    return Recipe(
        "Plain",
        10,
        75,
        (FermentableAddition(Fermentable("Pale Malt", "grain", 78, 3, lintner=45), 2),),
        (HopAddition(Hop("Cascade", 6), 0.02),),
        (YeastAddition(Yeast("Safale S-04", 75, min_c=15, max_c=22)),),
    )


@pytest.fixture
def fermenting(cellar):
    """Start a simulated batch whose hourly readings, up to now, fall from `og` and level off at `end`."""

    def start(name, hours, og=1.05, end=1.011, celsius=19.0, **options):
        began, since = time.time() - 3600 * hours, np.arange(hours + 1.0)
        batch, _ = batches.start(cellar, name, at=began, **options)
        sg = end + (og - end) * 0.5 ** ((since / 40) ** 2.2)
        readings.add_log(cellar, batch.id, zip(began + 3600 * since, sg, np.full(len(sg), celsius), strict=True))
        return batch

    return start
