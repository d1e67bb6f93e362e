"""Flavor's speed goals against their peers, and each feature on a small and a ten-times larger input."""

import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import cross_val_predict

from benchmarks.timing import REAL_DATA, Timing, best_of, command_line
from demijohn import flavor

PAPERS_REVIEWS = 230_000


def timings(scratch):
    flavor.write_examples(scratch)
    yield from _default_against_boosting(scratch)
    yield from _reviews(scratch)
    small, large = (_features(scratch, copies) for copies in (1, 10))
    for (name, (job, arguments)), (larger_job, larger_arguments) in zip(small.items(), large.values(), strict=True):
        base = best_of(job, 2)
        yield Timing(f"flavor.{name}, 10 times the example", best_of(larger_job, 1), None, "the example", base)
        base = command_line("flavor", name, *arguments, runs=1)[0]
        larger = command_line("flavor", name, *larger_arguments, runs=1)
        yield Timing(f"flavor {name}, 10 times the example", *larger, "the example", base)


def _default_against_boosting(scratch):
    """On the paper's beers if they are here, or else on noise of the same shape."""
    tables = [REAL_DATA / f"flavor/beer_{part}.csv" for part in ("chemistry", "sensory")]
    what, style = "the paper's 250 beers", "tasting_category_fine"
    if not tables[0].exists():
        what, tables, random = "250 simulated beers", [scratch / "x.csv", scratch / "y.csv"], np.random.default_rng(0)
        for path, width in zip(tables, (231, 50), strict=True):
            labels = pd.DataFrame({"beer": range(250), "code": "x", style: [f"s{row % 22}" for row in range(250)]})
            labels.join(pd.DataFrame(random.normal(size=(250, width))).add_prefix(path.stem)).to_csv(path, index=False)
    x, y = (pd.read_csv(path).iloc[:, 3:] for path in tables)
    x, y, model = x.fillna(x.mean()), y.iloc[:, 0], GradientBoostingRegressor()
    peer = 50 * best_of(lambda: (cross_val_predict(model, x, y), model.fit(x, y)), 1)
    ours = command_line("flavor", "fit", *tables, "--style", style, "--out", scratch / "beer.model")
    against = "untuned gradient boosting with 5-fold validation (one attribute, times 50)"
    yield Timing(f"flavor fit with validation, {what}, 50 attributes", *ours, against, peer)


def _reviews(scratch):
    """Copies of the example's reviews, each with raters of its own."""
    example, found = pd.read_csv(scratch / "simulated_reviews.csv"), []
    for count in (PAPERS_REVIEWS // 10, PAPERS_REVIEWS):
        rows = np.arange(count)
        table, copy = example.iloc[rows % len(example)], (rows // len(example)).astype(str)
        table.assign(rater=table.rater + "-" + copy).to_csv(scratch / "many.csv", index=False)
        found.append(command_line("flavor", "reviews", scratch / "many.csv", "--out", scratch / "terms.csv", runs=1))
    yield Timing("flavor reviews, 230,000 simulated", *found[1], "23,000 of them", found[0][0])


def _copied(scratch, name, copies, column, noise=0.0):
    table, random = pd.read_csv(scratch / f"simulated_{name}.csv"), np.random.default_rng(0)
    table = pd.concat([table.assign(**{column: table[column] + f"-{copy}"}) for copy in range(copies)])
    numbers = table.select_dtypes(float).columns
    table[numbers] *= random.lognormal(0, noise, table[numbers].shape)
    table.to_csv(path := scratch / f"{name}_{copies}.csv", index=False)
    return path


def _features(scratch, copies):
    """For each command, the same job in Python and its arguments."""
    tables = [_copied(scratch, name, copies, "beer", 0.05) for name in ("chemistry", "panel")]
    scores, sheet = _copied(scratch, "scores", copies, "beer"), scratch / "simulated_columns.csv"
    model, beer, methods = scratch / f"model_{copies}", "Blond 1-0", ["--method", "pls", "--method", "svr"]
    return {
        "fit": (lambda: flavor.fit(*tables, style="style").save(model), [*tables, "--style", "style", "--out", model]),
        "predict": (lambda: flavor.predict(model, tables[0]), [model, tables[0]]),
        "compare": (
            lambda: flavor.compare(*tables, methods=methods[1::2], budget=1),
            [*tables, *methods, "--budget", 1],
        ),
        "correlate": (lambda: flavor.correlate(*tables), tables),
        "explain": (lambda: flavor.explain(model, target="bitter"), [model, "--target", "bitter"]),
        "stability": (
            lambda: flavor.stability(model, "bitter", refits=5),
            [model, "--target", "bitter", "--refits", 5],
        ),
        "improve": (
            lambda: flavor.improve(model, sample=beer, sheet=sheet, refits=5),
            [model, "--sample", beer, "--columns", sheet, "--refits", 5],
        ),
        "panel": (lambda: flavor.panel(scores).report(), [scores]),
        "difference": (
            lambda: flavor.difference("triangle", 10 * copies, 15 * copies).report(),
            ["--correct", 10 * copies, "--of", 15 * copies],
        ),
    }
