"""Charts along the wavelength axis, and of a method's own search."""

from collections.abc import Sequence

import numpy as np

from demijohn.arrays import Floats
from demijohn.report import Axis, Band, Lines, Plot, Points, Rule, Stems
from demijohn.report.charts import Layer
from demijohn.spectra.methods.choices import Curve
from demijohn.stats.pca import ComponentTest

_TITLES = {"nm": "Wavelength (nm)", "µm": "Wavelength (µm)", "1/cm": "Wavenumber (1/cm)"}
_LONGEST_NIR = 3000  # nm


def wavelength_axis(axis: Floats, unit: str) -> Axis:
    guess = "Wavelength" if axis.max() < _LONGEST_NIR else "Wavenumber"
    return Axis(_TITLES.get(unit, guess), (float(axis.min()), float(axis.max())))


def spectra_plot(axis: Floats, unit: str, signal: str, x: Floats, reasons: Sequence[str] = ()) -> Plot:
    odd = np.array([bool(why) for why in reasons] or [False] * len(x))
    layers = [
        Lines(axis, x[rows], name)
        for rows, name in ((~odd, "Usual" if odd.any() else ""), (odd, "Outlier"))
        if rows.any()
    ]
    return Plot("The spectra", wavelength_axis(axis, unit), Axis(signal.capitalize() or "Signal"), layers)


def over_spectrum(title: str, axis: Floats, unit: str, mean: Floats, values: Floats, caption: str) -> Plot:
    """A value for each wavelength, with the mean spectrum stretched to the same height behind it."""
    low, high = min(values.min(), 0), max(values.max(), 0)
    backdrop = low + (mean - mean.min()) / (np.ptp(mean) or 1) * ((high - low) or 1)
    used = values != 0
    drawn = Stems(axis[used], values[used], title) if used.mean() <= 0.15 else Lines(axis, values, title)
    layers: list[Layer] = [Lines(axis, backdrop, "Mean spectrum (not to scale)"), drawn]
    return Plot(f"{title}, by wavelength", wavelength_axis(axis, unit), Axis(title), layers, caption)


def curve_plot(curve: Curve) -> Plot:
    layers: list[Layer] = [Lines(curve.values, curve.errors), Rule(x=float(curve.chosen), label="chosen")]
    if curve.spread is None:
        layers.append(Points(curve.values, curve.errors))
    else:
        layers.insert(0, Band(curve.values, np.maximum(curve.errors - curve.spread, 0), curve.errors + curve.spread))
    caption = "The lowest point of such a curve flatters. Go by the typical error above."
    return Plot(
        f"Error against {curve.setting.lower()}",
        Axis(curve.setting, log=curve.log),
        Axis(curve.measure),
        layers,
        caption,
    )


def components_plot(test: ComponentTest) -> Plot:
    counts, errors = np.arange(len(test.press), dtype=float), np.sqrt(test.press) + 1e-12
    return Plot(
        "How many components the spectra hold",
        Axis("Principal components"),
        Axis("Error in held-out points", log=True),
        [Lines(counts, errors), Points(counts, errors), Rule(x=test.count, label="significant")],
        "Eastment and Krzanowski's cross-validation keeps those up to the last whose W is over 1.",
    )
