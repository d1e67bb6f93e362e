"""Example stocks, a recipe and an equipment profile, for the demo and the guide."""

from pathlib import Path

from demijohn.files import write_atomically
from demijohn.recipe import model
from demijohn.recipe.formats import write_recipes
from demijohn.tables import Cell, write_table

# The amounts are those of Figure 1 in al-Rifaie and Cavazza (2020). The figures are typical ones.
_PAPER_HEADERS = "kind,name,amount,unit,alpha,yield,lovibond,max_percent,lintner,attenuation"
_PAPER_HOPS = (
    ("Cascade", 100, 6),
    ("Chinook", 100, 13),
    ("Northern Brewer", 100, 9),
    ("Magnum", 40, 13.5),
    ("Fuggles", 50, 4.5),
)
_PAPER_GRAINS = (
    ("Pale Malt", 7, 78, 3, 100, 45),
    ("Caramel/Crystal Malt", 1, 74, 60, 20, 0),
    ("Cara-Pils/Dextrine", 1, 72, 2, 20, 0),
    ("Biscuit Malt", 0.5, 79, 23, 10, 0),
    ("Wheat Malt", 2, 81, 2, 60, 95),
    ("Chocolate Malt", 0.5, 73, 450, 10, 0),
    ("Munich Malt", 3, 80, 9, 80, 70),
    ("Pilsner", 5, 81, 2, 100, 110),
    ("Roasted Barley", 0.5, 55, 300, 10, 0),
    ("Barley Flaked", 0.5, 70, 2, 20, 0),
)

# A made-up home brewer's shelf: name, amount, alpha acid, and price for a kg or a pack.
_SHELF: tuple[tuple[str, str, float | None, float], ...] = (
    ("Weyermann Pilsner", "20 kg", None, 2.1),
    ("Maris Otter", "18 kg", None, 2.6),
    ("Vienna Malt", "4 kg", None, 2.4),
    ("Munich I", "6 kg", None, 2.4),
    ("Wheat Malt", "5 kg", None, 2.3),
    ("Flaked Oats", "2 kg", None, 2.8),
    ("Flaked Barley", "1 kg", None, 2.8),
    ("Carapils", "1 kg", None, 3.4),
    ("Carahell", "500 g", None, 3.4),
    ("Crystal 60L", "1.5 kg", None, 3.6),
    ("Special B", "500 g", None, 4.2),
    ("Biscuit Malt", "500 g", None, 3.8),
    ("Brown Malt", "750 g", None, 3.8),
    ("Chocolate Malt", "750 g", None, 4.2),
    ("Carafa Special II", "500 g", None, 4.8),
    ("Roasted Barley", "1 kg", None, 4.0),
    ("Table Sugar", "2 kg", None, 1.2),
    ("Dark Candi Syrup", "900 g", None, 12),
    ("Lactose", "500 g", None, 7),
    ("Magnum", "100 g", 13.2, 45),
    ("Hallertauer Mittelfrüh", "150 g", 3.9, 60),
    ("Saaz", "200 g", 3.4, 65),
    ("Tettnanger", "80 g", 4.1, 60),
    ("East Kent Goldings", "150 g", 5.4, 65),
    ("Fuggles", "100 g", 4.6, 65),
    ("Cascade", "150 g", 6.3, 55),
    ("Centennial", "120 g", 9.8, 70),
    ("Simcoe", "100 g", 12.9, 90),
    ("Citra", "225 g", 12.8, 95),
    ("Citra", "40 g", 11.1, 80),
    ("Mosaic", "200 g", 11.9, 95),
    ("Galaxy", "100 g", 14.4, 120),
    ("US-05", "3 packs", None, 4),
    ("S-04", "3 packs", None, 4),
    ("W-34/70", "4 packs", None, 5.5),
    ("Verdant IPA", "2 packs", None, 6),
    ("Nottingham", "2 packs", None, 4.5),
    ("Munich Classic", "1 pack", None, 5.5),
    ("Lallemand Abbaye", "2 packs", None, 5.5),
    ("Belle Saison", "1 pack", None, 5.5),
)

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


def write_examples(folder: Path) -> None:
    """Write paper_stock.csv, example_stock.csv, example_pale_ale.xml and example_equipment.toml."""
    paper: list[list[Cell]] = [["hop", name, grams, "g", alpha, *[None] * 5] for name, grams, alpha in _PAPER_HOPS]
    paper += [["grain", name, kg, "kg", None, *figures, None] for name, kg, *figures in _PAPER_GRAINS]
    paper.append(["yeast", "Safale S-04", 11, "mL", *[None] * 5, 75])
    write_table(folder / "paper_stock.csv", _PAPER_HEADERS.split(","), paper)
    rows = [[name, amount, alpha, "pellet" if alpha else None, price] for name, amount, alpha, price in _SHELF]
    write_table(folder / "example_stock.csv", ("name", "amount", "alpha", "form", "price per kg"), rows)
    write_recipes([PALE_ALE], folder / "example_pale_ale.xml")
    write_atomically(folder / "example_equipment.toml", _EQUIPMENT.encode())
