"""A chart for each tank: the estimates as curves, and the lab's values as points."""

from collections.abc import Sequence

import numpy as np

from demijohn.arrays import Floats
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.rows import Target, batch_rows
from demijohn.ferment.sensor.tank_fit import ChartKind
from demijohn.report import Axis, Band, Lines, Plot, Points, Stems
from demijohn.report.charts import Layer

MOST_TANKS_DRAWN = 24
HOURS = Axis("Hours")


def label_of(target: Target) -> str:
    return {"sugar": "Sugar", "ethanol": "Alcohol", "other": target.name}[target.quantity]


def unit_of(target: Target) -> str:
    return "" if target.quantity == "other" else "g/L"


def title_of(target: Target) -> str:
    return f"{label_of(target)} ({unit_of(target)})" if unit_of(target) else target.name


def _layers(chart: ChartKind, hours: Floats, measured: Floats, estimated: Floats, label: str) -> list[Layer]:
    if chart in ("point", "bar"):
        mark = Points if chart == "point" else Stems
        return [mark(hours, measured, f"{label}, lab"), mark(hours, estimated, f"{label}, estimated")]
    area: list[Layer] = [Band(hours, np.zeros(len(hours)), estimated, label)] if chart == "area" else []
    return [*area, Lines(hours, estimated, label), Points(hours, measured, label)]


def tank_plots(
    x: Floats,
    batches: Sequence[str],
    targets: Sequence[Target],
    measured: Floats,
    estimated: Floats,
    interval: tuple[Floats, Floats] | None = None,
    chart: ChartKind = "line",
) -> list[Plot]:
    """Sugar and alcohol share a chart. Any other target has its own."""
    main = [place for place, target in enumerate(targets) if target.quantity != "other"]
    charts = ([main] if main else []) + [[place] for place in range(len(targets)) if place not in main]
    plots = []
    for name, chosen in list(batch_rows(x, batches).items())[:MOST_TANKS_DRAWN]:
        hours = x[chosen, rows.HOURS]
        for places in charts if len(chosen) > 1 else []:
            layers: list[Layer] = []
            for place in places:
                label, grams = label_of(targets[place]), targets[place].grams
                if interval:
                    layers.append(
                        Band(hours, interval[0][chosen, place] * grams, interval[1][chosen, place] * grams, label)
                    )
                layers += _layers(
                    chart, hours, measured[chosen, place] * grams, estimated[chosen, place] * grams, label
                )
            plots.append(Plot(name, HOURS, Axis(unit_of(targets[places[0]]) or label), layers))
    return plots
