"""The spectra commands."""

from demijohn.commands.spectra import bench, calibrating, daily, preparing

COMMANDS = {
    "fit": calibrating.fit,
    "predict": daily.predict,
    "compare": calibrating.compare,
    "explore": preparing.explore,
    "convert": preparing.convert,
    "validate": daily.validate,
    "transfer": daily.transfer,
    "plan": preparing.plan,
    "select": preparing.select,
    "color": bench.color,
    "acidity": bench.acidity,
}
