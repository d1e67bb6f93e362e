"""The command line: a thin skin on `commands`."""

from demijohn.cli.app import main

__all__ = ["main"]
