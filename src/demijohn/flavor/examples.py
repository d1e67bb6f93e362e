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
_SHEET = [
    [name, name[name.index("(") + 1 : -1], "linear", "yes", "yes"] for name in (*_COMPOUNDS[:3], *_COMPOUNDS[5:10])
]
_TASTERS, _RATERS = 10, 30
# For each attribute, the sense that a review names it under, and its word.
_MENTIONS = (
    ("Taste", "bitter"),
    ("Taste", "sweet"),
    ("Taste", "tart"),
    ("Taste", "boozy"),
    ("Mouthfeel", "full bodied"),
    ("Aroma", "hoppy"),
    ("Aroma", "banana"),
    ("Taste", "roasty"),
)
_REMARKS = {
    "Appearance": ("it pours clear with a white head", "hazy in the glass with good lacing"),
    "Aroma": ("there is some bread on the nose", "it smells a little of grain"),
    "Taste": ("there is some malt on the tongue", "it has a long finish"),
    "Mouthfeel": ("the carbonation is lively", "it feels soft and smooth"),
    "Overall": ("I would buy this one again", "it is worth a try"),
}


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


def _write_scores(path: Path, names: list[str], flavor: Floats, random: np.random.Generator) -> None:
    """Each taster has a level and a spread of their own. The last one scores at random."""
    rows: list[list[Cell]] = []
    for taster in range(1, _TASTERS + 1):
        level, spread = random.normal(0, 0.5), random.uniform(0.7, 1.1) * (taster < _TASTERS)
        for replicate in (1, 2):
            scores = 4.8 + level + spread * (flavor - 4.8) + random.normal(0, 0.8, flavor.shape)
            sheets = zip(names, scores.clip(1, 9).round().astype(int).tolist(), strict=True)
            rows += [[f"T{taster}", name, replicate, *sheet] for name, sheet in sheets]
    write_table(path, ["taster", "beer", "replicate", *_ATTRIBUTES], rows)


def _prices(chemistry: Floats, random: np.random.Generator) -> list[float]:
    return [round(float(price), 2) for price in 0.4 * chemistry[:, 0] * random.lognormal(0, 0.25, len(chemistry))]


def write_reviews(
    path: Path, names: list[str], flavor: Floats, prices: list[float], count: int, random: np.random.Generator
) -> None:
    """Raters name what is strong in a beer, and like it more if it is dear. A third of them use headings."""
    rows: list[list[Cell]] = []
    for rater, beer in random.integers([_RATERS, len(names)], size=(count, 2)).tolist():
        noticed = flavor[beer] + random.normal(0, 1, flavor.shape[1])
        parts = []
        for aspect, remarks in _REMARKS.items():
            words = [
                word for (sense, word), score in zip(_MENTIONS, noticed, strict=False) if sense == aspect and score > 5
            ]
            sentence = ", ".join([remarks[random.integers(2)], *words])
            parts.append(f"{aspect}: {sentence}." if rater % 3 == 0 else f"{sentence[0].upper()}{sentence[1:]}.")
        overall = round(float(np.clip(2 * noticed[-1] + prices[beer] + rater % 4, 1, 20)))
        rows.append([f"R{rater + 1}", names[beer], overall, " ".join(parts)])
    write_table(path, ["rater", "beer", "overall", "text"], rows)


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
    _write_scores(folder / "simulated_scores.csv", names[::_BEERS_PER_STYLE], flavor[::_BEERS_PER_STYLE], random)
    prices = _prices(chemistry, random)
    write_table(
        folder / "simulated_prices.csv",
        ["beer", "price", "volume (mL)"],
        [*zip(names, prices, [330] * len(names), strict=True)],
    )
    write_reviews(folder / "simulated_reviews.csv", names, flavor, prices, 900, random)
    write_table(folder / "simulated_columns.csv", ["column", "unit", "scale", "food grade", "confirmed"], _SHEET)
    new = ["Blond", "IPA", "Stout"]
    _write_chemistry(folder / "simulated_new_beers.csv", [f"Trial {one}" for one in new], new, _chemistry(new, random))
