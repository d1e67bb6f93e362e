import itertools
import math

import numpy as np
import pytest
from scipy import stats
from sklearn.ensemble import RandomForestRegressor

from demijohn import flavor
from demijohn.errors import InputError
from demijohn.flavor.explaining.shapley import shapley
from demijohn.flavor.predicting.forms import Curves
from demijohn.flavor.predicting.paper import LEARNERS

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(1, 1, size=(30, 3))
Y = X[:, :1] * X[:, 1:2] + X[:, 2:]


def by_definition(form, row):
    def worth(known):
        return form.predict(np.where(np.isin(range(3), known), row, X)).mean()

    shares = np.zeros(3)
    for order in itertools.permutations(range(3)):
        for place, column in enumerate(order):
            shares[column] += worth(order[: place + 1]) - worth(order[:place])
    return shares / math.factorial(3)


@pytest.mark.parametrize(
    ("form", "tolerance"),
    [
        (LEARNERS["linear"][1].train(X, Y, 0), 1e-9),
        (Curves(np.zeros(1), RANDOM.normal(size=(3, 3, 1)), np.ones(1)), 1e-9),
        (LEARNERS["extra-trees"][1].train(X, Y, 0, n_estimators=5), 1e-5),
        (LEARNERS["svr"][1].train(X, Y, 0, reach=1.0), 0.15),
    ],
)
def test_shap_values_follow_their_definition(form, tolerance):
    row = np.array([2.0, -1.0, 0.5])
    base, shares = shapley(form, 0, row[None], X)
    assert base == pytest.approx(form.predict(X).mean(), abs=1e-5)
    assert shares[0] == pytest.approx(by_definition(form, row), abs=tolerance)


@pytest.fixture(scope="module")
def explained(fitted, examples):
    return flavor.explain(fitted, examples / "simulated_new_beers.csv", "bitter")


def test_the_default_is_explained_by_what_was_simulated(explained, fitted, examples):
    predicted = flavor.predict(fitted, examples / "simulated_new_beers.csv").values[:, 0]
    assert explained.base + explained.contributions.sum(axis=1) == pytest.approx(predicted, abs=1e-5)
    assert explained.names[explained.importance.argmax()] == "iso-alpha acids (mg/L)"
    assert explained.impurity.shares.sum() == pytest.approx(1)
    assert "Sample Trial IPA" in explained.report().to_html()


def test_correlated_compounds_are_shown_together(explained):
    families = [{explained.names[one] for one in family} for family in explained.families]
    assert {"ethanol (% ABV)", "glycerol (g/L)"} in families


def test_partial_dependence_rises_with_the_cause(explained):
    one_way, *_, two_way = explained.dependence
    assert stats.spearmanr(one_way.levels[0], one_way.values).statistic > 0.99
    assert two_way.values.shape == (10, 10)


def test_one_samples_reasons_do_not_depend_on_the_others(quick, chemistry):
    alone = flavor.explain(quick, chemistry, "sour", samples="sour 2")
    among = flavor.explain(quick, chemistry.iloc[60:], "sour")
    assert alone.contributions[0] == pytest.approx(among.contributions[16])


def test_a_model_without_trees_gets_its_impurity_from_trees_that_imitate_it(quick):
    found = flavor.explain(quick, target="sweet", samples="Sour 2")
    assert found.names[found.impurity.shares.argmax()] == "sugars (g/L)"
    assert "trees grown to imitate the model" in found.report().to_html()


def test_tree_shares_agree_with_the_shap_library():
    shap, random = pytest.importorskip("shap"), np.random.default_rng(1)
    x = random.normal(size=(60, 8)).astype(np.float32).astype(float)
    y = x[:, :1] * x[:, 1:2] + np.abs(x[:, 2:3]) + random.normal(0, 0.3, (60, 1))
    forest = RandomForestRegressor(6, random_state=0).fit(x, y[:, 0])
    expected = shap.TreeExplainer(forest, x, feature_perturbation="interventional").shap_values(x[:9] + 0.25)
    form = LEARNERS["random-forest"][1].train(x, y, 0, n_estimators=6)
    assert shapley(form, 0, x[:9] + 0.25, x)[1] == pytest.approx(expected, abs=1e-5)


def test_a_misspelled_attribute_gets_the_nearest(quick):
    with pytest.raises(InputError, match="Did you mean 'bitter'"):
        flavor.explain(quick, target="biter")


def test_stability_keeps_the_true_driver_on_top(quick):
    found = flavor.stability(quick, "sweet", refits=6)
    assert found.report().data["ranking"][0]["name"] == "sugars (g/L)"
    assert 0 < found.r2.min() < found.r2.max() < 1


def test_correlations_skip_gaps_pair_by_pair(chemistry, sensory):
    chemistry.loc[:9, "color (EBC)"] = np.nan
    found = flavor.correlate(chemistry, sensory)
    expected = stats.spearmanr(chemistry["color (EBC)"], sensory.roast, nan_policy="omit").statistic
    assert found.between("color (EBC)", "roast") == pytest.approx(expected)
    assert len(found.report().data["between"]) == 12


def test_the_papers_correlations(real_data):
    found = flavor.correlate(*(real_data / f"flavor/beer_{part}.csv" for part in ("chemistry", "sensory")))
    assert found.between("bitterness", "bitternes") == pytest.approx(0.68, abs=0.01)
    assert found.between("ethanol..v.v.", "alcohol") == pytest.approx(0.82, abs=0.01)
    assert found.between("sweetness", "bitternes") == pytest.approx(-0.48, abs=0.01)
