"""The flavor commands."""

from demijohn.commands.flavor.explaining import correlate, explain, stability
from demijohn.commands.flavor.improving import columns, improve
from demijohn.commands.flavor.predicting import compare, fit, predict
from demijohn.commands.flavor.reviewing import reviews
from demijohn.commands.flavor.tasting import difference, panel

COMMANDS = {
    "fit": fit,
    "predict": predict,
    "compare": compare,
    "correlate": correlate,
    "explain": explain,
    "stability": stability,
    "columns": columns,
    "improve": improve,
    "panel": panel,
    "difference": difference,
    "reviews": reviews,
}
