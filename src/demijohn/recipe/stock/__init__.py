"""What is on the shelf: read from a file or built from plain records, and completed from the catalog."""

from demijohn.recipe.stock.building import Item, build_stock
from demijohn.recipe.stock.coverage import Need, coverage
from demijohn.recipe.stock.lots import HopLot, Lot, MaltLot, Stock, YeastLot
from demijohn.recipe.stock.reading import StockSource, read_items, read_stock

__all__ = [
    "HopLot",
    "Item",
    "Lot",
    "MaltLot",
    "Need",
    "Stock",
    "StockSource",
    "YeastLot",
    "build_stock",
    "coverage",
    "read_items",
    "read_stock",
]
