"""Readings taken by hand or brought in from a log."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from demijohn.commands.cellar.options import (
    OnBatch,
    Reason,
    When,
    a_gravity,
    a_temperature,
    display_of,
    done,
    in_cellar,
)
from demijohn.commands.declaration import Option
from demijohn.commands.ferment.sheets import SheetOptions
from demijohn.commands.shared import CommonOptions

if TYPE_CHECKING:
    from demijohn.cellar import Cellar
    from demijohn.report import Report


@dataclass(frozen=True, kw_only=True)
class Values(CommonOptions):
    gravity: Annotated[float | None, a_gravity("The gravity.")] = None
    temp: Annotated[float | None, a_temperature("The temperature.")] = None


@dataclass(frozen=True, kw_only=True)
class Add(Values, OnBatch):
    at: When = None


@in_cellar(Add)
def add(options: Add, cellar: "Cellar") -> "Report":
    """Record a hand reading. It also corrects the offset of the batch's devices."""
    from demijohn.cellar import readings, rounds

    batch = options.batch_in(cellar)
    doubt = rounds.query(cellar, batch, rounds.Entry(options.gravity, options.temp), display_of(cellar), options.at)
    number = readings.add(cellar, batch.id, options.gravity, options.temp, options.at)
    return done(f"Recorded reading {number}.", *([f"Is it right? {doubt}"] if doubt else []), id=number)


@dataclass(frozen=True, kw_only=True)
class Correct(Values):
    number: Annotated[int, Option("The reading's number.", positional=True)]
    aside: Annotated[bool, Option("Keep it out of forecasts.")] = False
    reason: Reason = ""


@in_cellar(Correct)
def correct(options: Correct, cellar: "Cellar") -> "Report":
    """Correct a reading, or set it aside. The old value is kept."""
    from demijohn.cellar import readings

    readings.correct(cellar, options.number, options.gravity, options.temp, options.reason, aside=options.aside)
    return done(f"Corrected reading {options.number}.")


@dataclass(frozen=True, kw_only=True)
class Import(SheetOptions, OnBatch):
    log: Annotated[Path, Option("A device's log or a hand-kept sheet.", reads="table", positional=True)]
    scale: Annotated[
        Literal["sg", "plato", "brix", "baume", "oechsle", "g/l"] | None, Option("Its scale, if the file doesn't say.")
    ] = None


@in_cellar(Import)
def import_log(options: Import, cellar: "Cellar") -> "Report":
    """Bring in readings from a log. One without dates starts at the pitch."""
    from demijohn import ferment
    from demijohn.cellar import logs
    from demijohn.report import counted

    found = ferment.read_logs(options.sheets(options.log), scale=options.scale)
    added, notes = logs.add(cellar, options.batch_in(cellar), found, str(options.log))
    return done(f"Took in {counted(added, 'new reading')}.", *notes, added=added)


COMMANDS = {"reading add": add, "reading correct": correct, "reading import": import_log}
