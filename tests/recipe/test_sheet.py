from dataclasses import replace

import pytest

from demijohn import recipe
from demijohn.recipe import Equipment, Item, build_stock, sheet_for
from demijohn.recipe.sheet.water import water
from demijohn.recipe.sheet.yeast import pitch_of, priming_kg
from demijohn.report import Note, Rows

KIT = Equipment(kettle_loss_l=2, mash_loss_l=1, fermenter_loss_l=1, boil_off_l_per_hour=4)
ALE = recipe.Recipe(
    fermentables=(recipe.FermentableAddition(recipe.Fermentable("Pale Malt", "grain", 80, 3, lintner=60), 5),),
    hops=(
        recipe.HopAddition(recipe.Hop("Cascade", 6), 0.03),
        recipe.HopAddition(recipe.Hop("Cascade", 6), 0.05, 4320, "dry hop"),
    ),
    yeasts=(recipe.YeastAddition(recipe.Yeast("US-05", 80, form="dry")),),
    others=(recipe.OtherAddition("Irish moss", 0.005, minutes=10),),
    mash=(recipe.MashStep("Rest", 67, 60),),
    equipment=KIT,
)


def text_of(blocks):
    notes = [block.text for block in blocks if isinstance(block, Note)]
    return "\n".join(notes + [" ".join(row) for block in blocks if isinstance(block, Rows) for row in block.rows])


def test_the_water_adds_up():
    volumes = water(ALE)
    assert (volumes.pre_boil, volumes.mash, volumes.sparge) == (26, 15, 17)  # 26 + 5 absorbed + 1 lost = 32
    assert volumes.strike_c == pytest.approx(67 + 0.41 / 3 * 47)
    assert volumes.pre_boil_gravity == pytest.approx(1 + (recipe.calculate(ALE).og - 1) * 22 / 26)
    assert volumes.packaged == pytest.approx(18.7)


def test_without_a_sparge_all_the_water_is_mashed():
    volumes = water(replace(ALE, equipment=replace(KIT, sparge=False)))
    assert (volumes.mash, volumes.sparge) == (32, 0)


def test_a_lager_takes_twice_the_yeast():
    ale, lager = (pitch_of(recipe.Yeast("", kind=kind, form="dry"), 1.0484, 20, "packs") for kind in ("ale", "lager"))
    assert (ale.billion_cells, lager.billion_cells) == pytest.approx((180, 360), rel=0.005)  # 12 °P
    assert (ale.amount, lager.amount) == (1, 2)


def test_priming_counts_the_gas_that_the_beer_holds():
    assert priming_kg(20, 2.4, 20) == pytest.approx((2.4 - 0.86) * 3.82 * 20 / 1000, rel=0.01)
    assert priming_kg(20, 1.0, 2) == 0


def test_a_mash_that_will_not_fit_is_warned_of():
    def sheet(liters):
        return text_of(sheet_for(replace(ALE, equipment=replace(KIT, mash_tun_l=liters))))

    assert "won't fit" not in sheet(19)
    assert "The mash won't fit: it takes 18.4 L and the vessel holds 17 L. Hold back" in sheet(17)
    assert "Brew less" in sheet(12)


def test_a_written_recipe_keeps_every_addition_and_shows_what_is_short():
    text = text_of(sheet_for(ALE, build_stock([Item("Pale Ale Malt", 10), Item("Cascade", 0.05)])))
    for words in ("60 min left 30 g of Cascade", "10 min left 5 g of Irish moss", "50 g of Cascade", "Prime 18.7 L"):
        assert words in text
    assert "The stock is short of Cascade, US-05." in text
    assert "no fermentation schedule" in text


def test_a_partial_mash_is_not_rinsed_with_all_the_water():
    extract = recipe.FermentableAddition(recipe.Fermentable("Light DME", "extract", 95, 4), 2.5)
    volumes = water(replace(ALE, fermentables=(replace(ALE.fermentables[0], kg=1), extract)))
    assert (volumes.mash, volumes.sparge, volumes.into_kettle) == (3, 3, 22)  # 26 L to boil, and 2 L lost in the mash
