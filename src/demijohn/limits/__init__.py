"""The stated limits on input, shared by the Python API and the commands. Each job's are in its module."""

from dataclasses import dataclass

from demijohn.errors import InputError


@dataclass(frozen=True)
class Limit:
    low: float
    high: float

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        return f"between {self.low:,.10g} and {self.high:,.10g}"

    def check(self, field: str, value: float) -> None:
        if value not in self:
            raise InputError(f"{field.replace('_', ' ')} must be {self}, not {value:g}.", field)


FILE_BYTES = 250_000_000
UNPACKED_BYTES = 1_000_000_000
TABLE_CELLS = 25_000_000

SEED = Limit(0, 2**32 - 1)
JOBS = Limit(1, 1024)
LEVEL = Limit(0.5, 0.999)
FOLDS = Limit(2, 1000)
REPEATS = Limit(1, 100)
