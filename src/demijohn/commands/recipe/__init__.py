"""The recipe commands."""

from demijohn.commands.recipe import design, files, study

COMMANDS = {**design.COMMANDS, **files.COMMANDS, **study.COMMANDS}
