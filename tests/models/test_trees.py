from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from demijohn.models.trees import MOST_DEPTH, Tree, Trees

X = np.random.default_rng(0).normal(size=(80, 4))
Y = np.column_stack([X[:, 0] * X[:, 1], X[:, 2]])


def of(estimators):
    trees = [Tree.from_sklearn(one) for one in estimators]
    return Trees.summing(trees, 1 / len(trees), np.zeros(trees[0].values.shape[1]))


def test_a_forest_predicts_as_in_scikit_learn():
    forest = RandomForestRegressor(5, random_state=0).fit(X, Y)
    new = np.random.default_rng(1).normal(size=(25_000, 4))  # more than are walked at once
    assert np.abs(of(forest.estimators_).predict(new) - forest.predict(new)).max() < 1e-6


def test_impurity_is_that_of_scikit_learn():
    tree = DecisionTreeRegressor(max_depth=4, random_state=0).fit(X, Y[:, 0])
    removed = of([tree]).impurity_decrease(4)[:, 0]
    assert removed / removed.sum() == pytest.approx(tree.feature_importances_, abs=1e-6)


def test_a_tree_may_be_one_leaf():
    assert of([DecisionTreeRegressor().fit(X, np.full(80, 2.0))]).predict(X[:2]).tolist() == [[2], [2]]


def test_a_loop_is_refused():
    trees = of([DecisionTreeRegressor(max_depth=2).fit(X, Y)])
    with pytest.raises(ValueError, match="not trees"):
        replace(trees, children=np.zeros_like(trees.children))


def test_a_tree_past_the_depth_limit_is_refused():
    count = MOST_DEPTH + 1
    children = np.column_stack([~np.arange(count), np.r_[1:count, ~count]])
    leaves = np.ones((count + 1, 1))
    with pytest.raises(ValueError, match="too deep"):
        Trees(np.zeros(1, int), children, np.zeros(count, int), np.zeros(count), leaves, leaves[:, 0], np.zeros(1))
