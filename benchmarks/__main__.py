"""Print the timings of the named modules of this package, or of all, as Markdown tables."""

import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import benchmarks


def row(timing):
    memory = f"{timing.peak_mb:.0f}" if timing.peak_mb else ""
    other = timing.against_seconds
    comparison = [f"{other:.3g}", f"{other / timing.seconds:.3g}"] if other else ["", ""]
    return "| " + " | ".join([timing.feature, f"{timing.seconds:.3g}", memory, timing.against, *comparison]) + " |"


def main():
    modules = [one.name for one in pkgutil.iter_modules(benchmarks.__path__) if one.name.startswith("time_")]
    for name in sys.argv[1:] or [module.removeprefix("time_") for module in modules]:
        print(f"\n## {name.capitalize()}\n")
        print("| Feature | Seconds | Peak MB | Against | Its seconds | Ratio |\n|---|--:|--:|---|--:|--:|")
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["DEMIJOHN_HOME"] = str(Path(scratch, "home"))  # never the user's own cellar
            for timing in importlib.import_module(f"benchmarks.time_{name}").timings(Path(scratch)):
                print(row(timing), flush=True)


if __name__ == "__main__":
    main()
