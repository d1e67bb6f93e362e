"""Reports on calibrations and their predictions."""

from demijohn.models import Fit, Predictions, reports
from demijohn.report import Axis, Block, Intervals, Lines, Plot, Report, Section


def fit_report(fit: Fit) -> Report:
    axis = [float(name) for name in fit.data.inputs]
    spectra = Plot("The spectra", Axis("Wavelength"), Axis("Signal"), [Lines(axis, fit.data.x)])
    blocks = [
        Section(score.target, [reports.score_figures(fit, column), reports.agreement_plot(fit, column), spectra])
        for column, score in enumerate(fit.scores)
    ]
    return reports.fit_report(fit, "Calibration", blocks)


def predict_report(found: Predictions) -> Report:
    blocks: list[Block] = []
    for column, target in enumerate(found.model.targets):
        value, low, high = (part[:, column] for part in (found.values, found.low, found.high))
        blocks += [
            reports.prediction_rows(found, column),
            Intervals(target, Axis(target), found.inputs.ids, value, low, high),
        ]
    return reports.predict_report(found, "Measured from spectra", blocks)
