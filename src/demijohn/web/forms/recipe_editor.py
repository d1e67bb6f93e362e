"""A recipe as the fields of a form, and back. What the form doesn't show, or the user didn't touch, stays as it was."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, get_args

from starlette.datastructures import FormData

from demijohn import units
from demijohn.commands.parsing import typed_number
from demijohn.errors import InputError
from demijohn.limits import Limit
from demijohn.limits import recipe as limits
from demijohn.recipe import Display, FermentableAddition, HopAddition, Item, Recipe, Stock, YeastAddition, catalog
from demijohn.recipe.catalog.matching import plain
from demijohn.recipe.display import MINUTES_PER_DAY
from demijohn.recipe.model import HopUse
from demijohn.recipe.stock.building import Kind, lot_of
from demijohn.recipe.validation import validate
from demijohn.web.forms.submission import in_users_units


@dataclass(frozen=True)
class RecipeForm:
    """`values` are by field name, such as `hop-2-amount`. `units` are the user's, by what they measure."""

    values: dict[str, str]
    units: dict[str, str]
    uses: tuple[str, ...] = get_args(HopUse)


def as_form(recipe: Recipe, display: Display) -> RecipeForm:
    shown = dict(
        zip(("malt", "hop", "volume"), ("lb", "oz", "gal") if display.units == "us" else ("kg", "g", "L"), strict=True)
    )
    values: dict[str, str | float] = {
        "name": recipe.name,
        "volume": units.convert(recipe.volume_l, "L", shown["volume"]),
        "efficiency": recipe.efficiency,
        "boil": recipe.boil_minutes,
        "yeast": recipe.yeasts[0].yeast.name if recipe.yeasts else "",
        "notes": recipe.notes.strip(),
    }
    for row, malt in enumerate(recipe.fermentables):
        values[f"malt-{row}-name"] = malt.fermentable.name
        values[f"malt-{row}-amount"] = units.convert(malt.kg, "kg", shown["malt"])
    for row, hop in enumerate(recipe.hops):
        values |= {f"hop-{row}-name": hop.hop.name, f"hop-{row}-alpha": hop.hop.alpha, f"hop-{row}-use": hop.use}
        values[f"hop-{row}-amount"] = units.convert(hop.kg, "kg", shown["hop"])
        values[f"hop-{row}-time"] = hop.minutes / (MINUTES_PER_DAY if hop.use == "dry hop" else 1)
    return RecipeForm(
        {name: one if isinstance(one, str) else f"{round(one, 3):g}" for name, one in values.items()}, shown
    )


def known_names(stock: Stock) -> dict[str, list[str]]:
    """What is in stock, then the catalog."""
    sources: dict[str, tuple[Any, ...]] = {
        "malt": (*stock.malts, *catalog.malts()),
        "hop": (*stock.hops, *catalog.hops()),
        "yeast": (*stock.yeasts, *catalog.yeasts()),
    }
    return {kind: list(dict.fromkeys(one.ingredient.name for one in entries)) for kind, entries in sources.items()}


@dataclass(frozen=True)
class _Edit:
    form: FormData
    before: RecipeForm
    stock: Stock

    def text(self, field: str) -> str:
        return str(self.form.get(field, "")).replace("\r\n", "\n").strip()

    def changed(self, field: str) -> bool:
        return self.text(field) != self.before.values.get(field, "")

    def rows(self, kind: str) -> Iterator[tuple[int, str]]:
        """The rows that have a name, and the start of their fields' names."""
        numbers = [name.split("-")[1] for name in self.form if name.startswith(f"{kind}-") and name.endswith("-name")]
        for number in filter(lambda text: text.isdecimal() and len(text) < 6, numbers):
            if self.text(f"{kind}-{number}-name"):
                yield int(number), f"{kind}-{number}"

    def number(self, field: str, old: float | None, unit: str, limit: Limit, shown: str = "") -> float:
        if old is not None and not self.changed(field):
            return old
        try:
            value = typed_number(in_users_units(self.text(field), self.before.units.get(shown, "")), unit)
        except InputError as error:
            raise InputError(str(error) if self.text(field) else "Give a number.", field) from None
        if value not in limit:
            raise InputError(f"It must be {limit} {unit}.", field)
        return value

    def ingredient(self, field: str, kind: Kind, alpha: float | None = None) -> Any:
        """From stock, or else from the catalog."""
        name = self.text(field)
        lots = self.stock.hops if kind == "hop" else self.stock.yeasts if kind == "yeast" else self.stock.malts
        for lot in lots:
            if plain(lot.ingredient.name) == plain(name):
                return lot.ingredient
        if kind == "grain" and (entry := catalog.find_malt(name)):
            kind = entry.ingredient.kind
        try:
            return lot_of(Item(name, 0, kind=kind, alpha=alpha)).ingredient
        except InputError as error:
            raise InputError(f"It is not in stock, and {error} For that, add it to the stock.", field) from None


def from_form(form: FormData, recipe: Recipe, stock: Stock, display: Display) -> Recipe:
    edit, yeasts = _Edit(form, as_form(recipe, display), stock), recipe.yeasts
    if edit.changed("yeast"):
        yeasts = (*([YeastAddition(edit.ingredient("yeast", "yeast"))] if edit.text("yeast") else []), *yeasts[1:])
    edited = replace(
        recipe,
        name=edit.text("name"),
        volume_l=edit.number("volume", recipe.volume_l, "L", limits.LITERS, "volume"),
        efficiency=edit.number("efficiency", recipe.efficiency, "%", limits.EFFICIENCY),
        boil_minutes=edit.number("boil", recipe.boil_minutes, "min", limits.BOIL_MINUTES),
        boil_volume_l=None if edit.changed("volume") or edit.changed("boil") else recipe.boil_volume_l,
        fermentables=tuple(
            _malt(edit, at, dict(enumerate(recipe.fermentables)).get(row)) for row, at in edit.rows("malt")
        ),
        hops=tuple(_hop(edit, at, dict(enumerate(recipe.hops)).get(row)) for row, at in edit.rows("hop")),
        yeasts=yeasts,
        notes=edit.text("notes") if edit.changed("notes") else recipe.notes,
    )
    return validate(edited, "The recipe")


def _malt(edit: _Edit, at: str, old: FermentableAddition | None) -> FermentableAddition:
    malt = old.fermentable if old and not edit.changed(f"{at}-name") else edit.ingredient(f"{at}-name", "grain")
    kg = edit.number(f"{at}-amount", old.kg if old else None, "kg", limits.STOCK_AMOUNT, "malt")
    return FermentableAddition(malt, kg, bool(old and old.late))


def _hop(edit: _Edit, at: str, old: HopAddition | None) -> HopAddition:
    is_other_hop = old is None or edit.changed(f"{at}-name")
    alpha = None
    if edit.text(f"{at}-alpha") and edit.changed(f"{at}-alpha"):
        alpha = edit.number(f"{at}-alpha", None, "%", limits.ALPHA)
    hop = edit.ingredient(f"{at}-name", "hop", alpha) if is_other_hop or old is None else old.hop
    kg = edit.number(f"{at}-amount", old.kg if old else None, "kg", limits.STOCK_AMOUNT, "hop")
    added = replace(old or HopAddition(hop, kg), hop=hop if alpha is None else replace(hop, alpha=alpha), kg=kg)
    if old and not (edit.changed(f"{at}-use") or edit.changed(f"{at}-time")):
        return added
    use: Any = next((one for one in get_args(HopUse) if one == edit.text(f"{at}-use")), "boil")
    if use == "dry hop":
        minutes = MINUTES_PER_DAY * edit.number(f"{at}-time", None, "d", Limit(0, 60))
    else:
        minutes = edit.number(f"{at}-time", None, "min", limits.BOIL_MINUTES)
    return replace(
        added,
        use=use,
        minutes=minutes,
        utilization=None,
        temperature_c=added.temperature_c if use == "whirlpool" else None,
    )
