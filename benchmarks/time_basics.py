"""Starting, and reading tables."""

import numpy as np
import pandas as pd

from benchmarks.timing import Timing, best_of, command_line, process
from demijohn.commands.demo import write_examples
from demijohn.tables import read_table


def starting(scratch):
    typer, pandas = (process("-c", f"import {name}", runs=5)[0] for name in ("typer", "pandas"))
    for words in (["--help"], ["ferment", "fit", "--help"]):
        yield Timing(f"`{' '.join(words)}`", *command_line(*words, runs=5), "importing typer", typer)
    write_examples(scratch)
    for job, (new, *known) in {
        "spectra": ("new_spectra", "spectra"),
        "ferment": ("new_tanks", "tanks"),
        "flavor": ("new_beers", "chemistry", "panel"),
    }.items():
        command_line(job, "fit", *(scratch / f"simulated_{name}.csv" for name in known), "--out", scratch / job, runs=1)
        predicting = command_line(job, "predict", scratch / job, scratch / f"simulated_{new}.csv", runs=5)
        yield Timing(f"`{job} predict` on the example", *predicting, "importing pandas", pandas)
    yield Timing("`demo`", *command_line("demo", "--out", scratch / "demo", runs=1))


def reading(scratch):
    def ours(path):
        return read_table(path).matrix(range(500))

    for rows in (200, 2000):
        frame, path = (
            pd.DataFrame(np.random.default_rng(0).random((rows, 500)).round(6)).add_prefix("c"),
            scratch / "table.csv",
        )
        for name, form in {"CSV": {}, "CSV with decimal commas": {"sep": ";", "decimal": ","}}.items():
            frame.to_csv(path, index=False, **form)
            peer = best_of(lambda path=path, form=form: pd.read_csv(path, **form))
            yield Timing(
                f"Read a {name}, {rows:,} × 500",
                best_of(lambda path=path: ours(path)),
                None,
                "pandas, told the form",
                peer,
            )


def timings(scratch):
    yield from starting(scratch)
    yield from reading(scratch)
