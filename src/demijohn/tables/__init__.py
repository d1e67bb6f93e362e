"""Files as people save them become one typed table, and results become CSV or xlsx."""

from demijohn.tables.reading import Source, as_table, read_table, sheet_names, table_of
from demijohn.tables.table import Table
from demijohn.tables.writing import Cell, check_table_name, write_table

__all__ = [
    "Cell",
    "Source",
    "Table",
    "as_table",
    "check_table_name",
    "read_table",
    "sheet_names",
    "table_of",
    "write_table",
]
