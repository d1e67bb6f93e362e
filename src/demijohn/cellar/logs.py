"""A log that `ferment` has read becomes a batch's readings."""

from collections.abc import Sequence
from datetime import datetime

from demijohn.cellar import batches, readings
from demijohn.cellar.batches import Batch
from demijohn.cellar.clock import HOUR
from demijohn.cellar.database import Cellar
from demijohn.errors import InputError, listing
from demijohn.ferment import Log


def add(cellar: Cellar, batch: Batch, logs: Sequence[Log], source: str) -> tuple[int, tuple[str, ...]]:
    """Of several tanks, take the one named as the batch or its vessel. Gives the new readings' count, and notes."""
    names = (batch.name.casefold(), batch.vessel.casefold())
    chosen = list(logs) if len(logs) == 1 else [log for log in logs if log.name and log.name.casefold() in names]
    if len(chosen) != 1:
        raise InputError(
            f"{source}: it holds several tanks ({listing(log.name for log in logs)}), "
            f"and {'more than one' if chosen else 'none'} is named as this batch or its vessel.",
            "log",
        )
    log = chosen[0]
    if isinstance(log.start, datetime):
        start = log.start.timestamp()
    else:
        start = (batches.pitched(batches.events(cellar, batch)) or batch.started) + HOUR * log.start
    times = (start + HOUR * log.hours).round(3)  # so that the same row of a longer export is known again
    rows = zip(times.tolist(), log.sg.tolist(), log.temperatures.tolist(), strict=True)
    return readings.add_log(cellar, batch.id, rows), log.notes
