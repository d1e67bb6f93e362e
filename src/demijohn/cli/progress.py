"""Progress bars on standard error, for work that takes long enough to need them."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from demijohn.runtime import Progress, watching

_DELAY_SECONDS = 0.7
_UNCOUNTED = "Working"


@contextmanager
def progress_bars() -> Iterator[None]:
    """One bar for the step in hand. Between counted steps it pulses, so no wait is silent."""
    if not sys.stderr.isatty():
        yield
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    tasks = {_UNCOUNTED: bar.add_task(_UNCOUNTED, total=None)}

    def show(step: Progress) -> None:
        label = step.label if step.done < step.total else _UNCOUNTED
        if label not in tasks:
            tasks[label] = bar.add_task(label)
        for other, task in tasks.items():
            bar.update(task, visible=other == label)
        if label == step.label:
            bar.update(tasks[label], completed=step.done, total=step.total, description=f"{label} {step.detail}")

    delay = threading.Timer(_DELAY_SECONDS, bar.start)
    delay.start()
    try:
        with watching(show):
            yield
    finally:
        delay.cancel()
        delay.join()
        if bar.live.is_started:
            bar.stop()
