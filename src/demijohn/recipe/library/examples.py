"""Recipe and equipment files to try the commands on."""

from pathlib import Path

from demijohn.files import write_atomically
from demijohn.recipe import model
from demijohn.recipe.formats import write_recipes

_PALE = model.Fermentable("Pale Malt", "grain", 78, 3, lintner=45)
_CRYSTAL = model.Fermentable("Caramel/Crystal Malt", "grain", 74, 60, max_percent=20)
_CASCADE = model.Hop("Cascade", 6, "pellet")

PALE_ALE = model.Recipe(
    "Example Pale Ale",
    fermentables=(model.FermentableAddition(_PALE, 4.4), model.FermentableAddition(_CRYSTAL, 0.25)),
    hops=(
        model.HopAddition(model.Hop("Magnum", 13.5, "pellet"), 0.015),
        model.HopAddition(_CASCADE, 0.03, 10),
        model.HopAddition(_CASCADE, 0.04, 20, "whirlpool", temperature_c=80),
        model.HopAddition(_CASCADE, 0.05, 4320, "dry hop"),
    ),
    yeasts=(model.YeastAddition(model.Yeast("Safale S-04", 75, form="dry")),),
    others=(model.OtherAddition("Irish moss", 0.005, kind="fining", minutes=10),),
    mash=(model.MashStep("Saccharification", 66, 60), model.MashStep("Mash out", 76, 10, "temperature")),
    fermentation=(model.FermentationStep("Primary", 18, 12),),
    carbonation=2.4,
    style=model.RecipeStyle("American Pale Ale", "18B", "Pale American Ale", "BJCP 2021"),
    notes="A made-up recipe to try the commands on.",
)

_EQUIPMENT = """\
based_on = "biab"
mash_efficiency = 76
kettle_loss_l = "0.5 gal"
boil_off_l_per_hour = 3
kettle_l = 40
"""


def write_recipe_examples(folder: Path) -> None:
    write_recipes([PALE_ALE], folder / "example_pale_ale.xml")
    write_atomically(folder / "example_equipment.toml", _EQUIPMENT.encode())
