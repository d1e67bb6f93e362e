"""What every benchmark needs: a clock, the command line as a process, and a row to report."""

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


# A child's peak memory starts at its parent's, so a small process starts it and reports.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(*arguments, runs=2):
    """Seconds and peak megabytes of a whole Python process."""
    command = [sys.executable, "-c", _LAUNCHER, *map(str, arguments)]
    seconds, peaks = zip(*(map(float, subprocess.check_output(command).split()) for _ in range(runs)), strict=True)
    return min(seconds), max(peaks) / (1e6 if sys.platform == "darwin" else 1e3)


def command_line(*arguments, runs=2):
    return process("-m", "demijohn", *arguments, runs=runs)
