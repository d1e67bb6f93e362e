"""The designer, against SciPy's optimizers on the paper's problem and against itself on a larger stock."""

import numpy as np
from scipy.optimize import differential_evolution, minimize

from benchmarks.timing import Timing, best_of, command_line
from demijohn import recipe
from demijohn.chemistry.alcohol import abv
from demijohn.chemistry.color import srm_from_mcu
from demijohn.recipe import calculator, catalog
from demijohn.tables import write_table

STOUT = {"abv": 5, "ibu": 40, "srm": 40}
STOP_ERROR = 0.059
PEER_RUNS = 3  # of the 50 that are counted


def papers_error(stock, frame):
    """The paper's objective for the stout, and its bounds, as a user of SciPy would write them."""
    malts, attenuation = [lot.ingredient for lot in stock.malts], stock.yeasts[0].ingredient.attenuation / 100
    points = np.array([calculator.points_per_kg(malt, frame) for malt in malts])
    mcu = np.array([calculator.mcu_per_kg(malt, frame) for malt in malts])
    ibu = np.array([calculator.ibu_per_kg(recipe.HopAddition(lot.ingredient, 1), frame, 1) for lot in stock.hops])
    ibu /= calculator.gravity_factor(1)

    def error(kg):
        grist, hops = kg[: len(malts)], kg[len(malts) :]
        excess = grist @ points / 1000
        figures = abv(excess * attenuation, 0), hops @ ibu * calculator.gravity_factor(1 + excess)
        return abs(figures[0] - 5) + abs(figures[1] - 40) + abs(srm_from_mcu(grist @ mcu) - 40)

    return error, [(0, lot.amount) for lot in (*stock.malts, *stock.hops)]


def against_scipy(paper):
    stock = recipe.read_stock(paper)
    error, bounds = papers_error(stock, recipe.Recipe(efficiency=58))

    def reached(intermediate_result):
        return intermediate_result.fun <= STOP_ERROR

    def evolve():
        for seed in range(PEER_RUNS):
            differential_evolution(error, bounds, seed=seed, maxiter=666, tol=0, polish=False, callback=reached)

    def descend():
        for start in np.random.default_rng(0).uniform(*np.array(bounds).T, (50, len(bounds))):
            minimize(error, start, method="SLSQP", bounds=bounds)

    ours = best_of(lambda: recipe.design(stock, **STOUT, efficiency=58, count=50, hop_times=[60]))
    feature = "recipe.design, 50 weighable recipes"
    peer = f"50 runs of SciPy's differential evolution (timed on {PEER_RUNS})"
    yield Timing(feature, ours, None, peer, best_of(evolve, 1) * 50 / PEER_RUNS)
    yield Timing(feature, ours, None, "50 runs of SLSQP, which ignores the brewing rules", best_of(descend, 1))


def simulated_stock(path, size):
    """Lots drawn from the catalog, each with figures of its own: 46% fermentables, 46% hops, 8% yeasts."""
    rng, rows = np.random.default_rng(0), []
    staples = ("Pale Ale Malt", "Crystal 60", "Chocolate Malt", "Roasted Barley")
    malts = [catalog.find_malt(name) for name in staples] + list(rng.permutation(catalog.malts()))
    hops, yeasts = rng.permutation(catalog.hops()), catalog.yeasts()
    for number in range(size * 46 // 100):
        malt, hop = malts[number % len(malts)].ingredient, hops[number % len(hops)].ingredient
        lovibond, alpha = (round(value * rng.uniform(0.9, 1.1), 2) for value in (malt.lovibond, hop.alpha))
        kg = 10 if malt.max_percent == 100 else 1
        rows.append([f"{malt.name} (lot {number})", malt.kind, f"{kg} kg", lovibond, None, rng.uniform(2, 5)])
        rows.append([f"{hop.name} (lot {number})", "hop", "100 g", None, alpha, rng.uniform(40, 120)])
    rows += [[entry.ingredient.name, "yeast", "2 packs", None, None, 5] for entry in yeasts[: size - len(rows)]]
    write_table(path, ["name", "kind", "amount", "lovibond", "alpha", "price per kg"], rows)
    return path


FEATURES = {
    "recipe.design, five recipes": lambda stock: recipe.design(stock, **STOUT),
    "recipe.design, 50 recipes": lambda stock: recipe.design(stock, **STOUT, count=50),
    "recipe.design, a style": lambda stock: recipe.design(stock, style="American IPA"),
    "recipe.design, the cheapest": lambda stock: recipe.design(stock, **STOUT, goal="cheapest"),
    "recipe.design, the fewest ingredients": lambda stock: recipe.design(stock, **STOUT, goal="fewest"),
    "recipe.design, out of reach": lambda stock: recipe.design(stock, style="Rauchbier", abv=5, ibu=25, srm=60),
    "recipe.brewable_styles": recipe.brewable_styles,
}


def timings(scratch):
    recipe.write_examples(scratch)
    yield from against_scipy(scratch / "paper_stock.csv")
    paths = [simulated_stock(scratch / f"simulated_stock_{size}.csv", size) for size in (50, 500)]
    stocks = [recipe.read_stock(path) for path in paths]
    for feature, job in FEATURES.items():
        small, large = (best_of(lambda job=job, stock=stock: job(stock), 2) for stock in stocks)
        yield Timing(f"{feature}, 500 ingredients", large, None, "50 ingredients", small)
    target = [text for name, value in STOUT.items() for text in (f"--{name}", value)]
    for verb, options in (("design", target), ("styles", [])):
        (small, _), (large, peak) = (command_line("recipe", verb, path, *options) for path in paths)
        yield Timing(f"demijohn recipe {verb}, 500 ingredients", large, peak, "50 ingredients", small)
