"""Flavor's speed goals against their peers, and each feature on a small and a ten-times larger input."""

import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor

from benchmarks.timing import REAL_DATA, Timing, best_of, command_line
from demijohn import flavor

PAPERS_REVIEWS = 230_000
BEERS = 18


def timings(scratch):
    flavor.write_examples(scratch)
    yield from _default_against_boosting(scratch)
    yield from _reviews(scratch)
    yield from _each_feature(scratch)


def _each_feature(scratch):
    small, large = (_features(scratch, copies) for copies in (1, 10))
    for (name, (job, arguments)), (larger_job, larger_arguments) in zip(small.items(), large.values(), strict=True):
        what, against = ("150 answers", "15") if name == "difference" else (f"{10 * BEERS} simulated beers", BEERS)
        what += " by PLS" if name in ("compare", "stability", "improve") else ""
        base = best_of(job, 1 if name == "fit" else 2)
        yield Timing(f"flavor.{name}, {what}", best_of(larger_job, 1), None, f"{against} of them", base)
        base = command_line("flavor", name, *arguments, runs=1)[0]
        larger = command_line("flavor", name, *larger_arguments, runs=1)
        yield Timing(f"flavor {name}, {what}", *larger, f"{against} of them", base)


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
    peer = 50 * (5 * best_of(lambda: model.fit(x[:200], y[:200]), 1) + best_of(lambda: model.fit(x, y), 1))
    ours = command_line("flavor", "fit", *tables, "--style", style, "--out", scratch / "beer.model", runs=1)
    against = "untuned gradient boosting with 5-fold validation (scaled up from one attribute and one fold)"
    yield Timing(f"flavor fit with validation, {what}, 50 attributes", *ours, against, peer)


def _reviews(scratch):
    """Copies of the example's reviews, each with raters of its own. Time goes with the length of the texts."""
    example, found = pd.read_csv(scratch / "simulated_reviews.csv"), []
    example["text"] = example.text.str.split(". ", regex=False).str[:3].str.join(". ")
    for count in (PAPERS_REVIEWS // 10, PAPERS_REVIEWS):
        rows = np.arange(count)
        table, copy = example.iloc[rows % len(example)], (rows // len(example)).astype(str)
        table.assign(rater=table.rater + "-" + copy).to_csv(scratch / "many.csv", index=False)
        found.append(command_line("flavor", "reviews", scratch / "many.csv", "--out", scratch / "terms.csv", runs=1))
    yield Timing("flavor reviews, 230,000 simulated ones of three sentences", *found[1], "23,000 of them", found[0][0])


def _copied(scratch, name, copies, noise=0.0):
    table, random = pd.read_csv(scratch / f"simulated_{name}.csv"), np.random.default_rng(0)
    table = table[table.beer.str.match(r"\w+ [123]$")]  # three of each style
    table = pd.concat([table.assign(beer=table.beer + f"-{copy}") for copy in range(copies)])
    numbers = table.select_dtypes(float).columns
    table[numbers] *= random.lognormal(0, noise, table[numbers].shape)
    table.to_csv(path := scratch / f"{name}_{copies}.csv", index=False)
    return path


def _features(scratch, copies):
    """For each command, the same job in Python and its arguments."""
    tables = [_copied(scratch, name, copies, 0.05) for name in ("chemistry", "panel")]
    scores, sheet = _copied(scratch, "scores", 3 * copies), scratch / "simulated_columns.csv"
    model, pls, beer = scratch / f"model_{copies}", scratch / f"pls_{copies}", "Blond 1-0"
    flavor.fit(*tables, method="pls", validate=False).save(pls)
    alone = ["--refits", 5, "--jobs", 1]  # starting workers would take longer than these few refits
    return {
        "fit": (lambda: flavor.fit(*tables, style="style").save(model), [*tables, "--style", "style", "--out", model]),
        "predict": (lambda: flavor.predict(model, tables[0]), [model, tables[0]]),
        "compare": (lambda: flavor.compare(*tables, methods=["pls"]), [*tables, "--method", "pls", "--jobs", 1]),
        "correlate": (lambda: flavor.correlate(*tables), tables),
        "explain": (lambda: flavor.explain(model, target="bitter"), [model, "--target", "bitter"]),
        "stability": (lambda: flavor.stability(pls, "bitter", refits=5), [pls, "--target", "bitter", *alone]),
        "improve": (
            lambda: flavor.improve(pls, sample=beer, sheet=sheet, refits=5),
            [pls, "--sample", beer, "--columns", sheet, *alone],
        ),
        "panel": (lambda: flavor.panel(scores).report(), [scores]),
        "difference": (
            lambda: flavor.difference("triangle", 10 * copies, 15 * copies).report(),
            ["--correct", 10 * copies, "--of", 15 * copies],
        ),
    }
