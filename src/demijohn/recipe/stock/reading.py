"""A stock from a table or from BeerXML ingredient lists."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

import numpy as np

from demijohn.errors import InputError, listing
from demijohn.files import PathLike
from demijohn.recipe import catalog
from demijohn.recipe.catalog.matching import plain
from demijohn.recipe.model import FermentableAddition, HopAddition
from demijohn.recipe.stock import columns
from demijohn.recipe.stock.building import Item, Kind, build_stock, check_size, kind_for
from demijohn.recipe.stock.kinds import HEADING, kind_of_group, stated_kinds
from demijohn.recipe.stock.lots import Stock
from demijohn.tables import Source, Table, as_table, read_table, sheet_names
from demijohn.tables.numbers import is_missing

StockSource: TypeAlias = "Stock | Source"

_FORMS = {"pellet": "pellet", "t 90": "pellet", "leaf": "leaf", "whole": "leaf", "cone": "leaf", "plug": "plug"}
_FORMS |= {"extract": "extract", "dry": "dry", "liquid": "liquid"}


@dataclass(frozen=True)
class _Lines:
    source: str
    items: list[Item]
    notes: tuple[str, ...] = ()
    error: Callable[[str, int], InputError] | None = None

    def stock(self) -> Stock:
        return replace(build_stock(self.items, self.source, self.error), notes=self.notes)


def read_stock(source: StockSource) -> Stock:
    """Read a stock from a CSV, TSV, xlsx or BeerXML file, a table or a data frame."""
    return source if isinstance(source, Stock) else _lines(source).stock()


def read_items(source: Source) -> list[Item]:
    """A stock's lines as plain records, checked, and with only the figures that the file states."""
    lines = _lines(source)
    lines.stock()
    return lines.items


def is_ingredient_list(path: PathLike) -> bool:
    return Path(path).suffix.lower() == ".xml"


def _lines(source: Source) -> _Lines:
    if not isinstance(source, str | os.PathLike):
        return _table_lines(as_table(source))
    if is_ingredient_list(source):
        return _Lines(str(source), list(_listed_items(source)))
    sheets = sheet_names(source)
    by_kind = {sheet: kind for sheet in sheets if (kind := kind_of_group(sheet)) not in (None, "other")}
    return _sheets_lines(source, sheets, by_kind) if len(by_kind) > 1 else _table_lines(as_table(source))


def _sheets_lines(path: PathLike, sheets: Sequence[str], by_kind: Mapping[str, str | None]) -> _Lines:
    """A workbook with a sheet for each kind, such as Malts, Hops and Yeast."""
    items: list[Item] = []
    notes: list[str] = []
    for sheet, kind in by_kind.items():
        lines = _table_lines(read_table(path, sheet=sheet), kind or "")
        lines.stock()  # so that a bad line is reported with its sheet and row
        items += lines.items
        notes += lines.notes
    if others := [sheet for sheet in sheets if sheet not in by_kind]:
        notes.append(f"Sheets left out, as they are not named for a kind of ingredient: {listing(others)}.")
    return _Lines(str(path), items, tuple(dict.fromkeys(notes)))


def _listed_items(path: PathLike) -> Iterator[Item]:
    from demijohn.recipe.formats import read_ingredients

    for one in read_ingredients(path):
        if isinstance(one, FermentableAddition):
            malt = one.fermentable
            # Programs write 0, or 100 for the largest share, where they have no figure.
            yield Item(
                malt.name,
                one.kg,
                kind=malt.kind,
                yield_percent=malt.yield_percent or (None if catalog.find_malt(malt.name) else 0),
                lovibond=malt.lovibond or (None if catalog.find_malt(malt.name) else 0),
                max_percent=malt.max_percent if 0 < malt.max_percent < 100 else None,
                lintner=malt.lintner or None,
                ibu_gal_per_lb=malt.ibu_gal_per_lb or None,
            )
        elif isinstance(one, HopAddition):
            yield Item(one.hop.name, one.kg, kind="hop", alpha=one.hop.alpha or None, form=one.hop.form)
        else:
            yeast = one.yeast
            is_known_by_code = catalog.find_yeast(yeast.full_name) and not catalog.find_yeast(yeast.name)
            name = yeast.full_name if is_known_by_code else yeast.name
            yield Item(name, one.amount, one.unit, "yeast", attenuation=yeast.attenuation or None, form=yeast.form)


def _table_lines(whole: Table, usual_kind: str = "") -> _Lines:
    check_size(len(whole), whole.source)
    amounts = whole.texts(whole.require("amount"))
    whole = whole.labelled(whole.texts(whole.require("name"), keep_spaces=True))
    stated = np.array(stated_kinds(whole, usual_kind), str)
    for row in np.flatnonzero(stated != HEADING).tolist():
        if not whole.labels[row]:
            raise whole.error("the ingredient has no name", row, whole.require("name"))
    is_line = ~np.isin(stated, (HEADING, "other"))
    is_counted = np.array([not is_missing(text) for text in amounts], bool)
    table = whole.take(is_line & is_counted)
    if not len(table):
        raise whole.error("no fermentable, hop or yeast has an amount", column=whole.require("amount"))
    items = _described(table, stated[is_line & is_counted].tolist())
    kinds = [item.kind for item in items]
    written, amount_notes = columns.amounts(table, kinds)
    prices, price_notes = columns.prices(table, written, kinds)
    for row, (value, unit) in enumerate(written):
        amount, base_unit = columns.in_base_unit(value, unit)
        items[row] = replace(items[row], amount=amount, unit=base_unit, price=prices[row])
    notes = [*table.notes, *amount_notes, *price_notes]
    for why, rows in (
        ("no fermentable, hop or yeast", stated == "other"),
        ("without an amount", is_line & ~is_counted),
    ):
        if rows.any():
            notes.append(f"Left out, as {why}: {listing(whole.take(rows).labels)}.")
    return _Lines(table.source, items, tuple(notes), table.error)


def _described(table: Table, kinds: Sequence[str]) -> list[Item]:
    """Everything but amounts and prices, whose units depend on the kind."""
    figures = {
        "alpha": columns.percents(table, "alpha", 0.3),
        "yield_percent": columns.yields(table),
        "lovibond": columns.colors(table, table.labels),
        "max_percent": columns.shares(table),
        "lintner": columns.diastatic_powers(table),
        "attenuation": columns.percents(table, "attenuation", 1),
        "ibu_gal_per_lb": columns.bitterness(table),
    }
    forms, types, lots = (table.texts(table.find(role)) for role in ("form", "kind", "lot"))
    items = []
    for row, (name, stated) in enumerate(zip(table.labels, kinds, strict=True)):
        form = next((form for word, form in _FORMS.items() if word in plain(forms[row] or types[row])), "")
        item = Item(name, 0, form=form or ("pellet" if "pellet" in name.casefold() else ""), lot=lots[row])
        item = replace(item, **{field: values[row] for field, values in figures.items()})  # type: ignore[arg-type]
        try:
            items.append(replace(item, kind=_kind(item, stated)))
        except InputError as error:
            raise table.error(str(error), row) from None
    return items


def _kind(item: Item, stated: str) -> Kind:
    open_item = replace(item, lovibond=1, alpha=None, attenuation=None) if stated == "fermentable" else item
    return kind_for(open_item) if stated in ("", "fermentable") else stated  # type: ignore[return-value]
