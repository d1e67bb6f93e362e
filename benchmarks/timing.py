"""What every benchmark needs: a clock, the command line as a process, and a row to report."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

REAL_DATA = Path(__file__).parents[2] / "shared" / "data"


@dataclass(frozen=True)
class Timing:
    """`against` names a peer, or the same feature on a smaller input."""

    feature: str
    seconds: float
    peak_mb: float | None = None
    against: str = ""
    against_seconds: float | None = None


def best_of(job, runs=3):
    """The shortest of several runs, since the first may compile and any may be disturbed."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*arguments, runs=2):
    """Seconds and peak megabytes of a whole Python process."""
    peaks = []

    def run():
        child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise RuntimeError(f"{arguments} ended with status {child.returncode}")
        peaks.append(usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))

    return best_of(run, runs), max(peaks)


def command_line(*arguments, runs=2):
    return process("-m", "demijohn", *arguments, runs=runs)
