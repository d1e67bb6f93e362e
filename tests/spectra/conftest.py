import pandas as pd
import pytest

from demijohn import spectra


def frame_fixture(name):
    @pytest.fixture
    def frame(examples):
        return pd.read_csv(examples / f"simulated_{name}.csv", encoding="utf-8-sig")

    return frame


beers = frame_fixture("spectra")
new = frame_fixture("new_spectra")
checks = frame_fixture("check_spectra")
second = frame_fixture("second_instrument")


@pytest.fixture(scope="session")
def pls(examples):
    """A quick calibration of extract and alcohol."""
    return spectra.fit(examples / "simulated_spectra.csv", method="pls")


@pytest.fixture(scope="session")
def auto(examples):
    return spectra.fit(examples / "simulated_spectra.csv", "extract", folds=4)
