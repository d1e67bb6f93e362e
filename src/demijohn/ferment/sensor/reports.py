"""Reports on a fitted sensor and on its estimates."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from demijohn.arrays import Floats
from demijohn.chemistry.alcohol import ETHANOL_G_L_PER_ABV
from demijohn.errors import listing
from demijohn.ferment.sensor import rows
from demijohn.ferment.sensor.balance_breaks import Break, balance_breaks
from demijohn.ferment.sensor.batches import names_in
from demijohn.ferment.sensor.blending import Choices
from demijohn.ferment.sensor.charts import label_of, tank_plots, title_of, unit_of
from demijohn.ferment.sensor.estimates import Estimates
from demijohn.ferment.sensor.form import Sensor
from demijohn.ferment.sensor.paper import Training
from demijohn.ferment.sensor.rows import TankData, batch_rows
from demijohn.ferment.sensor.tank_fit import TankFit
from demijohn.models import Fit, Predictions, reports
from demijohn.report import (
    Axis,
    Block,
    Column,
    Figure,
    Figures,
    Lines,
    Note,
    Plot,
    Report,
    Rows,
    Section,
    counted,
    rounded,
)
from demijohn.report.words import decimals_for, fixed

_MOST_ROWS_IN_A_TERMINAL = 20


def fit_report(fit: Fit) -> Report:
    assert isinstance(fit, TankFit)
    data = fit.data
    breaks, inputs = balance_breaks(data), [data.inputs[column] for column in rows.present(data.x)]
    blocks: list[Block] = [
        *([_errors(fit, data)] if fit.scores else []),
        Note(f"It learned from {counted(len(names_in(data)), 'batch')}. Its inputs are: {', '.join(inputs)}."),
        _training_and_test(fit),
        *_curves(fit),
        *_breaks(breaks, len(data)),
        Section("What the model is", _model(fit)),
    ]
    return reports.fit_report(
        fit,
        "Sugar and alcohol without sampling",
        blocks,
        inputs=inputs,
        training=[asdict(score) for score in fit.training_scores],
        test=[asdict(score) for score in fit.test_scores],
        balance_breaks=[asdict(one) for one in breaks],
    )


def _training_and_test(fit: TankFit) -> Rows:
    tested = f"Test: {listing(names_in(fit.test))}" if fit.test else ""
    found = {"Training": fit.training_scores, "Batches left out in turn": fit.scores, tested: fit.test_scores}
    kinds = fit.data.kinds
    cells: list[list[str | float]] = [
        [name, *(score.rmse * target.grams for score, target in zip(scores, kinds, strict=True))]
        for name, scores in found.items()
        if scores
    ]
    return Rows(["Typical error (RMSE)", *map(title_of, kinds)], cells)


def _curves(fit: TankFit) -> list[Block]:
    validation, form = fit.model.validation, fit.model.form

    def section(title: str, data: TankData, estimated: Floats, how: str) -> Section:
        said = (
            f"Points are lab values. Lines were estimated {how}."
            if fit.chart in ("line", "area")
            else f"Estimated {how}."
        )
        plots = tank_plots(data.x, data.batches, data.kinds, data.y, estimated, chart=fit.chart)
        return Section(title, [Note(said, "aside"), *plots], page_only=True)

    unseen = "by a model that had not seen that tank"
    estimated = validation.held_out[0] if validation else form.predict(fit.data.x)
    return [
        *([section("The test batches", fit.test, form.predict(fit.test.x), unseen)] if fit.test else []),
        section("Each tank", fit.data, estimated, unseen if validation else "by the model that was fitted to them"),
    ]


def _errors(fit: Fit, data: TankData) -> Figures:
    figures = []
    for target, score in zip(data.kinds, fit.scores, strict=True):
        error, name = score.rmse * target.grams, label_of(target)
        hint = f"{score.rmse / (score.high - score.low or 1):.0%} of its range"
        if target.quantity == "ethanol":
            hint = f"± {rounded(error / ETHANOL_G_L_PER_ABV, 2)}% ABV, {hint}"
        figures.append(Figure(f"{name}: typical error", f"± {rounded(error, 2)} {unit_of(target)}".strip(), hint))
        worst = f"{rounded(score.max_error * target.grams, 2)} {unit_of(target)}".strip()
        figures.append(Figure(f"{name}: largest error", worst, f"in {counted(score.count, 'lab value')}"))
    return Figures(figures)


def _breaks(breaks: Sequence[Break], samples: int) -> list[Block]:
    if not breaks:
        return []
    said = (
        f"Lab values break the mass balance in {len(breaks)} of {counted(samples, 'sample')}. They stay in the "
        "error figures, so part of that error is the lab's. Check those assays."
    )
    table = Rows(
        ["Sample", Column("Sugar (g/L)", 1), Column("Alcohol (g/L)", 1), "What is wrong"],
        [(one.id, one.sugar, one.alcohol, one.reason) for one in breaks],
    )
    return [Section("Lab values to check", [Note(said, "warning"), table])]


def _model(fit: Fit) -> list[Block]:
    form, details = fit.model.form, fit.details
    if isinstance(details, Training):
        return _training(details)
    assert isinstance(form, Sensor)
    assert isinstance(details, Choices)
    parts = [(name, 100 * weight) for name, weight in details.laws.items() if weight]
    parts += [(f"Sugar then gets {name}", 100 * weight) for name, weight in details.corrections.items() if weight]
    said = f"The usual batch takes {form.usual.hours:.0f} hours to half its sugar."
    if rows.place_of(form.targets, "ethanol") is not None:
        said += (
            f" Alcohol starts at {form.balance.start:.1f} g/L unless a batch states its own, "
            f"and each gram of sugar gives {form.balance.made:.2f} g."
        )
    return [Note(said), Rows(["Part", Column("Weight (%)", 0)], parts)]


def _training(training: Training) -> list[Block]:
    said = (
        f"Hidden layers: {' and '.join(map(str, training.hidden))} neurons, {training.activation}. Learning rate "
        f"{training.learning_rate:.3g}, {counted(training.epochs, 'epoch')}. On the scaled training rows its RMSE "
        f"is {training.error:.3g}, which says little about new tanks."
    )
    if len(training.generations) < 2:
        return [Note(said)]
    curve = Lines(np.arange(len(training.generations), dtype=float), training.generations)
    return [
        Note(f"{said} The genetic algorithm ran {counted(len(training.generations) - 1, 'generation')}."),
        Plot("The best individual", Axis("Generation"), Axis("RMSE, scaled"), [curve]),
    ]


def predict_report(found: Predictions) -> Report:
    assert isinstance(found, Estimates)
    inputs, count = found.inputs, len(found.inputs.ids)
    latest = [int(chosen[-1]) for chosen in batch_rows(inputs.x, inputs.batches).values()]
    blocks: list[Block] = [_headline(found, latest[0]) if len(latest) == 1 else _rows(found, latest, "Latest")]
    if count > len(latest):
        interval = (found.low, found.high) if found.model.validation else None
        blocks += tank_plots(inputs.x, inputs.batches, found.kinds, inputs.lab, found.values, interval)
        blocks.append(Section("Every reading", [_rows(found, range(count))], count > _MOST_ROWS_IN_A_TERMINAL))
    elif count == 1 and found.reasons[0]:
        blocks.append(Note(f"What is unusual: {found.reasons[0]}."))
    blocks.append(Note("These are estimates. Call a wine dry only on a lab value.", "aside"))
    return reports.predict_report(found, "Sugar and alcohol in the tank", blocks)


def _between(low: float, high: float) -> str:
    decimals = max(1, decimals_for(high - low, 2))
    return "" if np.isnan(low) else f"{fixed(low, decimals)} to {fixed(high, decimals)}"


def _headline(found: Estimates, row: int) -> Figures:
    figures = []
    for place, target in enumerate(found.kinds):
        value, low, high = (float(part[row, place]) * target.grams for part in (found.values, found.low, found.high))
        shown = rounded(value) if target.quantity == "other" else f"{value:.1f} g/L"
        figures.append(Figure(label_of(target), shown, _between(low, high)))
        if target.quantity == "ethanol":
            value, low, high = (one / ETHANOL_G_L_PER_ABV for one in (value, low, high))
            figures.append(Figure("ABV", f"{value:.1f}%", _between(low, high)))
    return Figures([*figures, Figure("Phase", found.phases[row] or "–", found.inputs.ids[row])])


def _rows(found: Estimates, chosen: Sequence[int], title: str = "") -> Rows:
    columns: list[Column | str] = ["Sample", "Phase"]
    cells: list[Sequence[str | float]] = [found.inputs.ids, found.phases]
    for place, target in enumerate(found.kinds):
        value, low, high = ((part[:, place] * target.grams).tolist() for part in (found.values, found.low, found.high))
        other = target.quantity == "other"
        columns += [Column(target.name) if other else Column(f"{label_of(target)} (g/L)", 1), "Likely"]
        cells += [value, [_between(*pair) for pair in zip(low, high, strict=True)]]
        if target.quantity == "ethanol":
            columns.append(Column("% ABV", 1))
            cells.append(found.abv.tolist())
    if any(found.reasons):
        columns.append("Unusual")
        cells.append(found.reasons)
    return Rows(columns, [[column[row] for column in cells] for row in chosen], title)
