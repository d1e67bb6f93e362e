"""The ferment commands."""

from demijohn.commands.ferment.forecasting import forecast
from demijohn.commands.ferment.sensor import compare, estimate, fit, predict
from demijohn.commands.ferment.simulation import simulate

COMMANDS = {
    "forecast": forecast,
    "simulate": simulate,
    "fit": fit,
    "predict": predict,
    "estimate": estimate,
    "compare": compare,
}
