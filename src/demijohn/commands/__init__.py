"""Each thing a user can do, declared once: options in, Report out.

A module of commands imports its job inside `run`, so that help and forms load nothing heavy.
"""

from importlib import import_module

from demijohn.commands.declaration import Command, Commands, Field
from demijohn.commands.execution import execute
from demijohn.commands.parsing import parse_options

__all__ = ["GROUPS", "Command", "Commands", "Field", "command_named", "commands_of", "execute", "parse_options"]

GROUPS = {
    "demo": "Do all four jobs on built-in examples.",
    "recipe": "Design beers from the stock on the shelf.",
    "spectra": "Measure extract, alcohol and more from spectra.",
    "ferment": "Estimate sugar and alcohol in a tank.",
    "flavor": "Predict taste from chemistry.",
    "cellar": "Keep stock, batches, devices, lab results and models.",
}


def commands_of(group: str) -> Commands:
    """A group's commands by name. A group that is itself a command has one, named `""`."""
    commands: Commands = import_module(f"{__name__}.{group}").COMMANDS
    return commands


def command_named(name: str) -> Command:
    """By its whole name, such as `spectra fit`."""
    group, _, rest = name.partition(" ")
    return commands_of(group)[rest]
