import threading

import pytest
from threadpoolctl import threadpool_info

from demijohn.runtime import cores, parallel_map, watching


def draw(item, random):
    return item, random.random()


@pytest.mark.parametrize("workers", ["threads", "processes"])
def test_results_are_ordered_and_the_same_on_any_number_of_cores(workers):
    def run(count, seed=0):
        with cores(count):
            return parallel_map(
                lambda item, random: (item, random.random()), range(6), label="", seed=seed, workers=workers
            )

    items, draws = zip(*run(1), strict=True)
    assert items == tuple(range(6))
    assert len(set(draws)) == 6
    assert run(1) == run(2) != run(1, seed=1)


def test_progress_counts_the_outer_tasks_only():
    seen = []
    with watching(seen.append), cores(1):
        parallel_map(lambda item, random: parallel_map(draw, range(5), label="inner"), range(2), label="outer")
    assert [(step.label, step.done, step.total) for step in seen] == [("outer", done, 2) for done in range(3)]


def test_an_inner_map_stays_in_its_task():
    def threads_used(item, random):
        return {threading.get_ident(), *parallel_map(lambda item, random: threading.get_ident(), range(4), label="")}

    with cores(2):
        assert [len(threads) for threads in parallel_map(threads_used, range(3), label="")] == [1, 1, 1]


def test_a_task_has_one_blas_thread_even_on_one_core():
    with cores(1):
        found = parallel_map(lambda item, random: {one["num_threads"] for one in threadpool_info()}, range(2), label="")
    assert found == [{1}, {1}]
