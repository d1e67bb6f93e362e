import pandas as pd
import pytest

from demijohn import ferment


@pytest.fixture
def tanks(examples):
    return pd.read_csv(examples / "simulated_tanks.csv")


@pytest.fixture(scope="session")
def sensor(examples):
    return ferment.fit(examples / "simulated_tanks.csv", folds=3)
