"""JCAMP-DX 4.24 and 5 (McDonald and Wilks 1988): plain and compressed tables, and files of several blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from demijohn import limits
from demijohn.arrays import Floats
from demijohn.errors import InputError
from demijohn.limits.spectra import POINTS
from demijohn.spectra.files.scans import Scans, axis_unit_in, numbered, signal_in

_DIGITS = r"(?:\d+\.?\d*|\.\d+)"
# E and e are also the compressed digits 5 and -5, so among those an exponent needs its sign and two or three digits.
_COMPRESSED = re.compile(rf"[+-]?{_DIGITS}(?:[Ee][+-]\d{{2,3}})?|[@%A-Za-s]\d*\.?\d*|[^\s,;]")
_PLAIN = re.compile(rf"[+-]?{_DIGITS}(?:[Ee][+-]?\d+)?|[^\s,;]")
_SQUEEZED = dict(zip("ihgfedcba@ABCDEFGHI", range(-9, 10), strict=True))
_DIFFERENCE = dict(zip("rqponmlkj%JKLMNOPQR", range(-9, 10), strict=True))
_REPEAT = dict(zip("STUVWXYZs", range(1, 10), strict=True))


@dataclass
class _Block:
    source: str
    labels: dict[str, str] = field(default_factory=dict)
    lines: list[tuple[int, str]] = field(default_factory=list)

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.source}{f', line {line}' if line else ''}: {cause}.")

    def number(self, label: str, default: float | None = None) -> float:
        text = self.labels.get(label, "")
        if not text and default is not None:
            return default
        try:
            return float(text.replace(",", "."))
        except ValueError:
            raise self.error(f"##{label} is missing or is not a number") from None


def is_jcamp(text: str) -> bool:
    return re.match(r"\s*(\$\$.*\s+)*##\s*(TITLE|JCAMP)", text[:2000], re.IGNORECASE) is not None


def read_jcamp(text: str, source: str, stem: str) -> list[Scans]:
    blocks = [block for block in _blocks(text, source) if block.lines]
    if not blocks:
        raise InputError(f"{source}: it holds no ##XYDATA or ##XYPOINTS table. Peak tables and NTUPLES are not read.")
    if sum(block.number("NPOINTS", 0) for block in blocks) > limits.TABLE_CELLS:
        raise InputError(f"{source}: its spectra are over the limit of {limits.TABLE_CELLS:,} points.")
    titles = tuple(block.labels.get("TITLE", "") for block in blocks)
    names = titles if len(blocks) > 1 and all(titles) else numbered(stem, len(blocks))
    return [_scans(block, name) for block, name in zip(blocks, names, strict=True)]


def _blocks(text: str, source: str) -> Iterator[_Block]:
    block, in_table = _Block(source), False
    for number, whole in enumerate(text.splitlines(), 1):
        line = whole.partition("$$")[0].strip(" \t\x1a")
        if not line.startswith("##"):
            if in_table and line:
                block.lines.append((number, line))
            continue
        name, _, value = line[2:].partition("=")
        label = re.sub(r"[\s/_-]", "", name).upper()
        if label in ("TITLE", "END"):
            yield block
            block = _Block(source)
        if label:  # `##=` is a comment
            block.labels[label], in_table = value.strip(), label in ("XYDATA", "XYPOINTS")
    if block.lines:
        raise block.error("it stops before ##END. The file is cut short")


def _scans(block: _Block, name: str) -> Scans:
    axis, values = _evenly_spaced(block) if "++" in block.labels.get("XYDATA", "") else _pairs(block)
    stated = block.number("NPOINTS", len(values))
    if len(values) != stated:
        raise block.error(f"##NPOINTS is {stated:g}, but the table holds {len(values)} points")
    factor = block.number("YFACTOR", 1)
    if not 0 < abs(factor) < np.inf:
        raise block.error("##YFACTOR must be a number other than 0")
    unit, signal = axis_unit_in(block.labels.get("XUNITS", "")), signal_in(block.labels.get("YUNITS", ""))
    return Scans(block.source, (name,), axis, values[None] * factor, unit, signal)


def _pairs(block: _Block) -> tuple[Floats, Floats]:
    numbers = [_plain(token, block, number) for number, line in block.lines for token in _PLAIN.findall(line)]
    if len(numbers) % 2:
        raise block.error("the table does not hold pairs of numbers")
    return np.array(numbers[::2]) * block.number("XFACTOR", 1), np.array(numbers[1::2])


def _plain(token: str, block: _Block, line: int) -> float:
    try:
        return np.nan if token == "?" else float(token)
    except ValueError:
        raise block.error(f"'{token}' is not a number", line) from None


def _evenly_spaced(block: _Block) -> tuple[Floats, Floats]:
    """`(X++(Y..Y))`: each line is a position and then values, which may be compressed."""
    count = block.number("NPOINTS")
    if count not in POINTS:
        raise block.error(f"##NPOINTS must be {POINTS}")
    body = "\n".join(line for _, line in block.lines)
    # A compressed line has its first value right behind the position, where a plain one has a gap or a sign.
    compressed = re.search(r"[@%A-DF-Za-df-s]|^[\d.]+ *[Ee]\d*(?:[Ee]\d*)*$", body, re.MULTILINE)
    pattern = _COMPRESSED if compressed else _PLAIN
    values: list[float] = []
    checked = False
    for number, line in block.lines:
        found, ends_in_difference = _line_values(pattern.findall(line)[1:], int(count) + 1, block, number)
        # After a line that ends in a difference, the next starts with the same value again, as a check.
        if checked and found:
            repeated = found.pop(0)
            closing_zero = not found and not repeated and len(values) == count  # as some writers end a table
            if abs(repeated - values[-1]) > 1e-6 * max(1, abs(repeated)) and not closing_zero:
                raise block.error("its first value fails the check against the line before. It is damaged", number)
        values += found
        checked = ends_in_difference
        if len(values) > count:
            raise block.error(f"the table holds more than the {count:g} points of ##NPOINTS", number)
    return np.linspace(block.number("FIRSTX"), block.number("LASTX"), len(values)), np.array(values)


def _line_values(tokens: list[str], most: int, block: _Block, line: int) -> tuple[list[float], bool]:
    values: list[float] = []
    step: float | None = None
    for token in tokens:
        sign, rest = token[0], token[1:]
        if not values and (sign in _DIFFERENCE or sign in _REPEAT):
            raise block.error(f"'{token}' has no value before it to build on", line)
        if sign in _REPEAT:
            times = float(f"{_REPEAT[sign]}{rest}") - 1
            if len(values) + times > most:
                raise block.error(f"'{token}' repeats a value more often than ##NPOINTS allows", line)
            values += [values[-1] + (step or 0) * done for done in range(1, int(times) + 1)]
        elif sign in _DIFFERENCE:
            step = float(f"{_DIFFERENCE[sign]}{rest}")
            values.append(values[-1] + step)
        else:
            step = None
            values.append(float(f"{_SQUEEZED[sign]}{rest}") if sign in _SQUEEZED else _plain(token, block, line))
    return values, step is not None
