import pandas as pd
import pytest

from demijohn import flavor
from demijohn.runtime import cores


@pytest.fixture(autouse=True)
def _one_core():
    with cores(1):
        yield


@pytest.fixture
def chemistry(examples):
    return pd.read_csv(examples / "simulated_chemistry.csv")


@pytest.fixture
def sensory(examples):
    return pd.read_csv(examples / "simulated_panel.csv")


@pytest.fixture(scope="session")
def fitted(examples):
    with cores(1):
        return flavor.fit(
            examples / "simulated_chemistry.csv", examples / "simulated_panel.csv", style="style", folds=3
        )


@pytest.fixture(scope="session")
def quick(examples):
    """A model that fits in no time, for tests that refit."""
    tables = examples / "simulated_chemistry.csv", examples / "simulated_panel.csv"
    with cores(1):
        return flavor.fit(*tables, style="style", method="svr", budget=1, folds=3)
