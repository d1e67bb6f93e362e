"""The vital statistics of the Beer Judge Certification Program's 2021 Style Guidelines. Only figures are used."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from demijohn.errors import InputError
from demijohn.recipe.catalog.matching import plain
from demijohn.recipe.ranges import Range

# Half of the last digit that the guidelines print.
_ROUNDING = {"og": 0.0005, "fg": 0.0005, "abv": 0.05, "ibu": 0.5, "srm": 0.25}


@dataclass(frozen=True)
class Style:
    """A BJCP 2021 style and its ranges.

    `family` names the pattern by which it is brewed. `needs` is what it takes besides malt, hops and yeast.
    """

    code: str
    name: str
    family: str
    og: Range
    fg: Range
    abv: Range
    ibu: Range
    srm: Range
    needs: str = ""
    aliases: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} ({self.code})"

    def outside(self, figures: Mapping[str, float]) -> list[str]:
        """Which of these figures, named og, fg, abv, ibu and srm, are out of range."""
        return [name for name, value in figures.items() if getattr(self, name).miss(value) > _ROUNDING[name]]

    def distance(self, figures: Mapping[str, float]) -> float:
        """How far the figures are from the style's middle, in widths of its ranges. Being outside counts most."""
        pairs = [(getattr(self, name), value) for name, value in figures.items()]
        return float(sum((abs(value - one.middle) + 4 * one.miss(value)) / one.width for one, value in pairs))


@cache
def all_styles() -> tuple[Style, ...]:
    """The BJCP 2021 styles that have vital statistics."""

    def style(row: dict[str, str]) -> Style:
        og, fg, abv, ibu, srm = (Range(*map(float, row[name].split("-"))) for name in _ROUNDING)
        aliases = tuple(filter(None, row["aliases"].split("|")))
        return Style(row["code"], row["name"], row["family"], og, fg, abv, ibu, srm, row["needs"], aliases)

    lines = Path(__file__).with_name("bjcp2021.csv").read_text(encoding="utf-8").splitlines()
    return tuple(map(style, csv.DictReader(lines)))


def find_style(text: str) -> Style:
    """A style by its code, its name, both, or an everyday name such as pilsner, NEIPA or stout."""
    known = {
        plain(name).replace(" ", ""): style
        for style in all_styles()
        for name in (style.code, style.name, str(style), style.code + style.name, *style.aliases)
    }
    if found := known.get(plain(text).replace(" ", "")):
        return found
    from rapidfuzz import fuzz, process

    names = {(style, name): name for style in all_styles() for name in (style.name, *style.aliases)}
    near = process.extract(text, names, scorer=fuzz.WRatio, processor=plain, score_cutoff=70, limit=8)
    meant = list(dict.fromkeys(f"'{style.name}'" for *_, (style, _) in near))[:3]
    hint = f"Did you mean {' or '.join(meant)}?" if meant else "`demijohn recipe styles` lists them."
    raise InputError(f"there is no style '{text}'. {hint}", "style")


def fitting_styles(og: float, fg: float, abv: float, ibu: float, srm: float) -> list[Style]:
    """The styles whose five ranges all hold these figures, the most central first."""
    figures = {"og": og, "fg": fg, "abv": abv, "ibu": ibu, "srm": srm}
    fitting = (style for style in all_styles() if not style.outside(figures))
    return sorted(fitting, key=lambda style: style.distance(figures))
