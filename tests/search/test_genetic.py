import math

import numpy as np
import pytest

from demijohn.search.genetic import Breeding, cross, evolve, mutation_rate, select


def sphere(individuals):
    return (individuals**2).sum(axis=1)


def run(objective=sphere, **settings):
    return evolve(objective, np.full(4, -1.0), np.ones(4), Breeding(**settings), np.random.default_rng(0))


def test_mutation_decays_by_equation_6():
    rate = 0.5
    for generation in range(1, 8):
        rate *= math.exp((1 - generation) * 0.3)
        assert mutation_rate(Breeding(), generation) == pytest.approx(rate)


def test_elitist_selection_takes_the_best_two_and_a_tournament_gives_others_a_chance():
    costs, random = np.array([5.0, 1, 4, 2, 3, 6]), np.random.default_rng(0)
    assert select(costs, Breeding(), random).tolist() == [1, 3]
    winners = {one for _ in range(200) for one in select(costs, Breeding(selection="tournament", tournament=3), random)}
    assert winners == {0, 1, 2, 3, 4}


def test_crossover_swaps_genes_at_its_rate():
    children = cross(np.array([np.zeros(5000), np.ones(5000)]), 0.9, np.random.default_rng(0))
    assert children[0].mean() == pytest.approx(0.9, abs=0.02)
    assert (children.sum(axis=0) == 1).all()


def test_the_papers_job_is_90_evaluations_and_the_best_is_never_lost():
    seen = []
    found = run(lambda individuals: (seen.extend(individuals.copy()), sphere(individuals))[1], generations=20)
    assert found.evaluations == len(seen) == 90
    assert (np.diff(found.costs) <= 0).all()
    assert found.costs[-1] == sphere(np.array(seen)).min()
    np.testing.assert_array_equal(seen[found.number], found.best)


@pytest.mark.parametrize("selection", ["elitist", "tournament"])
def test_breeding_ahead_changes_nothing_but_the_number_of_calls(selection):
    def with_lanes(lanes):
        calls, breeding = [], Breeding(generations=30, selection=selection)
        objective = lambda individuals: (calls.append(1), sphere(individuals))[1]  # noqa: E731
        return evolve(objective, np.full(4, -1.0), np.ones(4), breeding, np.random.default_rng(0), lanes), len(calls)

    (plain, many), (ahead, few) = with_lanes(2), with_lanes(8)
    np.testing.assert_array_equal(plain.costs, ahead.costs)
    np.testing.assert_array_equal(plain.best, ahead.best)
    assert few < 0.7 * many


def test_it_minimizes_and_stops_on_convergence():
    assert run(generations=400, mutation=0.3, mutation_decay=0).costs[-1] < 0.01
    assert len(run(generations=400, patience=5).costs) < 40


def test_a_cost_that_is_not_a_number_is_the_worst():
    assert run(lambda individuals: np.where(individuals[:, 0] > 0, np.nan, sphere(individuals))).best[0] <= 0
