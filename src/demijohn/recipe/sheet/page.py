"""A recipe as a sheet to print and brew from."""

from collections.abc import Iterator, Mapping

from demijohn.recipe import calculator
from demijohn.recipe.display import MINUTES_PER_DAY, Display, duration
from demijohn.recipe.model import HopAddition, Recipe
from demijohn.recipe.sheet.cautions import cautions
from demijohn.recipe.sheet.water import Water, grain_kg, water
from demijohn.recipe.sheet.yeast import DRY_PACK_GRAMS, ENOUGH_YEAST, pitch_of, priming_kg
from demijohn.recipe.stock import HopLot, Lot, MaltLot, YeastLot
from demijohn.recipe.stock.lots import kind_of
from demijohn.report import Axis, Bars, Block, Column, Rows, counted

_SPARGE_C = 76
_DEXTROSE_YIELD = 0.91


def brew_sheet(
    recipe: Recipe, display: Display, taken: Mapping[Lot, float], sack_kg: float | None = None
) -> list[Block]:
    """`taken` is what the recipe takes of each lot in stock."""
    figures, volumes = calculator.calculate(recipe), water(recipe)
    steps = [*_mash(recipe, volumes, display), *_boil(recipe, volumes, figures, display)]
    steps += [*_fermentation(recipe, figures, display), *_packaging(recipe, volumes, display)]
    return [
        display.figures(figures),
        *cautions(recipe, figures, volumes, taken, display),
        _ingredients(taken, display, sack_kg),
        Rows(["Step", Column("When", numeric=True), "What to do"], _without_repeats(steps), "Brew day and after"),
        _against_stock(taken),
    ]


def _ingredients(taken: Mapping[Lot, float], display: Display, sack_kg: float | None) -> Rows:
    grist = sum(kg for lot, kg in taken.items() if isinstance(lot, MaltLot))
    rows = []
    for lot, amount in taken.items():
        name = lot.ingredient.name + (f" (lot {lot.label})" if lot.label else "")
        used, stock = (_amount(lot, one, display) for one in (amount, lot.amount))
        if isinstance(lot, MaltLot):
            sacks = amount / sack_kg if sack_kg else 0.5
            used = f"{counted(round(sacks), 'sack')}, {used}" if abs(sacks - round(sacks)) < 1e-6 else used
            rows.append([name, f"{lot.ingredient.lovibond:.4g} °L", used, f"{100 * amount / grist:.1f}%", stock])
        elif isinstance(lot, HopLot):
            rows.append([name, f"{lot.ingredient.alpha:.3g}% alpha {lot.ingredient.form}".strip(), used, "", stock])
        else:
            rows.append([name, f"{lot.ingredient.attenuation:.3g}% attenuation", used, "", stock])
    amounts = [Column(title, numeric=True) for title in ("Amount", "Of grist", "In stock")]
    return Rows(["Ingredient", "", *amounts], rows, "Ingredients")


def _amount(lot: Lot, amount: float, display: Display) -> str:
    return display.weight(amount) if isinstance(lot, MaltLot) else display.amount(amount, lot.unit)


def _against_stock(taken: Mapping[Lot, float]) -> Bars:
    """Figure 1 of al-Rifaie and Cavazza (2020): each ingredient's stock, and how much of it is used."""
    lots = [lot for lot in taken if lot.amount and not isinstance(lot, YeastLot)]
    names = [lot.ingredient.name for lot in lots]
    labels = [name if names.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)]
    shares = [100 * taken[lot] / lot.amount for lot in lots]
    axis = Axis("Share of the stock (%)", (0, 100))
    return Bars("Amounts against stock", axis, labels, shares, [kind_of(lot) for lot in lots], [100] * len(lots))


def _without_repeats(steps: list[tuple[str, str, str]]) -> list[list[str]]:
    return [[name if not row or name != steps[row - 1][0] else "", *rest] for row, (name, *rest) in enumerate(steps)]


def _mash(recipe: Recipe, volumes: Water, display: Display) -> Iterator[tuple[str, str, str]]:
    if not (grain := grain_kg(recipe)):
        yield "Water", "", f"Heat {display.volume(volumes.pre_boil)} of water, less the room that the extract takes"
        return
    strike = f"{display.volume(volumes.mash)} of water at {display.temperature(round(2 * volumes.strike_c) / 2)}"
    yield (
        "Mash",
        "",
        f"Stir {display.weight(grain)} of grain into {strike}; the mash takes {display.volume(volumes.mash_volume)}",
    )
    for place, step in enumerate(recipe.mash):
        verb = "Raise to" if place else "Hold at"
        yield "Mash", duration(step.minutes), f"{verb} {display.temperature(step.temperature_c)}: {step.name.lower()}"
    if volumes.sparge > 0:
        yield "Sparge", "", f"Rinse with {display.volume(volumes.sparge)} of water at {display.temperature(_SPARGE_C)}"
    else:
        yield "Drain", "", "Run off the wort, or lift the bag. There is no sparge"


def _boil(
    recipe: Recipe, volumes: Water, figures: calculator.Figures, display: Display
) -> Iterator[tuple[str, str, str]]:
    def hops(addition: HopAddition) -> str:
        ibu = addition.kg * calculator.ibu_per_kg(addition, recipe, figures.boil_gravity)
        return f"{_hop(addition, recipe, display)} ({ibu:.1f} IBU)"

    for malt in (one for one in recipe.fermentables if one.fermentable.kind != "grain"):
        yield "Kettle", "", f"Off the heat, dissolve {display.weight(malt.kg)} of {malt.fermentable.name}"
    yield from (("Kettle", "first wort", hops(one)) for one in recipe.hops if one.use in ("mash", "first wort"))
    before = f"{display.volume(volumes.pre_boil)} at {display.gravity(volumes.pre_boil_gravity)}"
    yield "Boil", duration(recipe.boil_minutes), f"Start with {before}"
    for one in (one for one in recipe.hops if one.use == "boil"):
        yield "Boil", f"{duration(one.minutes)} left" if one.minutes else "flameout", hops(one)
    for one in (one for one in recipe.hops if one.use == "whirlpool"):
        heat = display.temperature(one.temperature_c or recipe.settings.whirlpool_c)
        yield "Whirlpool", duration(one.minutes), f"At {heat}: {hops(one)}"
    start = recipe.fermentation[0].temperature_c if recipe.fermentation else None
    top_up = f", with {display.volume(volumes.top_up)} of top-up water" if volumes.top_up else ""
    after = f"{display.volume(recipe.volume_l)} at {display.gravity(figures.og)} into the fermenter{top_up}"
    yield "Chill", "", f"To {display.temperature(start or 18)}: {after}"


def _hop(addition: HopAddition, recipe: Recipe, display: Display) -> str:
    alphas = {one.hop.alpha for one in recipe.hops if one.hop.name == addition.hop.name}
    lot = f" at {addition.hop.alpha:.3g}% alpha" if len(alphas) > 1 else ""
    return f"{display.hop_weight(addition.kg)} of {addition.hop.name}{lot}"


def _fermentation(recipe: Recipe, figures: calculator.Figures, display: Display) -> Iterator[tuple[str, str, str]]:
    for one in recipe.yeasts:
        needed = pitch_of(one.yeast, figures.og, recipe.volume_l, one.unit)
        size = f" of {DRY_PACK_GRAMS:g} g" if one.unit == "packs" and one.yeast.form != "liquid" else ""
        grown = "grown in a starter to" if one.amount < ENOUGH_YEAST * needed.amount else "for about"
        amount = f"{one.yeast.name}: {display.amount(one.amount, one.unit)}{size}"
        yield "Pitch", "", f"{amount}, {grown} {float(f'{needed.billion_cells:.2g}'):,.0f} billion cells"
    for step in recipe.fermentation:
        text = f"{step.name}, at {display.temperature(step.temperature_c or 18)}"
        if step.name == "Dry hop":
            text += ": " + ", ".join(_hop(one, recipe, display) for one in recipe.hops if one.use == "dry hop")
        yield "Ferment", duration(step.days * MINUTES_PER_DAY) if step.days else "", text


def _packaging(recipe: Recipe, volumes: Water, display: Display) -> Iterator[tuple[str, str, str]]:
    if recipe.carbonation:
        warmest = max((step.temperature_c or 0 for step in recipe.fermentation), default=20)
        sugar = priming_kg(volumes.packaged, recipe.carbonation, warmest)
        table, dextrose = (display.hop_weight(round(kg, 3)) for kg in (sugar, sugar / _DEXTROSE_YIELD))
        sugars = f"{table} of table sugar or {dextrose} of dextrose"
        yield (
            "Package",
            "",
            f"Prime {display.volume(volumes.packaged)} with {sugars}, for {recipe.carbonation:g} volumes of CO₂",
        )
