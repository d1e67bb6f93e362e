from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from demijohn import InputError, models
from demijohn.models.validation import score


@pytest.fixture
def random():
    return np.random.default_rng(1)


def test_leave_one_out_agrees_with_scikit_learn(job, dataset, random):
    x, y = random.normal(size=(20, 3)), random.normal(size=20)
    expected = cross_val_predict(LinearRegression(), x, y, cv=LeaveOneOut())
    (found,) = models.fit(job, dataset(x, y), job.method("line"), models.Plan(folds=20, repeats=2)).scores
    assert found.rmse == pytest.approx(np.sqrt(np.mean((expected - y) ** 2)))
    assert found.r2 == pytest.approx(r2_score(y, expected))


def test_a_choice_of_inputs_is_made_inside_the_folds(job, dataset, random):
    x, y = random.normal(size=(40, 2000)), random.normal(size=40)
    fit = models.fit(job, dataset(x, y), job.method("line").using(keep=10), models.Plan())
    assert r2_score(y, fit.model.form.predict(x)) > 0.6
    assert fit.scores[0].r2 < 0.05


@pytest.mark.parametrize("twins", ["duplicates", "groups"])
def test_twins_stay_in_one_fold(job, dataset, random, twins):
    x, y = np.tile(random.normal(size=(50, 3)), (2, 1)), np.tile(random.normal(size=50), 2)
    data = (
        dataset(x, y) if twins == "duplicates" else dataset(x + random.normal(0, 1e-6, x.shape), y, np.arange(100) % 50)
    )
    assert models.fit(job, data, job.method("nearest"), models.Plan()).scores[0].r2 < 0


def test_strata_are_spread_over_the_folds(dataset, random):
    data = replace(dataset(np.zeros((30, 1)), np.zeros(30)), strata=np.arange(30) // 10)
    assert [np.bincount(data.strata[rows]).tolist() for rows in models.split(data, 5, random)] == [[2, 2, 2]] * 5


def test_intervals_have_the_width_of_the_noise(job, line_fit):
    new = pd.DataFrame({"x1": [1.0], "x0": [1.0]})
    for level, deviations in {0.5: 0.674, 0.9: 1.645}.items():
        found = models.predict(job, line_fit, new, level)
        assert found.values[0, 0] == pytest.approx(1, abs=0.1)
        assert (found.high - found.low)[0, 0] == pytest.approx(2 * 0.5 * deviations, rel=0.1)


def test_a_higher_level_is_wider_even_with_few_samples(job, dataset, random):
    fit = models.fit(
        job, dataset(random.normal(size=(12, 1)), random.normal(size=12)), job.method("line"), models.Plan()
    )
    widths = [fit.model.validation.half_widths(level)[0] for level in (0.8, 0.9, 0.95, 0.99)]
    assert (np.diff(widths) > 0).all()


def test_rows_that_err_together_count_as_one_sample():
    errors = np.repeat([1.0, -2.0, 3.0, -4.0], 25).reshape(1, -1, 1)
    rows = models.Validation(("y",), 4, np.zeros((100, 1)), errors, np.ones_like(errors))
    assert rows.half_widths(0.9) == pytest.approx([4])
    # Four errors reach the 80% level, and the normal curve takes it from there to 90%.
    assert replace(rows, groups=np.arange(100) // 25).half_widths(0.9) == pytest.approx([4 * 1.6449 / 1.2816], rel=1e-3)


def test_a_far_sample_is_flagged_with_its_reason(job, line_fit):
    near, far = models.predict(job, line_fit, pd.DataFrame({"x0": [1.0, 40.0], "x1": 0.0})).records()
    assert (near["outlier"], far["outlier"]) == (False, True)
    assert far["reason"].startswith("x0 is 40 (fitted on -")


def test_without_validation_there_are_no_intervals(job, line_fit):
    fit = models.fit(job, line_fit.data, job.method("line"), None)
    assert fit.scores == []
    assert np.isnan(models.predict(job, fit, pd.DataFrame({"x0": [1.0], "x1": 0.0})).low).all()


def test_compare_gives_the_figures_of_fit_and_ranks_them(job, line_fit):
    comparison = models.compare(job, line_fit.data, job.methods, models.Plan())
    assert comparison.validations[0].scores == line_fit.scores
    assert comparison.mean_ranks.tolist() == [1, 2]


def test_a_target_that_hardly_varies_has_no_r2():
    assert score("y", np.r_[np.zeros(99), 1], np.zeros(100)).r2 is None


def test_too_few_different_samples_are_refused(job, dataset):
    with pytest.raises(InputError, match="'y' has values for 2 different samples"):
        models.fit(job, dataset(np.tile([[1.0], [2.0]], (10, 1)), np.arange(20.0)), job.method("line"), models.Plan())


def test_an_unknown_method_or_setting_is_refused(job):
    with pytest.raises(InputError, match="Did you mean 'nearest'"):
        job.method("neerest")
    with pytest.raises(InputError, match="line has no setting 'epochs'"):
        job.method("line").using(epochs=5)
