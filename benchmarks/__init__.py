"""Timings beside the fastest peers, and accuracy on real data. Run `python -m benchmarks`."""
