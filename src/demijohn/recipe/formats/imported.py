"""What a reader returns, and the small conversions that several readers share."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from demijohn.errors import InputError
from demijohn.recipe import calculator
from demijohn.recipe.formats.records import Record
from demijohn.recipe.model import Recipe
from demijohn.units import convert

UNKNOWN = math.nan  # a figure that the file lacks, until `gaps` fills it in


@dataclass(frozen=True)
class Imported:
    """`remarks` say what had to be assumed, and `dropped` names what the file holds and the recipe does not."""

    recipe: Recipe
    remarks: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()


@dataclass(frozen=True)
class Library:
    """`refused` has the name of each recipe that could not be read, and why."""

    entries: tuple[Imported, ...]
    refused: tuple[tuple[str, InputError], ...] = ()

    @property
    def recipes(self) -> list[Recipe]:
        return [entry.recipe for entry in self.entries]

    @property
    def left_out(self) -> list[str]:
        return [f"A recipe is left out. {error}" for _, error in self.refused]


def given(value: float | None, otherwise: float = UNKNOWN) -> float:
    """Unlike `or`, this keeps a zero."""
    return otherwise if value is None else value


def present(record: Record, words: Mapping[str, str]) -> tuple[str, ...]:
    """The words for those of the keys that the record has."""
    return tuple(dict.fromkeys(word for key, word in words.items() if record.has(key)))


def joined_notes(notes: str, **more: str) -> str:
    """A recipe has one text, so other notes go below it, each after its title."""
    return "\n\n".join(filter(None, [notes, *(f"{title.title()}: {text}" for title, text in more.items() if text)]))


def as_sg(value: float) -> float:
    """Some programs write 1.059 as 1059."""
    return value / 1000 if value > 900 else value


def yield_from_potential(sg: float | None) -> float | None:
    return calculator.yield_from_potential(as_sg(sg)) if sg else None


def as_percent(value: float | None) -> float:
    """Of an efficiency or attenuation, which is never as low as 1%: 0.75 is 75%, and 0 is unknown."""
    return UNKNOWN if not value else value * 100 if 0 < value <= 1 else value


def yeast_celsius(value: float | None) -> float | None:
    """No yeast works above 45 °C, so such a figure is in Fahrenheit. Some programs write 0 °F for none."""
    celsius = convert(value, "°F", "°C") if value and value > 45 else value
    return celsius if celsius is not None and -5 <= celsius <= 45 else None


def span(low: float | None, high: float | None, scale: float = 1.0) -> tuple[float, float] | None:
    return (low * scale, high * scale) if low is not None and high else None
