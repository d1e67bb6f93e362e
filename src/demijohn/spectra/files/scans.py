"""Spectra as a file stores them."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError
from demijohn.limits import spectra as limits
from demijohn.tables import Table

AxisUnit = Literal["nm", "µm", "1/cm", ""]
Signal = Literal["absorbance", "transmittance", "reflectance", ""]

_AXIS_WORDS: dict[AxisUnit, str] = {
    "1/cm": r"1/cm|cm\W{0,2}[-⁻−][1¹]|wave\s?number|wellenzahl",
    "µm": r"[µμ]m|(?<![a-z])um\b|micro(met|n)",
    "nm": r"(?<![a-z])nm(?![a-z])|nanomet|wave\s?length|wellenl|lambda|λ",
}
_SIGNAL_WORDS: dict[Signal, str] = {
    "absorbance": r"absorb|\babs\b|extin[ck]tion|log\s*\(?1/[rt]|^\W*(a|au|od)\W*$",
    "transmittance": r"transmi|%\s?t\b|\bt\s?\(?%|^\W*t\W*$",
    "reflectance": r"refle[cx]|%\s?r\b|\br\s?\(?%|^\W*r\W*$",
}


def axis_unit_in(text: str) -> AxisUnit:
    return next((unit for unit, words in _AXIS_WORDS.items() if re.search(words, text, re.IGNORECASE)), "")


def signal_in(text: str) -> Signal:
    return next((signal for signal, words in _SIGNAL_WORDS.items() if re.search(words, text, re.IGNORECASE)), "")


def is_ordered(axis: Floats) -> bool:
    """Whether it rises or falls as an axis does. Two detectors' ranges may overlap, and values may repeat."""
    signs = np.sign(np.diff(axis))
    return bool(len(axis) >= limits.POINTS.low and abs(signs.sum()) > 0.9 * np.abs(signs).sum())


@dataclass(frozen=True, eq=False)
class Scans:
    """Spectra as a file stores them.

    A row of `values` for each name, on one axis, in the file's order. NaN is a point that has no value.

    `unit` and `signal` are empty where the file does not say. `table` has a row for each name, with whatever
    else the file holds about the samples.
    """

    source: str
    names: tuple[str, ...]
    axis: Floats
    values: Floats
    unit: AxisUnit = ""
    signal: Signal = ""
    table: Table | None = None
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        limit = limits.POINTS
        if len(self.axis) not in limit:
            raise InputError(f"{self.source}: a spectrum must have {limit} points, not {len(self.axis):,}.")
        if self.values.shape != (len(self.names), len(self.axis)) or not self.names:
            raise InputError(f"{self.source}: the spectra do not match their axis or their names.")
        if not (np.abs(self.axis) < limits.LARGEST).all() or (np.abs(self.values) > limits.LARGEST).any():
            raise InputError(f"{self.source}: it holds numbers that no instrument gives. Is the file damaged?")
        if len(set(self.axis.tolist())) < limit.low:
            raise InputError(f"{self.source}: the axis has fewer than {limit.low} different values.")


def numbered(stem: str, count: int) -> tuple[str, ...]:
    """Names for the spectra of a file that does not name them."""
    return (stem,) if count == 1 else tuple(f"{stem}_{number}" for number in range(1, count + 1))
