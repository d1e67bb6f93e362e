"""Print the timings of the named modules of this package, or of all, as Markdown tables."""

import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import benchmarks


def three_digits(number):
    return f"{float(f'{number:.3g}'):,g}"


def row(timing):
    comparison = ["", ""]
    if other := timing.against_seconds:
        ratio, words = max((other / timing.seconds, "as fast"), (timing.seconds / other, "as long"))
        comparison = [three_digits(other), f"{three_digits(round(ratio, 1))}× {words}"]
    memory = f"{timing.peak_mb:,.0f}" if timing.peak_mb else ""
    return f"| {' | '.join([timing.feature, three_digits(timing.seconds), memory, timing.against, *comparison])} |"


def main():
    modules = [one.name for one in pkgutil.iter_modules(benchmarks.__path__) if one.name.startswith("time_")]
    for name in sys.argv[1:] or [module.removeprefix("time_") for module in modules]:
        print(f"\n## {name.capitalize()}\n")
        print("| Feature | Seconds | Peak MB | Against | Its seconds | Compared |\n|---|--:|--:|---|--:|--:|")
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["DEMIJOHN_HOME"] = str(Path(scratch, "home"))  # never the user's own cellar
            for timing in importlib.import_module(f"benchmarks.time_{name}").timings(Path(scratch)):
                print(row(timing), flush=True)


if __name__ == "__main__":
    main()
