"""What each row of a stock table is: an ingredient of some kind, a heading, or something else."""

from demijohn.errors import InputError, suggestion
from demijohn.recipe.catalog.matching import plain
from demijohn.recipe.catalog.roles import is_other
from demijohn.recipe.stock.building import Item, kind_for
from demijohn.tables import Table
from demijohn.tables.numbers import is_missing

HEADING = "heading"

# Of a "fermentable" it is still open whether it is a grain, an extract or a sugar.
_WORDS = {
    "grain": "grain, base malt, specialty malt, speciality malt, specialty grain, malz, malze, getreide",
    "extract": "extract, dry extract, liquid extract, malt extract, dme, lme, extrakt, extracto",
    "sugar": "sugar, syrup, zucker, azucar",
    "hop": "hop, hopfen, lupulo, houblon",
    "yeast": "yeast, culture, hefe, hefen, levadura, levure",
    "fermentable": "fermentable, malt, adjunct, malta, adjunto",
    "other": "other, misc, miscellaneous, spice, herb, fining, salt, water agent, chemical, additive, fruit, flavor, "
    "packaging, cleaning, sonstiges, otro",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split(", ")}


def kind_named(text: str) -> str | None:
    return _KINDS.get(plain(text).removesuffix("s"), _KINDS.get(plain(text)))


def kind_of_group(title: str) -> str | None:
    """Of the rows under a heading or on a sheet. Those of grains often have the sugars too."""
    return "fermentable" if kind_named(title) == "grain" else kind_named(title)


def stated_kinds(table: Table, usual: str) -> list[str]:
    """From the kind column, else from the heading above or the sheet's name, else empty."""
    column, amounts = table.find("kind"), table.texts(table.require("amount"))
    figures = [table.texts(table.find(role)) for role in ("alpha", "yield", "attenuation")]
    kinds = []
    for row, (name, text) in enumerate(zip(table.labels, table.texts(column), strict=True)):
        kind, has_figures = kind_named(text), any(not is_missing(cells[row]) for cells in figures)
        if is_missing(amounts[row]) and (heading := kind_of_group(name or text)):
            usual, kind = heading, HEADING
        elif is_missing(amounts[row]) and not name:  # a remark between the rows
            kind = HEADING
        elif not kind and not has_figures and is_other(name):
            kind = "other"
        elif not (kind or usual or is_missing(text) or has_figures or _is_known(name)):
            # A column headed "type" may also say base, pellet or lager, which is no harm where the name is known.
            hint = suggestion(text, ("grain", "extract", "sugar", "hop", "yeast", "other"))
            raise table.error(f"'{text}' is not a kind of ingredient. {hint}", row, column)
        kinds.append(kind or usual)
    return kinds


def _is_known(name: str) -> bool:
    try:
        return bool(kind_for(Item(name, 0)))
    except InputError:
        return False
