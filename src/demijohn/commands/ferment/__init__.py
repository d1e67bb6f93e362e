"""The ferment commands."""

from demijohn.commands.ferment.sensor import compare, estimate, fit, predict

COMMANDS = {"fit": fit, "predict": predict, "estimate": estimate, "compare": compare}
