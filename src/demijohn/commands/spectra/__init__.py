"""The spectra commands."""

from demijohn.commands.spectra import calibrating, daily

COMMANDS = {
    "fit": calibrating.fit,
    "predict": daily.predict,
    "compare": calibrating.compare,
}
