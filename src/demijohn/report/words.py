"""Numbers as a person wants to read them."""

import math


def decimals_for(size: float, digits: int = 3) -> int:
    """The decimals that show a number of this size with so many digits."""
    if not size or not math.isfinite(size):
        return 0
    return min(8, max(0, digits - 1 - math.floor(math.log10(abs(size)))))


def fixed(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}" if math.isfinite(value) else "–"


def rounded(value: float, digits: int = 3) -> str:
    return fixed(value, decimals_for(value, digits))


def counted(count: int, noun: str) -> str:
    """`1 batch`, `2 batches`."""
    if count == 1:
        return f"1 {noun}"
    if noun.endswith("um"):
        return f"{count:,} {noun[:-2]}a"
    return f"{count:,} {noun}{'es' if noun.endswith(('tch', 'nch', 's')) else 's'}"
