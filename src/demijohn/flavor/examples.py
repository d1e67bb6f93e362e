"""Simulated beers with their lab results, score sheets and reviews, to try the commands on."""

from pathlib import Path

import numpy as np

from demijohn.arrays import Floats
from demijohn.tables import Cell, write_table

_COMPOUNDS = (
    "ethanol (% ABV)",
    "iso-alpha acids (mg/L)",
    "lactic acid (mg/L)",
    "sugars (g/L)",
    "color (EBC)",
    "ethyl acetate (mg/L)",
    "isoamyl acetate (mg/L)",
    "linalool (µg/L)",
    "glycerol (g/L)",
    "ethyl hexanoate (mg/L)",
    "4-vinylguaiacol (mg/L)",
    "styrene (µg/L)",
)
_STYLES = {
    "Pils": (4.9, 26, 80, 3, 8, 14, 1.2, 15, 1.5, 0.12, 0.1, 2),
    "Blond": (6.5, 20, 130, 6, 12, 24, 2.2, 20, 2.0, 0.2, 0.6, 10),
    "Tripel": (8.6, 26, 150, 5, 13, 38, 3.2, 25, 2.7, 0.3, 1.0, 16),
    "IPA": (6.4, 52, 100, 4, 20, 20, 1.2, 160, 1.9, 0.2, 0.1, 2),
    "Stout": (7.2, 34, 200, 9, 130, 22, 1.0, 12, 2.3, 0.17, 0.2, 4),
    "Sour": (5.4, 8, 2200, 5, 22, 45, 0.6, 8, 1.6, 0.15, 0.3, 6),
}
_SPREADS = (0.04, 0.13, 0.17, 0.22, 0.12, 0.14, 0.18, 0.25, 0.04, 0.06, 0.22, 0.2)  # of log10, within a style
_ATTRIBUTES = (
    "bitter",
    "sweet",
    "sour",
    "alcohol",
    "body",
    "aroma hops",
    "aroma banana",
    "roast",
    "metallic",
    "overall",
)
_BEERS_PER_STYLE = 15


def _chemistry(styles: list[str], random: np.random.Generator) -> Floats:
    logs = np.log10([_STYLES[style] for style in styles])
    own = random.normal(size=logs.shape) * _SPREADS
    own[:, 8] += own[:, 0]  # yeast makes glycerol along with ethanol,
    own[:, 9] += own[:, 5]  # and one ester along with another
    return np.asarray(10 ** (logs + own))


def _flavor(chemistry: Floats) -> Floats:
    """The true scores, on a scale of 1 to 9. Nothing that the lab measures tells of metallic."""
    middle = np.log10(list(_STYLES.values())).mean(axis=0)
    ethanol, iso, lactic, sugars, color, ester, banana, linalool, glycerol, *_ = (np.log10(chemistry) - middle).T
    scores = (
        3.6 * iso - 0.8 * sugars,
        3 * sugars - 1.2 * iso,
        3.5 * np.maximum(lactic, 0) - 2,
        9 * ethanol,
        5 * glycerol + 1.5 * sugars,
        2.4 * linalool,
        3 * banana,
        4 * np.maximum(color, 0) - 2,
        0 * iso - 2.5,
        2.6 * ester + 2 * ethanol + linalool + 0.8 * banana - 0.8 * np.maximum(lactic, 0),
    )
    return np.asarray(4.8 + np.column_stack(scores))


def _write_chemistry(path: Path, names: list[str], styles: list[str], chemistry: Floats) -> None:
    rows: list[list[Cell]] = [
        [name, style, *(float(f"{value:.3g}") for value in values)]
        for name, style, values in zip(names, styles, chemistry, strict=True)
    ]
    write_table(path, ["beer", "style", *_COMPOUNDS], rows)


def write_examples(folder: Path) -> None:
    """Write `simulated_chemistry.csv`, `simulated_panel.csv` and the other files that the guide uses."""
    random = np.random.default_rng(0)
    styles = [style for style in _STYLES for _ in range(_BEERS_PER_STYLE)]
    names = [f"{style} {place % _BEERS_PER_STYLE + 1}" for place, style in enumerate(styles)]
    chemistry = _chemistry(styles, random)
    flavor = _flavor(chemistry)
    means = (flavor + random.normal(0, 0.4, flavor.shape)).round(2).tolist()
    _write_chemistry(folder / "simulated_chemistry.csv", names, styles, chemistry)
    rows = [[name, *scores] for name, scores in zip(names, means, strict=True)]
    write_table(folder / "simulated_panel.csv", ["beer", *_ATTRIBUTES], rows)
    new = ["Blond", "IPA", "Stout"]
    _write_chemistry(folder / "simulated_new_beers.csv", [f"Trial {one}" for one in new], new, _chemistry(new, random))
