import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from demijohn.runtime import single_threaded
from demijohn.spectra import estimators


@pytest.fixture(autouse=True)
def _one_thread():
    with single_threaded():  # on these tiny arrays, threads only wait for each other
        yield


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "name",
    [
        "AutoCalibration",
        "PLS",
        "IntervalPLS",
        "OneStandardErrorLasso",
        "GaussianProcess",
        "PCR",
        "PCANetwork",
        "RReliefF",
        "SavitzkyGolay",
    ],
)
def test_it_passes_scikit_learns_checks(name):
    results = check_estimator(getattr(estimators, name)())
    assert sum(result["status"] == "passed" for result in results) > 30


def test_they_work_in_a_pipeline_and_a_search(beers, checks):
    steps = estimators.SavitzkyGolay(7, 1), estimators.RReliefF(keep=50), estimators.PLS()
    search = GridSearchCV(make_pipeline(*steps), {"pls__components": [1, 6]}, cv=3).fit(
        beers.iloc[:, 3:], beers.extract
    )
    assert search.best_params_ == {"pls__components": 6}
    assert np.std(search.predict(checks.iloc[:, 3:]) - checks.extract) < 0.1
