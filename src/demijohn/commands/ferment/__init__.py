"""The ferment commands."""

from demijohn.commands.ferment.forecasting import forecast
from demijohn.commands.ferment.sensor import compare, estimate, fit, predict

COMMANDS = {"forecast": forecast, "fit": fit, "predict": predict, "estimate": estimate, "compare": compare}
