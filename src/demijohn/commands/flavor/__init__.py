"""The flavor commands."""

from demijohn.commands.flavor.predicting import compare, fit, predict

COMMANDS = {"fit": fit, "predict": predict, "compare": compare}
