"""Spectra: PLS over windows against ikpls, `auto` at scale, and each feature at two sizes. All data is simulated."""

import contextlib
import io

import numpy as np

from benchmarks.timing import Timing, best_of, command_line
from demijohn import spectra
from demijohn.learn.pls import cross_validate
from demijohn.models.folds import split_groups
from demijohn.runtime import single_threaded
from demijohn.spectra.examples import Beers, write_spectra
from demijohn.spectra.methods.latent import windows_of

COMPONENTS = 20
PEER_SHARE = 5  # the peer gets every fifth window


def simulated(samples, points):
    random, axis = np.random.default_rng(0), np.linspace(400, 1850, points).round(2)
    beers = Beers.drawn(samples, random)
    return axis, beers.scanned(axis, random), beers.lab_values(random)[:, :1]


def table(scratch, samples, points):
    path = scratch / f"simulated_{samples}_by_{points}.csv"
    write_spectra(path, [f"S{number}" for number in range(samples)], *simulated(samples, points))
    return path


def ikpls_windows(x, y, folds, windows):
    """Its quickest way at this size: plain fits of algorithm 1, or its fast cross-validation of algorithm 2."""
    from ikpls.fast_cross_validation.numpy import PLS as FastPLS
    from ikpls.numpy import PLS

    def plain():
        for start, stop in windows:
            for held in folds:
                model = PLS(algorithm=1, scale_X=False, scale_Y=False)
                model.fit(x[~held, start:stop], y[~held], COMPONENTS)
                model.predict(x[held, start:stop])

    def fast():
        for start, stop in windows:
            model = FastPLS(algorithm=2, scale_X=False, scale_Y=False)
            labels = np.argmax(folds, axis=0)
            model.cross_validate(x[:, start:stop], y, COMPONENTS, labels, lambda _, found: found, n_jobs=1, verbose=0)

    with contextlib.redirect_stdout(io.StringIO()):
        return min(best_of(plain, 2), best_of(fast, 2))


def pls_windows(samples):
    _, x, y = simulated(samples, 926)
    folds, windows = split_groups(np.arange(samples), 5, np.random.default_rng(0)), windows_of(926, 20)
    part = sorted(windows, key=lambda window: window[1] - window[0])[PEER_SHARE // 2 :: PEER_SHARE]
    with single_threaded():
        ours = best_of(lambda: cross_validate(x, y[:, 0], folds, windows, COMPONENTS))
        peer = PEER_SHARE * ikpls_windows(x, y, folds, part)
    feature = f"PLS cross-validation over 210 windows, {samples} samples"
    return Timing(feature, ours, against="ikpls, timed on a fifth of the windows", against_seconds=peer)


def auto_at_scale(scratch):
    """All six fits run at once, as they do on a large machine, which takes the most memory."""

    def run(samples):
        return command_line(
            "spectra", "fit", table(scratch, samples, 1000), "--out", scratch / "model", "--jobs", 6, runs=1
        )

    small, large = run(500), run(5000)
    return Timing("spectra fit, 5,000 samples by 1,000 wavelengths", *large, "500 samples", small[0])


def features(path, model, out):
    """Each feature's call in Python, and its arguments on the command line."""
    return {
        "fit --method pls": (lambda: spectra.fit(path, method="pls"), ["fit", path, "--method", "pls", "--out", out]),
        "predict": (lambda: spectra.predict(model, path), ["predict", model, path]),
        "explore": (lambda: spectra.explore(path), ["explore", path]),
        "select": (lambda: spectra.select(path, 20), ["select", path, "--count", 20]),
        "validate": (lambda: spectra.validate(model, path), ["validate", model, path]),
        "transfer": (lambda: spectra.transfer(model, path), ["transfer", model, path, "--out", out]),
        "convert": (lambda: spectra.convert(path).save(f"{out}.csv"), ["convert", path, "--out", f"{out}.csv"]),
    }


def timings(scratch):
    yield from map(pls_windows, (40, 600))
    small, large, model = table(scratch, 40, 300), table(scratch, 400, 300), scratch / "model"
    yield Timing("spectra.fit, 40 samples", best_of(lambda: spectra.fit(small).save(model), 1))
    yield Timing("spectra compare, 40 samples", *command_line("spectra", "compare", small, runs=1))
    sizes = [features(path, model, scratch / "out") for path in (small, large)]
    for name in sizes[0]:
        few, many = (best_of(size[name][0], 2) for size in sizes)
        yield Timing(f"spectra {name} in Python, 400 samples", many, None, "40 samples", few)
        few, many = (command_line("spectra", *size[name][1], runs=1) for size in sizes)
        yield Timing(f"spectra {name}, 400 samples", *many, "40 samples", few[0])
    few, many = (best_of(lambda runs=runs: spectra.plan(runs=runs), 2) for runs in (30, 300))
    yield Timing("spectra plan in Python, 300 runs", many, None, "30 runs", few)
    yield Timing("spectra plan", *command_line("spectra", "plan", runs=1))
    yield auto_at_scale(scratch)
