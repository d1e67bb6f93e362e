import numpy as np
import pytest

from demijohn.errors import InputError
from demijohn.search.de import DifferentialEvolution
from demijohn.search.dfo import DispersiveFlies
from demijohn.search.measures import diversity, improvements, measure
from demijohn.search.pso import ParticleSwarm
from demijohn.search.swarm import Run, minimize

METHODS = [ParticleSwarm(), DispersiveFlies(), DifferentialEvolution()]
LOW, HIGH = np.full(4, -2.0), np.full(4, 2.0)


def bowl(positions):
    return ((positions - [1, -1, 0.5, 3]) ** 2).sum(axis=1)  # its last coordinate lies outside the bounds


def after(method, iterations, start):
    generations = method.generations(bowl, start.copy(), LOW, HIGH, np.random.default_rng(1))
    return [next(generations)[0].copy() for _ in range(iterations + 1)][-1]


START = np.random.default_rng(0).uniform(LOW, HIGH, (12, 4))


@pytest.mark.parametrize("method", METHODS)
def test_each_finds_the_least_within_the_bounds(method):
    run = minimize(bowl, LOW, HIGH, method, stop_error=1 + 1e-8)
    assert run.succeeded
    assert run.best == pytest.approx([1, -1, 0.5, 2], abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_evaluations_are_counted_and_never_exceed_the_budget(method):
    sizes, seen = [], []

    def counting(positions):
        sizes.append(len(positions))
        return bowl(positions)

    run = minimize(
        counting, LOW, HIGH, method, population=30, evaluations=1000, watch=lambda _, e, n: seen.append((e, n))
    )
    assert 970 < run.evaluations == sum(sizes) <= 1000
    assert not run.succeeded
    assert seen == list(zip(run.history, np.cumsum(sizes), strict=True))
    assert run.error == minimize(bowl, LOW, HIGH, method, population=30, evaluations=1000).error


def test_flies_move_as_they_would_one_by_one():
    random, x = np.random.default_rng(1), START.copy()
    for _ in range(6):
        errors = bowl(x)
        best = errors.argmin()
        u, chance, anywhere = random.random((3, *x.shape))
        for i, d in np.ndindex(x.shape):
            neighbor = (i + 1) % 12 if errors[(i + 1) % 12] < errors[i - 1] else i - 1
            moved = -2 + 4 * anywhere[i, d] if chance[i, d] < 0.2 else x[neighbor, d] + u[i, d] * (x[best, d] - x[i, d])
            x[i, d] = x[i, d] if i == best else np.clip(moved, -2, 2)
    assert after(DispersiveFlies(0.2), 6, START) == pytest.approx(x)


def test_particles_follow_the_printed_equation():
    random, x, v, p = np.random.default_rng(1), START.copy(), 0, START.copy()
    for _ in range(6):
        r1, r2 = random.random((2, *x.shape))
        v = 0.72984 * (v + 2.05 * r1 * (p - x) + 2.05 * r2 * (p[bowl(p).argmin()] - x))
        x = np.clip(x + v, -2, 2)
        p = np.where((bowl(x) < bowl(p))[:, None], x, p)
    assert after(ParticleSwarm(), 6, START) == pytest.approx(x)


def test_a_mutant_is_the_best_plus_half_the_difference_of_two_others():
    moved, best = after(DifferentialEvolution(crossover=1), 1, START), bowl(START).argmin()
    changed = np.flatnonzero((moved != START).any(axis=1))
    assert len(changed) > 3
    assert best not in changed
    for i in changed:
        pairs = [(a, b) for a, b in np.ndindex(12, 12) if len({a, b, i}) == 3]
        assert any(np.allclose(moved[i], np.clip(START[best] + (START[a] - START[b]) / 2, -2, 2)) for a, b in pairs)
    assert ((after(DifferentialEvolution(crossover=0), 1, START) != START).sum(axis=1)).max() == 1


def test_an_objective_may_be_undefined_in_places():
    run = minimize(lambda x: np.where(x[:, 0] < 0, np.nan, x[:, 0]), [-1], [1], ParticleSwarm(), evaluations=2000)
    assert 0 <= run.error < 0.01


@pytest.mark.parametrize(
    ("objective", "high", "message"),
    [(bowl, -HIGH * 2, "above its high"), (bowl, [1], "each dimension"), (np.sum, HIGH, "each row")],
)
def test_misuse_is_refused(objective, high, message):
    with pytest.raises(InputError, match=message):
        minimize(objective, LOW, high, ParticleSwarm())


def test_measures_keep_successes_and_failures_apart():
    square = np.array([[3.0, 4], [-3, 4], [3, -4], [-3, -4]])
    history = np.array([3.0, 2, 2, 1])
    runs = [
        Run(square[0], error, error < 1, spent, history, square * size)
        for error, spent, size in [(0.1, 100, 1), (0.3, 300, 3), (2, 900, 0)]
    ]
    found = measure(runs)
    assert (diversity(square), found.successful_diversity, found.failed_diversity) == (5, 10, 0)
    assert (found.reliability, found.evaluations.mean, found.error.mean) == pytest.approx((200 / 3, 200, 0.8))
    assert improvements(runs[0]).tolist() == [True, False, True]
    assert measure(runs[2:]).evaluations is None
