"""Impurity importance: each input's share of the error that a model's trees remove."""

from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.flavor.explaining.shapley import parts_of
from demijohn.flavor.predicting.paper import LEARNERS
from demijohn.flavor.predicting.preparation import Preparation
from demijohn.models.forms import Form
from demijohn.models.trees import Trees

_IMITATED_ROWS = 1_000


@dataclass(frozen=True, eq=False)
class Impurity:
    """`imitated` says that the model has no trees, so the shares are of a forest fitted to its predictions."""

    shares: Floats
    imitated: bool


def impurity_importance(form: Form, column: int, x: Floats, seed: int) -> Impurity:
    """`x` holds the fitted samples."""
    parts = [(getattr(part.form, "trees", part.form), part.column) for part in parts_of(form, column, x[0])]
    own = [(trees, place) for trees, place in parts if isinstance(trees, Trees)]
    forests = own or [(_imitation(form, column, x[:: -(-len(x) // _IMITATED_ROWS)], seed), 0)]
    removed = np.sum([trees.impurity_decrease(x.shape[1])[:, place] for trees, place in forests], axis=0)
    return Impurity(removed / (removed.sum() or 1), not own)


def _imitation(form: Form, column: int, x: Floats, seed: int) -> Trees:
    settings = {"n_estimators": 50, "max_features": 0.5, "min_samples_leaf": 2, "max_depth": 20}
    train, predicted = LEARNERS["extra-trees"][1].train, form.predict(x)[:, [column]]
    forest = train(Preparation.learn(x).apply(x), predicted - predicted.mean(), seed % 2**32, **settings)
    assert isinstance(forest, Trees)
    return forest
