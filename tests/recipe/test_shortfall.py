import numpy as np
import pytest

from demijohn import recipe
from demijohn.recipe import Item, build_stock, design

SMALL = [
    Item("Pale Malt", 4),
    Item("Chocolate Malt", 0.2),
    Item("Cascade", 0.03, alpha=6),
    Item("S-04", 1, "packs"),
]


def least_misses(abv, ibu, srm):
    """By trying every grist of the small stock that can be weighed, with all or some of the hops."""
    pale, dark = np.meshgrid(np.arange(1, 401) / 100, np.arange(21) / 100)
    excess = (0.80 * pale + 0.68 * dark) * 0.72 * 0.046214 * 8.345404 / 20
    most_ibu = 90 * (1 - np.exp(-2.4)) / 4.15 * 1.65 * 0.000125**excess
    color = 1.4922 * ((3 * pale + 400 * dark) * 8.345404 / 20) ** 0.6859
    misses = abs(131.25 * 0.75 * excess / abv - 1) + np.maximum(1 - most_ibu / ibu, 0) + abs(color / srm - 1)
    return misses[dark <= 0.1 * (pale + dark)].min()


@pytest.mark.parametrize(("abv", "ibu", "srm"), [(8, 60, 10), (4, 60, 50), (4, 40, 2), (2, 30, 40)])
def test_the_nearest_has_the_least_sum_of_relative_misses(abv, ibu, srm):
    found = design(build_stock(SMALL), abv=abv, ibu=ibu, srm=srm, hop_times=[60])
    assert not found.designed
    misses = sum(found.problem.target.misses(found.shortfall.nearest.figures).values())
    assert misses == pytest.approx(least_misses(abv, ibu, srm), abs=0.005)


@pytest.mark.parametrize(
    ("options", "limit", "kinds"),
    [
        ({"abv": 4, "ibu": 60, "srm": 10}, "that takes all the hops in stock", ["hop"]),
        ({"abv": 7, "ibu": 15, "srm": 10}, "Pale Malt is used up", ["grain"]),
        ({"abv": 4, "ibu": 15, "srm": 30}, "Chocolate Malt is used up", ["grain"]),
        ({"style": "Weissbier"}, "needs weizen yeast", ["grain", "yeast"]),
        ({"style": "Hazy IPA"}, "hops for aroma", ["grain", "hop"]),
    ],
)
def test_the_limit_is_named_and_the_shopping_list_is_enough(options, limit, kinds):
    found = design(build_stock(SMALL), **options)
    purchases = found.shortfall.shopping.purchases
    assert limit in " ".join(found.report().data["limits"])
    assert [one.kind for one in purchases] == kinds
    bought = [Item(one.name, one.amount, one.unit, one.kind) for one in purchases]
    assert design(build_stock(SMALL + bought), **options).designed


def test_a_stock_that_would_not_convert_has_no_nearest():
    found = design(build_stock([Item("Crystal 60", 5), *SMALL[2:]]), abv=4, ibu=15, srm=10)
    assert found.shortfall.nearest is None
    assert "base malt" in found.report().data["limits"][0]
    assert not found.report().answered


def test_an_empty_stock_gets_a_whole_shopping_list():
    found = design(recipe.Stock(), style="Irish Stout")
    assert [one.name for one in found.shortfall.shopping.purchases] == [
        "Pale Ale Malt",
        "Roasted Barley",
        "Magnum",
        "SafAle S-04",
    ]


def test_steeping_grains_need_only_a_little_base_malt():
    stock = build_stock([Item("Light DME", 3), Item("Crystal 60", 0.4), Item("Cascade", 0.1), SMALL[3]])
    found = design(stock, abv=5, ibu=30, srm=9)
    (purchase,) = found.shortfall.shopping.purchases
    assert "30 °Lintner" in found.report().data["limits"][0]
    assert purchase.amount < 1


def test_a_required_amount_beyond_stock_is_bought():
    found = design(build_stock(SMALL), abv=4, ibu=30, require=["Cascade=200g"], hop_times=[60, "dry"])
    assert [(one.name, one.amount) for one in found.shortfall.shopping.purchases] == [("Cascade", 0.18)]
