import subprocess
import sys
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import Lasso

from demijohn import spectra
from demijohn.commands.spectra.calibrating import Method
from demijohn.errors import InputError
from demijohn.runtime import cores
from demijohn.spectra.calibration import LINEAR_METHODS
from demijohn.spectra.examples import Beers
from demijohn.spectra.job import METHODS
from demijohn.spectra.methods.lasso import lasso_path

NAMES = [method.name for method in METHODS]


def error(fit, frame):
    return np.sqrt(np.mean((spectra.predict(fit, frame).values[:, 0] - frame.extract) ** 2))


def test_the_commands_offer_every_method():
    assert list(get_args(Method)) == NAMES


def test_the_default_is_accurate_and_says_how_much(auto, checks):
    assert error(auto, checks) < 0.1  # °P, over a range of 12
    assert 0.03 < auto.scores[0].rmse < 0.13


def test_the_default_finds_nothing_in_noise(beers):
    beers = beers.iloc[:24, :43].copy()
    beers.iloc[:, 3:] = np.random.default_rng(0).normal(1, 0.01, (24, 40))
    fit = spectra.fit(beers, "extract", folds=3)
    assert fit.scores[0].r2 < 0.1
    assert "Don't use this calibration" in fit.report().to_json()


@pytest.mark.parametrize("method", NAMES)
def test_each_method_survives_a_constant_column_and_its_own_file(method, beers, checks, tmp_path):
    beers["700 nm"] = checks["700 nm"] = 1.0
    fit = spectra.fit(beers, "extract", method=method, validate=False)
    fit.save(tmp_path / "model")
    assert error(tmp_path / "model", checks) == error(fit, checks) < 0.6 * checks.extract.std()
    assert fit.report().data["calibration"][0]["rmsec"] > 0


@pytest.mark.parametrize("method", LINEAR_METHODS)
def test_exported_coefficients_reproduce_predictions(method, beers, new, tmp_path):
    fit = spectra.fit(beers, method=method, validate=False)
    fit.save_coefficients(tmp_path / "b.csv")
    table = pd.read_csv(tmp_path / "b.csv", index_col=0).to_numpy()
    assert table[0] + new.iloc[:, 1:].to_numpy() @ table[1:] == pytest.approx(spectra.predict(fit, new).values)


def test_a_curved_model_has_no_coefficients(auto, tmp_path):
    with pytest.raises(InputError, match="not one list of coefficients"):
        auto.save_coefficients(tmp_path / "b.csv")


@pytest.mark.parametrize(("method", "most"), [("pls", 9), ("pcr", 11)])
def test_14_samples_cap_the_components(method, most, beers):
    fit = spectra.fit(beers[:14], "extract", method=method, components=20)
    assert fit.details[0].parameters == most
    assert np.isfinite(fit.scores[0].rmse)


def test_the_99_percent_rule_and_rmsec_follow_the_paper(beers):
    x, y = beers.iloc[:, 3:], beers.extract
    peers = (PLSRegression(count, scale=False).fit(x, y) for count in range(2, 20))
    peer = next(one for one in peers if one.score(x, y) >= 0.99)
    fit = spectra.fit(beers, "extract", method="pls", components="99%", validate=False)
    expected = np.sqrt(((peer.predict(x) - y) ** 2).sum() / (40 - peer.n_components))
    assert fit.report().data["calibration"][0]["rmsec"] == pytest.approx(expected)


def test_the_lasso_path_equals_coordinate_descent():
    random = np.random.default_rng(0)
    x = random.normal(size=(30, 50)) * random.uniform(1, 9, 50)
    y = x[:, 0] - x[:, 1] + random.normal(size=30)
    for found, penalty in zip(lasso_path(x, y, np.array([2, 0.1])), (2, 0.1), strict=True):
        peer = Lasso(penalty, tol=1e-12, max_iter=10**5).fit(x / x.std(axis=0), y)
        assert found == pytest.approx(peer.coef_ / x.std(axis=0), abs=1e-7)


def test_the_lasso_takes_the_largest_penalty_within_one_standard_error(beers):
    curve = spectra.fit(beers, "extract", method="lasso", validate=False).details[0].curve
    assert curve.chosen == curve.values[curve.errors <= (curve.errors + curve.spread)[curve.errors.argmin()]].max()


def test_the_network_is_sized_and_split_as_in_the_paper(beers):
    choices = spectra.fit(beers[:31], "extract", method="pca-network", components=6, validate=False).details[0]
    assert choices.curve.values.tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert [part.sum() for part in choices.network.parts] == [21, 5, 5]


def test_each_target_has_its_own_missing_values(beers):
    beers.loc[:9, "extract"] = beers.loc[35:, "alcohol"] = np.nan
    fit = spectra.fit(beers, method="pls")
    assert [score.count for score in fit.scores] == [30, 35]
    assert max(score.rmse for score in fit.scores) < 0.1


def test_a_column_that_numbers_the_samples_names_them_and_is_no_target(beers):
    beers = beers.assign(sample=range(101, 141)).rename(columns={"sample": "Nr."})
    data = spectra.fit(beers, method="pls", validate=False).data
    assert (data.ids[0], data.targets) == ("101", ("extract", "alcohol"))


def test_replicate_scans_are_one_sample(beers):
    again = beers.assign(sample=beers["sample"] + "_rep2", extract=np.nan, alcohol=np.nan)
    again.iloc[:, 3:] += 0.002
    data = spectra.fit(pd.concat([beers, again]), method="pls", validate=False).data
    assert data.x == pytest.approx(beers.iloc[:, 3:].to_numpy() + 0.001)


@pytest.mark.parametrize(("header", "endings"), [("sample", ["_1", "_2"]), ("sample", ["a", "b"]), ("Code", ["", ""])])
def test_replicates_are_known_by_their_equal_reference_values(beers, header, endings):
    twice = pd.concat([beers.assign(sample=beers["sample"] + ending) for ending in endings])
    twice.iloc[40:, 3:] += 0.002
    data = spectra.fit(twice.rename(columns={"sample": header}), method="pls", validate=False).data
    assert (data.ids, data.reader.scans) == (tuple(beers["sample"]), 2)


def test_rows_of_one_name_or_group_stay_in_one_fold(beers):
    beers = beers.iloc[:, :30].copy()
    named = beers.assign(sample=np.arange(40) // 4)
    for data, options in ((named, {}), (beers.assign(brew=named["sample"]), {"group": "brew"})):
        fit = spectra.fit(data, method="pcr", components=3, **options)
        assert (fit.data.groups.tolist(), fit.data.targets) == (named["sample"].tolist(), ("extract", "alcohol"))


def test_a_mistyped_reference_value_is_named_and_does_no_harm(beers, checks):
    beers.loc[7, "extract"] *= 10
    fit = spectra.fit(beers, "extract", folds=2)
    assert [(one.id, one.ignored) for one in fit.suspects] == [("B08", True)]
    assert error(fit, checks) < 0.1
    assert "spoil these figures" in fit.report().to_json()
    assert spectra.validate(fit, checks).agreements[0].expected < fit.scores[0].rmse / 20


def test_tolerances_are_judged_in_words(cli, examples, tmp_path):
    fit = ["spectra", "fit", examples / "simulated_spectra.csv", "--method", "pls", "--out", tmp_path / "m"]
    said = cli(*fit, "--tolerance", "Extract=0.3", "--tolerance", "alcohol=0,05").out
    assert "It meets your tolerance of ± 0.3 for extract" in said
    assert "does not meet your tolerance of ± 0.05 for alcohol" in said
    assert "Say which target" in cli(*fit, "--tolerance", "0.3", status=2).err
    assert "Did you mean 'extract'" in cli(*fit, "--target", "extrakt", status=2).err
    assert "no setting 'hidden'" in cli(*fit, "--hidden", 3, status=2).err


def test_compare_repeats_the_figures_of_fit_and_tests_the_difference(beers, pls):
    best, worse = spectra.compare(beers, methods=["pls", "pcr"]).report().data["errors"][:2]
    assert best["rmsecv"] == pls.scores[0].rmse
    assert best["relative_error"] == pytest.approx(100 * pls.scores[0].mae / np.ptp(beers.extract))
    assert (worse["against"], worse["p"] < 0.001) == ("pls", True)


def test_the_number_of_cores_changes_nothing(beers):
    found = []
    for count in (1, 2):
        with cores(count):
            found.append(spectra.fit(beers.iloc[:12, :13], "extract", folds=2).scores)
    assert found[0] == found[1]


def test_many_samples_and_dense_spectra_take_the_short_ways():
    random, axis = np.random.default_rng(0), np.linspace(400, 1850, 1300)
    beers = Beers.drawn(220, random)
    frame = pd.DataFrame(beers.scanned(axis, random), columns=axis).assign(extract=beers.extract)
    assert error(spectra.fit(frame[:170], validate=False), frame[170:]) < 0.02


def test_predicting_loads_no_heavy_library(auto, examples, tmp_path):
    auto.save(tmp_path / "model")
    code = (
        "import sys; from demijohn import spectra; spectra.predict(*sys.argv[1:]).report(); "
        "print(*{'sklearn', 'scipy', 'pandas', 'numba'} & set(sys.modules))"
    )
    arguments = [sys.executable, "-c", code, tmp_path / "model", examples / "simulated_new_spectra.csv"]
    assert subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.strip() == ""


def test_the_default_halves_the_papers_error_on_real_beer(real_data):
    table = pd.read_csv(real_data / "spectra/beer_nir.csv")
    assert error(spectra.fit(table[table.set == "train"], validate=False), table[table.set == "test"]) < 0.11
