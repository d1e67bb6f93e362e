"""What every command that reads cellar sheets has."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from demijohn.commands.declaration import Option
from demijohn.commands.parsing import typed_number
from demijohn.commands.shared import TableOptions
from demijohn.errors import InputError
from demijohn.limits import ferment as limits

if TYPE_CHECKING:
    from demijohn.ferment.sheets import Sheet


@dataclass(frozen=True, kw_only=True)
class SheetOptions(TableOptions):
    sheet: Annotated[tuple[str, ...], Option("A sheet to read from a workbook; all by default.", metavar="NAME")] = ()
    dates: Annotated[
        Literal["day-first", "month-first"] | None, Option("How to read 01/02/2026, where a file leaves it open.")
    ] = None

    def sheets(self, *paths: Path) -> list["Sheet"]:
        from demijohn.ferment import read_sheets

        columns = dict(self.column)
        return [
            sheet
            for path in paths
            for sheet in read_sheets(path, sheets=self.sheet, columns=columns, decimal=self.decimal, dates=self.dates)
        ]

    def other_sheets(self, path: Path) -> list["Sheet"]:
        """A second file, which may have other sheets and headers: `--column` holds where it fits."""
        from demijohn.ferment import read_sheets

        return read_sheets(path, columns=dict(self.column), decimal=self.decimal, dates=self.dates, strict=False)


def typed_gravity(text: str) -> float:
    """`1.050`, `1050`, or a number with its scale, such as `12.4P`, `22 Brix`, `12Be` or `90Oe`."""
    import numpy as np

    from demijohn.ferment.scales import scale_named, to_sg

    number = text.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzéÉöÖ°º/ ")
    scale = scale_named(text[len(number) :])
    sg = float(to_sg(np.array(typed_number(number.replace(",", ".") or text)), scale or "sg"))
    if sg not in limits.GRAVITY or (scale is None and text[len(number) :].strip().casefold() not in ("", "g/l")):
        raise InputError(f"'{text}' is not a gravity. Write it like 1.050, 12.4P, 22Brix, 12Be or 90Oe.")
    return sg
