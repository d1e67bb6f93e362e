"""What the catalog filled in, so that the brewer can check it."""

from collections.abc import Sequence

from demijohn.recipe.catalog.matching import plain
from demijohn.recipe.stock.lots import Lot, Stock
from demijohn.report import Block, Note, Rows, Section, counted

_FIGURES = {
    "yield_percent": "{:g}% yield",
    "lovibond": "{:g} °L",
    "max_percent": "up to {:g}%",
    "lintner": "{:g} °Lintner",
    "alpha": "{:g}% alpha",
    "attenuation": "{:g}% attenuation",
}


def catalog_data(stock: Stock) -> list[dict[str, object]]:
    return [
        {"name": lot.ingredient.name, "catalog": lot.typical or None}
        | {field: getattr(lot.ingredient, field) for field in lot.filled}
        for lot in stock.lots
        if lot.filled
    ]


def catalog_notes(stock: Stock, used: Sequence[Lot]) -> list[Block]:
    """In the terminal, the names that were matched to another; on the page, every figure."""
    filled = [lot for lot in stock.lots if lot.filled]
    if not filled:
        return []
    text = f"Typical figures from the catalog fill in for {counted(len(filled), 'line')} of the stock."
    if any("alpha" in lot.filled for lot in used):
        text += " Alpha acid varies by crop, so give that of your own hops."
    renamed = [lot for lot in stock.lots if lot.filled and _is_renamed(lot)]
    renamed.sort(key=lambda lot: lot not in used)
    if renamed:
        pairs = [f"{lot.ingredient.name} as {lot.typical}" for lot in renamed]
        text += f" Read {'; '.join(pairs[:20])}{' and more' if pairs[20:] else ''}."
    return [Note(text, "aside")]


def _is_renamed(lot: Lot) -> bool:
    """A name that only leaves out the maker, as "US-05" does, needs no remark."""
    return bool(lot.typical) and f" {plain(lot.ingredient.name)} " not in f" {plain(lot.typical)} "


def catalog_table(stock: Stock) -> list[Block]:
    rows = [
        [
            lot.ingredient.name,
            lot.typical or "its like",
            ", ".join(_FIGURES[field].format(getattr(lot.ingredient, field)) for field in lot.filled),
        ]
        for lot in stock.lots
        if lot.filled
    ]
    table = Rows(["In your stock", "In the catalog", "Figures taken"], rows)
    return [Section("Figures from the catalog", [table], page_only=True, new_page=True)] if rows else []
