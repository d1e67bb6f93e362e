"""Exact SHAP values of a sum of trees against background rows: interventional TreeSHAP (Lundberg et al. 2020).

A row and a background row go down a tree together. Where an input parts them, both branches are followed: one needs
the row's value of that input, the other the background's. Each leaf is then shared out among the inputs on its way.
"""

import math
from typing import Any

import numpy as np
from numba import njit

from demijohn.arrays import Floats
from demijohn.models.trees import MOST_DEPTH, Trees

_ROW, _BACKGROUND = 0, 1
# In a random order of inputs, the chance that one of `a` comes last of them, and before all of `b` others.
_CHANCES = np.array(
    [[1 / (a * math.comb(a + b, a)) if a else 0 for b in range(MOST_DEPTH + 1)] for a in range(MOST_DEPTH + 1)]
)
_compile: Any = njit(cache=True, nogil=True, boundscheck=True, forceinline=True)


def tree_shares(trees: Trees, column: int, x: Floats, background: Floats) -> Floats:
    """Rows by inputs."""

    def turns(rows: Floats) -> Any:
        """At each split, which child the rows take."""
        return (rows.astype(np.float32)[..., trees.columns] > trees.thresholds).astype(np.int8, order="C")

    arrays = trees.roots, trees.children, trees.columns, trees.values[:, column].astype(float)
    shares, others = np.zeros(x.shape), turns(background)
    for row, found in zip(x, shares, strict=True):
        _share_out(*arrays, turns(row), others, _CHANCES, found)
    return shares / len(background)


@_compile  # type: ignore[untyped-decorator]
def _share_out(
    roots: Any, children: Any, columns: Any, values: Any, own: Any, others: Any, chances: Any, shares: Any
) -> None:
    # The inputs that have parted the two rows, whose value the walk took of each, and where its other branch waits.
    parted, sides, waiting = np.empty((3, MOST_DEPTH), np.int64)
    for other in others:
        for root in roots:
            node, depth = np.int64(root), 0
            while True:
                while node >= 0:
                    turn = own[node]
                    if turn != other[node]:
                        at = _place(columns[node], parted, depth)
                        if at == depth:
                            parted[at], sides[at], waiting[at] = columns[node], _ROW, children[node, other[node]]
                            depth += 1
                        elif sides[at] == _BACKGROUND:
                            turn = other[node]
                    node = children[node, turn]
                _credit(values[~node], parted, sides, depth, chances, shares)
                while depth and sides[depth - 1] == _BACKGROUND:
                    depth -= 1
                if not depth:
                    break
                node, sides[depth - 1] = waiting[depth - 1], _BACKGROUND


@_compile  # type: ignore[untyped-decorator]
def _place(column: int, parted: Any, depth: int) -> int:
    """Where an input has parted the rows already, or else `depth`."""
    at = 0
    while at < depth and parted[at] != column:
        at += 1
    return at


@_compile  # type: ignore[untyped-decorator]
def _credit(value: float, parted: Any, sides: Any, depth: int, chances: Any, shares: Any) -> None:
    """An input gains the leaf if it completes the row's side, and loses it if it is the first of the other."""
    theirs = 0
    for at in range(depth):
        theirs += sides[at]
    gain, loss = chances[depth - theirs, theirs], chances[theirs, depth - theirs]
    for at in range(depth):
        shares[parted[at]] += value * (gain if sides[at] == _ROW else -loss)
