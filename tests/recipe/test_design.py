import itertools
import math
import random

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial.distance import pdist

from demijohn import recipe
from demijohn.errors import InputError
from demijohn.recipe import Item, build_stock, catalog, design

STOUT = {"abv": 5, "ibu": 40, "srm": 40, "efficiency": 58}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("examples")
    recipe.write_examples(path)
    return path


@pytest.fixture(scope="module")
def paper(folder):
    return recipe.read_stock(folder / "paper_stock.csv")


@pytest.fixture(scope="module")
def shelf(folder):
    return recipe.read_stock(folder / "example_stock.csv")


def textbook(one):
    """ABV, IBU and SRM of an all-grain recipe with whole hops, without the calculator."""
    per_liter = 8.345404 / one.volume_l
    excess = sum(m.kg * m.fermentable.yield_percent for m in one.fermentables) * one.efficiency * 4.6214e-6 * per_liter
    acid = sum(h.kg * h.hop.alpha * (1 - math.exp(-0.04 * h.minutes)) / 4.15 for h in one.hops) * 1e4 / one.volume_l
    mcu = sum(m.kg * m.fermentable.lovibond for m in one.fermentables) * per_liter
    return np.array(
        [1.3125 * excess * one.yeasts[0].yeast.attenuation, acid * 1.65 * 0.000125**excess, 1.4922 * mcu**0.6859]
    )


def assert_brewable(one, step=0.01):
    malts = one.recipe.fermentables
    total = sum(m.kg for m in malts)
    assert len(one.recipe.yeasts) == 1
    assert all(amount <= lot.amount + 1e-9 for lot, amount in one.taken.items())
    assert all(100 * m.kg / total <= m.fermentable.max_percent + 1e-6 for m in malts)
    assert sum(m.kg * (m.fermentable.lintner - 30) for m in malts if m.fermentable.kind == "grain") >= -1e-6
    if step:
        steps = np.array([m.kg / step for m in malts] + [10 * h.kg / step for h in one.recipe.hops])
        assert steps == pytest.approx(steps.round(), abs=1e-6)
        assert min(m.kg for m in malts) >= 0.005 * total - 1e-9


def shares(one):
    total = sum(m.kg for m in one.recipe.fermentables)
    return {m.fermentable.name: 100 * m.kg / total for m in one.recipe.fermentables}


@pytest.mark.parametrize("options", [{}, {"count": 50}, {"goal": "fewest"}, {"method": "dfo"}, {"volume": 10}])
def test_recipes_are_brewable_and_on_target(paper, options):
    found = design(paper, **STOUT, **options)
    assert len(found.designed) in ([options.get("count", 1)] if {"goal", "method", "count"} & set(options) else [4, 5])
    for one in found.designed:
        assert_brewable(one)
        assert (abs(textbook(one.recipe) - [5, 40, 40]) <= np.array([0.05, 1, 0.5]) + 1e-4).all()


def test_exact_recipes_hit_the_target(paper):
    for one in design(paper, abv=11.2, ibu=150, srm=35, efficiency=58, exact=True).designed:
        assert_brewable(one, step=None)
        assert textbook(one.recipe) == pytest.approx([11.2, 150, 35], abs=1e-4)


def test_fifty_recipes_lie_further_apart_than_the_papers(paper):
    found = design(paper, **STOUT, count=50, hop_times=[60])
    apart = pdist([[one.taken.get(lot, 0) for lot in (*paper.malts, *paper.hops)] for one in found.designed])
    assert apart.mean() > 3.31  # DFO's, in al-Rifaie and Cavazza (2020)
    assert apart.min() > 0.9
    assert {hop.minutes for one in found.recipes for hop in one.hops} == {60}


def test_ragers_formula_can_set_the_bitterness(paper):
    one = design(paper, abv=4, ibu=30, hop_times=[60], ibu_formula="rager", exact=True, count=1).recipes[0]
    assert sum(hop.kg * hop.hop.alpha for hop in one.hops) * 500 * 0.3082 == pytest.approx(30, abs=0.01)


def test_a_seed_repeats_a_result(shelf):
    assert design(shelf, style="ipa", seed=3).recipes == design(shelf, style="ipa", seed=3).recipes


def test_a_pilsner_is_pilsner_malt_noble_hops_and_lager_yeast(shelf):
    found = design(shelf, style="pilsner")
    assert len({one.note for one in found.designed}) == len(found.designed) >= 4
    for one in found.designed:
        assert_brewable(one)
        assert shares(one)["Weyermann Pilsner"] >= 85
        assert max(lot.ingredient.lovibond for lot in one.malt_lots) < 10
        assert {lot.group for lot in one.hop_lots} <= {"noble", "bittering"}
        assert one.yeast_lot.ingredient.name == "W-34/70"


def test_a_hazy_ipa_has_oats_and_is_hopped_late(shelf):
    first = design(shelf, style="hazy ipa").designed[0]
    grams = {
        use: sum(1000 * h.kg for h in first.recipe.hops if h.use == use) for use in ("boil", "whirlpool", "dry hop")
    }
    assert shares(first)["Flaked Oats"] > 10
    assert grams["boil"] < 15 < 80 < grams["whirlpool"] < grams["dry hop"]
    assert first.yeast_lot.ingredient.name == "Verdant IPA"


def test_every_style_that_is_listed_as_brewable_is_within_its_ranges(shelf):
    found = recipe.brewable_styles(shelf)
    for style, one in found.recipes.items():
        assert_brewable(one)
        assert not style.outside({name: getattr(one.figures, name) for name in ("og", "abv", "ibu", "srm")})
    needs = {style["code"]: style.get("needs") for style in found.report().data["styles"]}
    assert (needs["15B"], needs["6B"], needs["24A"]) == (None, "smoked malt", "wit yeast")


def test_gravities_choose_the_yeast(shelf):
    for fg, yeast in ((1.015, "S-04"), (1.006, "Belle Saison")):
        one = design(shelf, og=1.06, fg=fg, ibu=(20, 30), srm=(4, 8), bar=["Table Sugar", "Lactose"], count=1).designed[
            0
        ]
        assert one.yeast_lot.ingredient.name == yeast
        assert (one.figures.og, one.figures.fg) == pytest.approx((1.06, fg), abs=5e-4)


def test_a_learned_attenuation_replaces_the_catalogs(shelf):
    found = design(shelf, abv=5, require=["US-05"], attenuations={"Safale US-05": 70}, exact=True, count=1)
    assert found.designed[0].figures.og == pytest.approx(1 + 5 / 131.25 / 0.7)
    assert "US-05 attenuates 70%" in found.notes[-1]


def test_an_aroma_target_picks_the_late_hops(shelf):
    for aroma in ("resin", "citrus", "floral"):
        one = design(shelf, abv=5.5, ibu=35, aroma=[aroma], count=1).designed[0]
        late = [lot for lot, hop in zip(one.hop_lots, one.recipe.hops, strict=True) if hop.use != "boil"]
        assert late
        assert all(lot.aroma[catalog.AROMAS.index(aroma)] >= 4 for lot in late)


def test_ingredients_are_required_barred_capped_and_used_up(shelf):
    wishes = {"require": ["Munich I=15%"], "bar": ["magnum"], "cap": ["Maris=2kg"], "use_up": ["Biscuit"]}
    found = design(shelf, style="American Porter", **wishes)
    for one in found.designed:
        kg = {lot.ingredient.name: amount for lot, amount in one.taken.items()}
        assert shares(one)["Munich I"] >= 15 - 1e-6
        assert "Magnum" not in kg
        assert kg.get("Maris Otter", 0) <= 2
        assert kg["Biscuit Malt"] == 0.5


def test_a_clone_from_the_same_ingredients_is_the_recipe_itself(shelf):
    original = design(shelf, style="Oatmeal Stout").designed[2]
    clone = design(shelf, like=original.recipe, count=1).designed[0]
    assert shares(clone) == pytest.approx(shares(original), abs=1)
    assert (clone.hop_lots, clone.yeast_lot) == (original.hop_lots, original.yeast_lot)


def test_a_clone_takes_the_nearest_stand_ins(shelf, paper):
    clone = design(paper, like=design(shelf, style="bitter").recipes[0], count=1).designed[0]
    assert list(shares(clone)) == ["Pale Malt", "Caramel/Crystal Malt"]
    assert clone.recipe.hops[-1].hop.name == "Fuggles"


def test_a_large_batch_takes_whole_sacks_and_larger_steps(shelf):
    items = [Item(lot.ingredient.name, 50 * lot.amount, lot.unit) for lot in shelf.lots]
    for one in design(build_stock(items), style="stout", volume=1000).designed:
        assert_brewable(one, step=0.1)
        assert one.recipe.fermentables[0].kg % 25 == 0


def test_scarce_hops_keep_the_wort_thin_enough():
    stock = build_stock([Item("Pale Malt", 20), Item("Magnum", 0.03, alpha=13), Item("S-04", 2, "packs")])
    one = design(stock, abv=(4, 9), ibu=45, count=1).designed[0]
    assert one.figures.ibu >= 44 - 1e-6
    assert one.figures.abv < 5.2  # 30 g give 45 IBU at 1.050


def test_the_cheapest_is_as_cheap_as_any_that_can_be_weighed():
    malts = [Item("Pale Malt", 9, price=2), Item("Crystal 60", 1, price=3), Item("Chocolate Malt", 1, price=9)]
    stock = build_stock([*malts, Item("Magnum", 0.1, price=0), Item("S-04", 1, "packs", price=0)])
    pale, crystal, chocolate = np.meshgrid(np.arange(350, 500), np.arange(101), np.arange(30), sparse=True)
    total = pale + crystal + chocolate
    abv = 131.25 * 0.75 * (80 * pale + 74 * crystal + 68 * chocolate) * 0.72 * 4.6214e-6 * 8.345404 / 20
    srm = 1.4922 * ((3 * pale + 60 * crystal + 400 * chocolate) * 8.345404 / 2000) ** 0.6859
    holds = (abs(abv - 5) <= 0.05) & (abs(srm - 18) <= 0.5) & (crystal <= 0.15 * total)
    least = np.broadcast_to(2 * pale + 3 * crystal + 9 * chocolate, holds.shape)[holds].min() / 100
    assert design(stock, abv=5, ibu=30, srm=18, goal="cheapest").designed[0].cost == pytest.approx(least, rel=0.005)


def test_no_recipe_has_fewer_malts_than_the_fewest(paper):
    def is_possible(malts):
        rows = [[m.yield_percent for m in malts], [m.lovibond for m in malts]]
        caps = np.eye(len(malts)) - np.array([[m.max_percent / 100] for m in malts])
        wanted = [5 / 131.25 / 0.75 / 0.58 / 4.6214e-4 / 0.41727, (40 / 1.4922) ** (1 / 0.6859) / 0.41727]
        return linprog(
            np.zeros(len(malts)), caps, np.zeros(len(malts)), rows, wanted, [(0, stock[m]) for m in malts]
        ).success

    stock = {lot.ingredient: lot.amount for lot in paper.malts}
    one = design(paper, **STOUT, goal="fewest").designed[0]
    assert len(set(one.hop_lots)) == 1
    assert not any(map(is_possible, itertools.combinations(stock, len(one.malt_lots) - 1)))


def test_cost_falls_as_the_miss_grows(shelf):
    found = design(shelf, abv=5, ibu=35, srm=8, require=["US-05"], goal="trade-off")
    costs = [one.cost for one in found.designed]
    misses = [max(found.problem.target.misses(one.figures).values()) for one in found.designed]
    assert len(costs) >= 4
    assert costs == sorted(costs, reverse=True)
    assert misses[-1] == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ibu": 30}, "say what to brew"),
        ({"abv": 40}, "abv must be between"),
        ({"abv": (6, 5)}, "lower end first"),
        ({"abv": 5, "bar": ["Cascde"], "require": ["Cascade"]}, "more Cascade is required than is allowed"),
        ({"abv": 5, "require": ["Chinuuk"]}, "Did you mean 'Chinook'"),
        ({"abv": 5, "require": ["Malt"]}, "could be"),
        ({"abv": 5, "cap": ["Pilsner=3"]}, "with its unit"),
        ({"abv": 5, "aroma": ["citris"]}, "Did you mean 'citrus'"),
        ({"abv": 5, "hop_times": ["late"]}, "no hop time"),
        ({"abv": 5, "goal": "cheapest"}, "no prices"),
        ({"abv": 5, "method": "de"}, "Give all three"),
    ],
)
def test_a_bad_request_is_refused(paper, options, message):
    with pytest.raises(InputError, match=message):
        design(paper, **options)


def test_a_style_is_brewed_across_its_ranges(shelf):
    figures = [one.figures for one in design(shelf, style="hazy ipa").designed]
    assert max(one.abv for one in figures) - min(one.abv for one in figures) > 1
    assert max(one.ibu for one in figures) - min(one.ibu for one in figures) > 10
    assert all(6 <= one.abv <= 9 and 25 <= one.ibu <= 60 for one in figures)


def test_a_small_stock_turns_to_a_neighboring_style_and_gives_no_near_twins(paper):
    found = design(paper, **STOUT)
    assert {"American Porter", "Irish Extra Stout"} <= {one.name.rpartition(" ")[0] for one in found.recipes}
    grists = [frozenset(one.fermentable.name for one in recipe.fermentables) for recipe in found.recipes]
    assert len(set(grists)) == len(grists)
    assert len(design(paper, **STOUT, count=6).recipes) == 6


@pytest.mark.parametrize("seed", range(6))
def test_any_stock_gives_recipes_that_keep_the_promises(seed):
    rng = random.Random(seed)
    liters = rng.choice([10, 19, 40, 200])
    malts = ["Pale Ale Malt", "Black Malt", *(one.ingredient.name for one in rng.sample(catalog.malts(), 8))]
    items = [
        Item(name, liters * (0.5 if name == malts[0] else rng.uniform(0.02, 0.2))) for name in dict.fromkeys(malts)
    ]
    items += [Item(one.ingredient.name, liters * 0.005, kind="hop") for one in rng.sample(catalog.hops(), 3)]
    stock = build_stock([*items, Item("US-05", 9, "packs")])
    target = {"abv": rng.uniform(4, 7), "ibu": rng.uniform(15, 35), "srm": rng.uniform(8, 25)}
    near = {"abv": 0.05, "ibu": 1, "srm": 0.5}
    found = design(stock, **target, volume=liters, count=rng.choice([3, 20]))
    assert found.designed
    for one in found.designed:
        assert all(abs(getattr(one.figures, name) - target[name]) <= most + 1e-6 for name, most in near.items())
        assert all(amount <= lot.amount + 1e-9 for lot, amount in one.taken.items())
        total = sum(malt.kg for malt in one.recipe.fermentables)
        for malt in one.recipe.fermentables:
            assert 0.5 <= round(100 * malt.kg / total, 6) <= malt.fermentable.max_percent
            assert malt.kg * 100 == pytest.approx(round(malt.kg * 100))
