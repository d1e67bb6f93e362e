"""The recipe commands."""

from demijohn.commands.recipe import design, files

COMMANDS = {**design.COMMANDS, **files.COMMANDS}
