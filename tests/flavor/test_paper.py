"""Each of the paper's models, reduced to a plain form, against the library that fitted it."""

import numpy as np
import pytest
from sklearn import cross_decomposition, ensemble, linear_model, neural_network, svm, tree
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from demijohn import flavor
from demijohn.flavor.explaining.shapley import shapley
from demijohn.flavor.predicting.paper import LEARNERS
from demijohn.flavor.predicting.tuning import Learner
from demijohn.models.forms import Linear

RANDOM = np.random.default_rng(0)
X, NEW = RANDOM.normal(size=(60, 4)), RANDOM.normal(size=(15, 4))
Y = (X[:, 0] * X[:, 1] + X[:, 2] + RANDOM.normal(0, 0.1, 60))[:, None]
FEW = {"n_estimators": 8}


def with_products(model):
    return make_pipeline(PolynomialFeatures(interaction_only=True, include_bias=False), model)


def xgboost_model():
    xgboost = pytest.importorskip("xgboost")
    return xgboost.XGBRegressor(**FEW, tree_method="exact", base_score=Y.mean(), n_jobs=1)


CASES = {
    "linear": ({}, lambda: with_products(linear_model.LinearRegression())),
    "lasso": ({"alpha": 0.05}, lambda: with_products(linear_model.Lasso(0.05, tol=1e-3))),
    "pls": ({"n_components": 2}, lambda: cross_decomposition.PLSRegression(2, scale=False)),
    "adaboost": (
        FEW | {"max_depth": 3, "max_features": 1.0},
        lambda: ensemble.AdaBoostRegressor(tree.DecisionTreeRegressor(max_depth=3), **FEW, random_state=0),
    ),
    "extra-trees": (FEW, lambda: ensemble.ExtraTreesRegressor(**FEW, random_state=0)),
    "gradient-boosting": (FEW, lambda: ensemble.GradientBoostingRegressor(**FEW, random_state=0)),
    "random-forest": (FEW, lambda: ensemble.RandomForestRegressor(**FEW, random_state=0)),
    "xgboost": (FEW, xgboost_model),
    "svr": ({"reach": 2.0}, lambda: svm.SVR(gamma=1 / 8)),
    "network": (
        {"layers": 2, "units": 5, "activation": "logistic", "penalty": 5e-5, "tol": 1.0},
        lambda: neural_network.MLPRegressor(hidden_layer_sizes=[5, 5], activation="logistic", tol=1.0, random_state=0),
    ),
}


@pytest.mark.parametrize("name", LEARNERS)
def test_the_form_predicts_what_the_library_does_and_can_be_explained(name):
    settings, peer = CASES[name]
    expected = peer().fit(X, Y[:, 0]).predict(NEW)
    form = LEARNERS[name][1].train(X, Y, 0, **settings)
    assert form.predict(NEW)[:, 0] == pytest.approx(expected, abs=1e-5)
    base, shares = shapley(form, 0, NEW, X)
    assert base + shares.sum(axis=1) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", LEARNERS)
def test_each_model_can_be_saved(name, chemistry, sensory, tmp_path):
    if name == "xgboost":
        pytest.importorskip("xgboost")
    fit = flavor.fit(chemistry.iloc[::2], sensory, "sour", method=name, budget=1, validate=False)
    fit.save(tmp_path / "model")
    values = flavor.predict(tmp_path / "model", chemistry.iloc[::2]).values
    assert values == pytest.approx(flavor.predict(fit, chemistry.iloc[::2]).values)
    assert np.corrcoef(values[:, 0], sensory.sour[::2])[0, 1] > 0.8


@pytest.mark.parametrize("tpe", [False, True])
@pytest.mark.parametrize("per_attribute", [False, True])
def test_tuning_keeps_to_its_budget_and_improves_on_the_usual_setting(quick, tpe, per_attribute):
    if tpe:
        pytest.importorskip("optuna")
    fits = []

    def ridge(x, y, seed, penalty):
        fits.append(penalty)
        return Linear(np.linalg.solve(x.T @ x + penalty * np.eye(x.shape[1]), x.T @ y), np.zeros(1))

    learner = Learner(ridge, {"penalty": [1e6, *np.geomspace(1, 1e3, 30)]}, tpe=tpe)
    fitted = learner.fit(quick.data, np.random.default_rng(0), budget=200, per_attribute=per_attribute)
    assert len(fits) == 200 + 10  # and the final fit of each attribute
    assert len(fitted.details.chosen.rows) == (10 if per_attribute else 1)
    assert float(fitted.details.chosen.rows[0][1]) < 1e6


@pytest.mark.parametrize(
    ("budget", "tried", "words"),
    [(9, 1, "Not tuned"), (20, 4, "4 of 24. A whole search, as in the paper, takes --budget 120"), (120, 24, "24 of")],
)
def test_a_fit_says_how_much_of_the_grid_it_searched(chemistry, sensory, budget, tried, words):
    report = flavor.fit(chemistry, sensory, "sour", method="svr", budget=budget, validate=False).report()
    assert report.data["tuning"] == {"settings_tried": tried, "budget_for_whole_search": 120 if tried < 24 else None}
    assert words in report.to_html()
