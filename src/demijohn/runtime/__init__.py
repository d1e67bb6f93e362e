"""The one parallel map, and progress."""

from demijohn.runtime.parallel import cores, parallel_map, single_threaded
from demijohn.runtime.progress import Progress, tracked, watching

__all__ = ["Progress", "cores", "parallel_map", "single_threaded", "tracked", "watching"]
