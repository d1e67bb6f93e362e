"""The one parallel map, and progress."""

from demijohn.runtime.cluster import cluster
from demijohn.runtime.parallel import cores, parallel_map, single_threaded
from demijohn.runtime.progress import Progress, announce, tracked, watching

__all__ = ["Progress", "announce", "cluster", "cores", "parallel_map", "single_threaded", "tracked", "watching"]
