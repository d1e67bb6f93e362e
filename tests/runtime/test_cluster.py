import os

import pytest

from demijohn.runtime import cluster, parallel_map

distributed = pytest.importorskip("distributed")

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def address():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    # Without this, the workers wait half a minute for the dead one.
    impatient = pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "3s"})
    with impatient, distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as local:
        yield local.scheduler_address


def test_a_command_gives_the_same_result_on_a_cluster(cli, examples, tmp_path, address):
    fit = [
        "spectra",
        "fit",
        examples / "simulated_spectra.csv",
        "--method",
        "pls",
        "--out",
        tmp_path / "model",
        "--json",
    ]
    assert cli(*fit, "--cluster", address).json == cli(*fit, "--jobs", 1).json


def test_results_are_the_same_when_a_worker_is_killed(address, tmp_path):
    here, mark = os.getpid(), tmp_path / "killed"

    def draw(item, random):
        if item == 3 and os.getpid() != here and not mark.exists():
            mark.touch()
            os._exit(1)
        return random.random()

    with cluster(address):
        remote = parallel_map(draw, range(8), label="")
    assert mark.exists()
    assert remote == parallel_map(draw, range(8), label="")
