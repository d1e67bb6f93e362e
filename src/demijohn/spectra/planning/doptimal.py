"""D-optimal designs for mixtures crossed with process variables."""

from itertools import combinations, combinations_with_replacement, product

import numpy as np

from demijohn.arrays import Floats, Ints

_WORK = 2e8  # candidates times terms times runs, over all starts
_MOST_STARTS = 30
_MOST_PASSES = 20


def blends(low: Floats, high: Floats) -> Floats:
    """Candidate blends within the bounds, each adding up to 1.

    They are the corners, the middles of edges, faces and the whole, and the points halfway from that to each corner.
    """
    found = []
    for free, ends in product(range(len(low)), product((False, True), repeat=len(low))):
        corner = np.where(ends, high, low)
        corner[free] += 1 - corner.sum()
        if low[free] - 1e-9 <= corner[free] <= high[free] + 1e-9:
            found.append(corner)
    corners = np.unique(np.round(found, 9), axis=0)
    at_bound = np.array([np.isclose(corners, low), np.isclose(corners, high), np.ones(corners.shape, bool)])
    faces = (at_bound[sides, :, range(len(low))].all(axis=0) for sides in product(range(3), repeat=len(low)))
    middles = [corners[face].mean(axis=0) for face in faces if face.any()]
    return np.asarray(np.unique(np.round([*middles, *(corners + corners.mean(axis=0)) / 2], 9), axis=0))


def mixture_terms(x: Floats, degree: int) -> Floats:
    """Scheffé's polynomial: each share, and the products of up to `degree` different ones."""
    groups = (group for size in range(1, degree + 1) for group in combinations(range(x.shape[1]), size))
    return np.column_stack([x[:, group].prod(axis=1) for group in groups])


def process_terms(z: Floats, degree: int) -> Floats:
    groups = (group for size in range(degree + 1) for group in combinations_with_replacement(range(z.shape[1]), size))
    return np.column_stack([z[:, list(group)].prod(axis=1) for group in groups])


def d_optimal(terms: Floats, runs: int, random: np.random.Generator) -> Ints:
    """The rows of `terms`, with repeats, whose XᵀX has the largest determinant that Fedorov's exchange finds."""
    terms = np.linalg.qr(terms)[0]  # the same optimum, with better conditioning
    starts = int(np.clip(_WORK / (terms.size * runs), 1, _MOST_STARTS))
    designs = [_exchanged(terms, _start(terms, runs, random)) for _ in range(starts)]
    return max(designs, key=lambda rows: round(np.linalg.slogdet(terms[rows].T @ terms[rows])[1], 8))


def _start(terms: Floats, runs: int, random: np.random.Generator) -> Ints:
    """Random rows, the first of which are enough to fit every term."""
    left, rows = terms.copy(), random.integers(len(terms), size=runs)
    for run in range(terms.shape[1]):
        squares = (left**2).sum(axis=1)
        rows[run] = random.choice(len(terms), p=squares / squares.sum())
        left -= np.outer(left @ left[rows[run]], left[rows[run]]) / squares[rows[run]]
    return rows


def _exchanged(terms: Floats, rows: Ints) -> Ints:
    for _ in range(_MOST_PASSES):
        before, inverse = rows.copy(), np.linalg.inv(terms[rows].T @ terms[rows])
        variances = ((terms @ inverse) * terms).sum(axis=1)
        for run, old in enumerate(before):
            shared = terms @ (inverse @ terms[old])
            gains = (1 + variances) * (1 - variances[old]) + shared**2  # the factor by which the determinant grows
            if gains.max() > 1 + 1e-6:
                rows[run] = gains.round(9).argmax()
                for row, sign in ((rows[run], 1), (old, -1)):
                    pull = inverse @ terms[row]
                    weight = sign / (1 + sign * variances[row])
                    variances -= weight * (terms @ pull) ** 2
                    inverse -= weight * np.outer(pull, pull)
        if (rows == before).all():
            break
    return rows
