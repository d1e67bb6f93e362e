"""Timings of the ferment job, on simulated tanks."""

import time
import warnings

import pandas as pd
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import minmax_scale

from benchmarks.timing import Timing, best_of, command_line
from demijohn import ferment
from demijohn.ferment import examples


def papers_job(scratch):
    """90 trainings of 50,000 epochs on 165 rows, with 4 inputs and 10 hidden neurons."""
    examples.write_lab_sheet(scratch / "all.csv", 20)
    samples = pd.read_csv(scratch / "all.csv").drop(columns=["pH", "CO2 (%)"])[:165]
    samples.to_csv(scratch / "paper.csv", index=False)
    scaled = minmax_scale(samples.iloc[:, 1:])
    peer = MLPRegressor(
        hidden_layer_sizes=[10], activation="logistic", solver="sgd", batch_size=1, max_iter=100, n_iter_no_change=100
    )
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        peer.fit(scaled[:, :4], scaled[:, 4:])
    peers = 90 * 500 * (time.perf_counter() - start)
    fit = ["ferment", "fit", scratch / "paper.csv", "--out", scratch / "paper", "--no-validate"]
    command_line(*fit, "--method", "network", "--epochs", 1, runs=1)  # compiles, the first time
    job = ["--method", "network-ga", "--epochs", 50_000, "--hidden", 10, "--population", 50, "--generations", 20]
    seconds, peak = command_line(*fit, *job, runs=1)
    against = "scikit-learn's per-sample training, scaled up from 100 epochs"
    return Timing("ferment fit: the paper's 90 trainings of 50,000 epochs", seconds, peak, against, peers)


def small_and_large(feature, sizes, in_python, arguments):
    """`in_python` and `arguments` take the size."""
    small, large = sizes
    times = [best_of(lambda size=size: in_python(size), runs=2) for size in sizes]
    yield Timing(f"{feature.format(large)}, in Python", times[1], None, feature.format(small), times[0])
    (short, _), (long, peak) = (command_line("ferment", *arguments(size), runs=1) for size in sizes)
    yield Timing(f"{feature.format(large)}, command line", long, peak, feature.format(small), short)


def sensor(scratch):
    for tanks in (6, 60):
        examples.write_lab_sheet(scratch / f"lab{tanks}.csv", tanks)
    lab, model = (lambda tanks: scratch / f"lab{tanks}.csv"), scratch / "model"
    yield from small_and_large(
        "ferment fit: {} tanks", (6, 60), lambda n: ferment.fit(lab(n)), lambda n: ["fit", lab(n), "--out", model]
    )
    yield from small_and_large(
        "ferment predict: {} tanks",
        (6, 60),
        lambda n: ferment.predict(model, lab(n)),
        lambda n: ["predict", model, lab(n)],
    )
    yield Timing("ferment estimate", *command_line("ferment", "estimate", model, "--hours", 48, "--initial-sugar", 200))
    yield from small_and_large(
        "ferment compare: {} tanks, one tested",
        (6, 60),
        lambda n: ferment.compare(lab(n), test="T1"),
        lambda n: ["compare", lab(n), "--test", "T1"],
    )


def forecasts(scratch):
    def path(name, size):
        return scratch / f"{name}{size}.csv"

    for readings in (5_000, 50_000):
        examples.write_beer_log(path("log", readings), readings, hours=readings / 500 + 50)
    for tanks in (30, 300):
        examples.write_cellar_sheet(path("cellar", tanks), tanks)
    for feature, name, kind, sizes in (
        ("ferment forecast: {:,} readings", "log", "beer", (5_000, 50_000)),
        ("ferment forecast: a sheet of {} tanks", "cellar", "wine", (30, 300)),
    ):
        yield from small_and_large(
            feature,
            sizes,
            lambda size, name=name, kind=kind: ferment.forecast(path(name, size), kind),
            lambda size, name=name, kind=kind: ["forecast", path(name, size), "--kind", kind],
        )
    log = ferment.read_logs(path("cellar", 30))[0]
    yield Timing(
        "ferment forecast: one tank in memory, with its fan", best_of(lambda: ferment.forecast_log(log, "wine").fan)
    )
    yield from small_and_large(
        "ferment simulate: adjusted to {:,} readings",
        (5_000, 50_000),
        lambda size: ferment.simulate(log=path("log", size), additions=[(200, 50)]),
        lambda size: ["simulate", "--log", path("log", size), "--add", "200=50"],
    )


def timings(scratch):
    yield from forecasts(scratch)
    yield from sensor(scratch)
    yield papers_job(scratch)
