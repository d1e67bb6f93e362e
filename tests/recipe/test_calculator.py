from dataclasses import replace

import pytest

from demijohn.chemistry.color import hex_from_srm
from demijohn.errors import InputError
from demijohn.recipe import calculator
from demijohn.recipe.calculator import calculate
from demijohn.recipe.display import Display
from demijohn.recipe.model import (
    Equipment,
    Fermentable,
    FermentableAddition,
    Hop,
    HopAddition,
    MashStep,
    Recipe,
    Settings,
    Yeast,
    YeastAddition,
)
from demijohn.recipe.scaling import scale

POUND, GALLON = 0.45359237, 3.785411784
EXTRACT = Fermentable("Extract", "extract", 80, 4)
PALE = Fermentable("Pale", "grain", 78, 3)
SUGAR = Fermentable("Sugar", "sugar", 100, 0, fermentability=100)
BASE_HOP = HopAddition(Hop("Any", 10), 0.028)


def extract(points, late=False):
    """So much extract that it gives these points in 20 L."""
    return FermentableAddition(EXTRACT, points * 20 / (0.8 * 46.214 * 8.345404), late)


BASE = Recipe(fermentables=(extract(50),), hops=(BASE_HOP,))  # 28 g at 10% for an hour in 20 L at 1.050


def with_hop(**changes):
    return replace(BASE, hops=(replace(BASE_HOP, **changes),))


@pytest.mark.parametrize(
    ("recipe", "ibu"),
    [
        (BASE, 32.29),
        (with_hop(hop=Hop("Any", 10, "pellet")), 35.52),
        (with_hop(use="first wort"), 35.52),
        (replace(BASE, boil_minutes=90), 32.29),
        (replace(BASE, fermentables=(extract(30), extract(20, late=True))), 38.65),
        (with_hop(use="dry hop", minutes=4320), 0),
        (with_hop(use="mash"), 32.29 / 5),
        (with_hop(utilization=10), 14.0),  # a tenth of 140 mg/L
        (replace(BASE, settings=Settings(ibu_formula="rager")), 43.15),  # 30.82% of 140 mg/L
        (replace(BASE, fermentables=(extract(90),), settings=Settings(ibu_formula="rager")), 43.15 / 1.2),
    ],
)
def test_bitterness(recipe, ibu):
    assert calculate(recipe).ibu == pytest.approx(ibu, abs=0.006)


@pytest.mark.parametrize(("celsius", "share"), [(100, 1), (105, 1), (90, 0.49), (80, 0.23), (None, 0.23)])
def test_a_whirlpool_gives_less_as_it_cools(celsius, share):
    assert calculate(with_hop(use="whirlpool", temperature_c=celsius)).ibu / 32.29 == pytest.approx(share, abs=0.005)


def test_hopped_extract_is_pounds_times_its_figure_over_gallons():
    hopped = FermentableAddition(replace(EXTRACT, ibu_gal_per_lb=30), 4 * POUND)
    assert calculate(Recipe(volume_l=5 * GALLON, fermentables=(hopped,))).ibu == pytest.approx(24)


def test_lactose_raises_both_gravities_and_sugar_only_the_first():
    plain = replace(BASE, volume_l=5.5 * GALLON)
    lactose = Fermentable("Lactose", "sugar", 100 * 35 / 46.214, 0, fermentability=0)
    before = calculate(plain)
    sweet, dry = (
        calculate(replace(plain, fermentables=(*plain.fermentables, FermentableAddition(one, POUND))))
        for one in (lactose, SUGAR)
    )
    assert [1000 * (sweet.og - before.og), 1000 * (sweet.fg - before.fg)] == pytest.approx([6.36, 6.36], abs=0.005)
    assert [1000 * (dry.og - before.og), dry.fg] == pytest.approx([46.214 / 5.5, before.fg])


def test_both_alcohol_formulas_and_how_they_are_shown():
    recipe = Recipe(fermentables=(extract(80),), yeasts=(YeastAddition(Yeast("Any", 87.5)),))
    figures = calculate(recipe)
    assert [figures.og, figures.fg] == pytest.approx([1.080, 1.010])
    assert [figures.abv, figures.abv_alternate] == pytest.approx([9.19, 9.75], abs=0.005)
    assert calculate(replace(recipe, settings=Settings(abv_formula="alternate"))).abv == figures.abv_alternate
    shown = Display().figures(figures).items[2]
    assert (shown.value, shown.hint[:5]) == ("9.19%", "9.75%")


def test_color_of_the_papers_figure_1():
    kg_and_lovibond = [(2.94, 3), (0.74, 60), (0.03, 2), (0.29, 23), (0.3, 2), (0.33, 450), (0.26, 9), (0.4, 2)]
    kg_and_lovibond += [(0.25, 300), (0.34, 2)]
    grist = tuple(FermentableAddition(replace(PALE, lovibond=color), kg) for kg, color in kg_and_lovibond)
    figures = calculate(Recipe(fermentables=grist))
    assert [figures.mcu, figures.srm, figures.ebc] == pytest.approx([120.1, 39.8, 78.5], abs=0.06)


def test_calories_agree_with_the_homebrewers_formula():
    og, fg = 1.050, 1.010
    alcohol = 1881.22 * fg * (og - fg) / (1.775 - og)
    carbohydrates = 3550 * fg * (0.1808 * og + 0.8192 * fg - 1.0004)
    assert calculator.calories(og, fg) == pytest.approx(alcohol + carbohydrates, rel=0.01)


@pytest.mark.parametrize(
    ("grams", "word"), [(5, "cloying"), (21, "balanced"), (28, "slightly hoppy"), (60, "very hoppy")]
)
def test_balance(grams, word):
    figures = calculate(with_hop(kg=grams / 1000))
    assert (figures.ibu_per_gu, figures.balance) == (pytest.approx(32.29 / 28 * grams / 50, rel=1e-3), word)


def test_an_empty_recipe_is_water():
    figures = calculate(Recipe())
    assert (figures.og, figures.abv, figures.ibu_per_gu, figures.srm, figures.calories) == (1, 0, 0, 0, 0)


@pytest.mark.parametrize("recipe", [Recipe(volume_l=0), with_hop(kg=-1), with_hop(kg=float("nan"))])
def test_an_impossible_recipe_is_refused(recipe):
    with pytest.raises(InputError, match="Recipe: the batch"):
        calculate(recipe)


def test_wort_left_in_the_kettle_takes_its_share():
    grain = Recipe(fermentables=(FermentableAddition(PALE, 5),), hops=(BASE_HOP,))
    lossy = replace(grain, equipment=Equipment(kettle_loss_l=5))
    kept, lost = calculate(grain), calculate(lossy)
    assert [lost.og, lost.ibu, lost.mcu] == pytest.approx([kept.og, 0.8 * kept.ibu, 0.8 * kept.mcu])
    assert calculate(replace(BASE, equipment=lossy.equipment)).og == pytest.approx(1.040)
    assert calculator.mash_efficiency(lossy) == pytest.approx(90)
    assert calculator.brewhouse_efficiency(90, 20, lossy.equipment) == pytest.approx(72)


def test_a_partial_boil_is_thicker():
    assert calculate(replace(BASE, equipment=Equipment(top_up_l=10))).boil_gravity == pytest.approx(1.100)
    pre_boil = replace(BASE, boil_volume_l=25, settings=Settings(boil_gravity="pre-boil"))
    assert calculate(pre_boil).boil_gravity == pytest.approx(1.040)


def test_the_mash_changes_attenuation_only_where_the_settings_say():
    mashed = replace(BASE, mash=(MashStep("Protein", 50, 90), MashStep("Main", 65.5, 60), MashStep("Short", 70, 10)))
    assert calculator.attenuation(mashed) == 75
    assert calculator.attenuation(replace(mashed, settings=Settings(attenuation_per_mash_c=2))) == pytest.approx(79)


def test_scaling_the_efficiency_changes_grain_and_not_sugar():
    recipe = Recipe(efficiency=70, fermentables=(FermentableAddition(PALE, 5), FermentableAddition(SUGAR, 0.5)))
    assert [one.kg for one in scale(recipe, efficiency=50).fermentables] == pytest.approx([7, 0.5])


def test_scaling_the_volume_multiplies_everything():
    recipe = replace(
        BASE, equipment=Equipment(kettle_loss_l=2, top_up_l=8), mash=(MashStep("Rest", 66, 60, water_l=9),)
    )
    quarter = scale(recipe, volume=5)
    assert [quarter.hops[0].kg, quarter.fermentables[0].kg] == pytest.approx([0.007, recipe.fermentables[0].kg / 4])
    assert (quarter.mash[0].water_l, quarter.mash[0].minutes) == (2.25, 60)


@pytest.mark.parametrize(("liters", "packs"), [(5, 1), (21, 1), (30, 2), (200, 10)])
def test_yeast_scales_in_whole_packs(liters, packs):
    assert scale(Recipe(yeasts=(YeastAddition(Yeast("Any")),)), volume=liters).yeasts[0].amount == packs


def test_other_equipment_keeps_gravity_bitterness_and_the_dry_hop_rate():
    dry_hop = replace(BASE_HOP, use="dry hop")
    recipe = replace(BASE, fermentables=(FermentableAddition(PALE, 4), extract(10)), hops=(BASE_HOP, dry_hop))
    moved = scale(recipe, volume=1000, equipment="brewery")
    before, after = calculate(recipe), calculate(moved)
    assert [after.og, after.fg, after.ibu] == pytest.approx([before.og, before.fg, before.ibu])
    assert [moved.efficiency, *(one.kg for one in moved.hops)] == pytest.approx([88 / 1.05, 1.4 * 1.05, 1.4])


def test_units_as_brewers_read_them():
    metric, us = Display(scale="brix"), Display("us", "plato")
    assert [metric.weight(4.2), metric.weight(0.25), metric.hop_weight(0.0125)] == ["4.20 kg", "250 g", "12.5 g"]
    assert [us.weight(8.5 * POUND), us.weight(1.9999 * POUND), us.hop_weight(POUND / 32)] == [
        "8 lb 8 oz",
        "2 lb",
        "0.5 oz",
    ]
    assert [us.volume(5 * GALLON), us.temperature(66.7), metric.temperature(66.7)] == ["5 gal", "152 °F", "66.7 °C"]
    assert [us.gravity(1.048), metric.gravity(1.048), Display().gravity(1.048)] == ["11.9 °P", "11.9 °Bx", "1.048"]


def test_swatches_darken():
    brightness = [sum(bytes.fromhex(hex_from_srm(srm)[1:])) for srm in (0, 1, 3, 8, 15, 25, 40, 60, 500)]
    assert brightness == sorted(brightness, reverse=True)
    assert brightness[0] > 700 > 60 > brightness[-1]
