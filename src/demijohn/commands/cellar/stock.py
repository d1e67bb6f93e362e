"""The stock on the shelf."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from demijohn import units
from demijohn.commands.cellar.options import done, in_cellar
from demijohn.commands.declaration import Option
from demijohn.commands.parsing import typed_number
from demijohn.commands.shared import CommonOptions, TableOptions
from demijohn.errors import InputError
from demijohn.limits import recipe as limits

if TYPE_CHECKING:
    from demijohn.cellar import Cellar
    from demijohn.report import Report


def _amount(text: str) -> tuple[float, str]:
    """A number in kg, liters or packs, and which of them."""
    written = units.find_unit(text.lstrip("0123456789.,+- "))
    unit = {"mass": "kg", "volume": "L", "count": "packs"}.get(written.dimension if written else "")
    if unit is None:
        raise InputError(f"write the amount with its unit, such as 5 kg, 100 g, 2 lb or 3 packs, not '{text}'.")
    if (amount := typed_number(text, unit)) not in limits.STOCK_AMOUNT:
        raise InputError(f"it must be {limits.STOCK_AMOUNT} {unit}, not {text}.")
    return amount, unit


_AMOUNT = Option("How much, with its unit: 5 kg, 100 g, 2 lb, 3 packs.", parse=_amount, metavar="AMOUNT")
_FIGURES = "Figures, if not the catalog's"


@dataclass(frozen=True, kw_only=True)
class LotFigures(CommonOptions):
    price: Annotated[float | None, Option("The price of one kg, liter or pack.", limit=limits.PRICE)] = None
    lot: Annotated[str | None, Option("The lot's label, such as its crop year.")] = None
    alpha: Annotated[float | None, Option("A hop's alpha acid.", "%", limits.ALPHA)] = None
    kind: Annotated[
        Literal["grain", "extract", "sugar", "hop", "yeast"] | None, Option("What it is.", section=_FIGURES)
    ] = None
    form: Annotated[
        Literal["pellet", "leaf", "dry", "liquid"] | None, Option("Of a hop or a yeast.", section=_FIGURES)
    ] = None
    yield_percent: Annotated[float | None, Option("A fermentable's yield.", "%", limits.YIELD, section=_FIGURES)] = None
    lovibond: Annotated[float | None, Option("A fermentable's color.", "°L", limits.LOVIBOND, section=_FIGURES)] = None
    attenuation: Annotated[
        float | None, Option("A yeast's attenuation.", "%", limits.ATTENUATION, section=_FIGURES)
    ] = None

    def stated(self, amount: tuple[float, str] | None) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in LotFigures.__annotations__}
        figures |= {"amount": amount[0], "unit": amount[1]} if amount else {}
        return {name: value for name, value in figures.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Import(TableOptions):
    stock: Annotated[Path, Option("A stock table, or a BeerXML ingredient list.", reads="table", positional=True)]
    merge: Annotated[
        Literal["count", "add", "replace"],
        Option("count sets the amounts of the lots that it names, add is a delivery, replace drops all other lots."),
    ] = "count"


@in_cellar(Import)
def import_stock(options: Import, cellar: "Cellar") -> "Report":
    """Bring in a stock table."""
    from demijohn.cellar import stock
    from demijohn.recipe.stock import read_items, read_stock
    from demijohn.recipe.stock.reading import is_ingredient_list
    from demijohn.report import counted

    source = options.stock if is_ingredient_list(options.stock) else options.table(options.stock)
    items = read_items(source)
    stock.put(cellar, items, options.merge)
    return done(f"Took in {counted(len(items), 'lot')}.", *read_stock(source).notes, lots=len(items))


@dataclass(frozen=True, kw_only=True)
class Add(LotFigures):
    name: Annotated[str, Option("The ingredient.", positional=True)]
    amount: Annotated[tuple[float, str], _AMOUNT]


@in_cellar(Add)
def add(options: Add, cellar: "Cellar") -> "Report":
    """Add a delivery of one ingredient."""
    from demijohn.cellar import stock
    from demijohn.recipe.stock import Item

    stock.put(cellar, [Item(options.name, **options.stated(options.amount))], "add")
    return done(f"Added {options.name}.")


LotName = Annotated[str, Option("The ingredient's name, or the lot's number.", positional=True)]


@dataclass(frozen=True, kw_only=True)
class Set(LotFigures):
    name: LotName
    amount: Annotated[tuple[float, str] | None, _AMOUNT] = None


@in_cellar(Set)
def change(options: Set, cellar: "Cellar") -> "Report":
    """Change a lot's amount, price or figures."""
    from demijohn.cellar import stock

    line = stock.find(cellar, options.name)
    stock.change(cellar, line, **options.stated(options.amount))
    return done(f"Changed {line.item.name}.")


@dataclass(frozen=True, kw_only=True)
class Remove(CommonOptions):
    name: LotName


@in_cellar(Remove)
def remove(options: Remove, cellar: "Cellar") -> "Report":
    """Take a lot off the list."""
    from demijohn.cellar import stock

    line = stock.find(cellar, options.name)
    stock.remove(cellar, line)
    return done(f"Removed {line.item.name}.")


@in_cellar(CommonOptions)
def show(options: CommonOptions, cellar: "Cellar") -> "Report":
    """List the stock."""
    from demijohn.cellar import settings, stock
    from demijohn.report import Column, Report, Rows

    lines, display = stock.lines(cellar), settings.read(cellar).display
    rows = [
        (
            line.id,
            item.name,
            item.kind,
            item.lot,
            display.amount(item.amount, item.unit),
            stock.in_brief(item),
            item.price,
        )
        for line in lines
        for item in [line.item]
    ]
    columns: list[Column | str] = ["No.", "Name", "Kind", "Lot", Column("Amount", numeric=True), "", Column("Price", 2)]
    records = [
        {"id": one.id, **asdict(one.item), "kg": one.item.amount if one.item.unit == "kg" else None} for one in lines
    ]
    return Report("Stock", blocks=[Rows(columns, rows)], data={"stock": records})


COMMANDS = {
    "stock import": import_stock,
    "stock add": add,
    "stock set": change,
    "stock remove": remove,
    "stock list": show,
}
