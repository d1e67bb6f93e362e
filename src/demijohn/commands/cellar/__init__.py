"""The cellar's commands."""

from demijohn.commands.cellar import batches, devices, housekeeping, lab, library, readings, stock

COMMANDS = {
    **stock.COMMANDS,
    **batches.COMMANDS,
    **readings.COMMANDS,
    **devices.COMMANDS,
    **lab.COMMANDS,
    **library.COMMANDS,
    **housekeeping.COMMANDS,
}
