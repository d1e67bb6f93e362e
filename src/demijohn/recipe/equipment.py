"""Equipment profiles: the built-in ones, and a brewer's own."""

import tomllib
from dataclasses import replace
from pathlib import Path

from demijohn.errors import InputError, suggestion
from demijohn.files import PathLike, decode_text, read_bytes
from demijohn.recipe.model import Equipment
from demijohn.recipe.plain import from_data, to_data
from demijohn.recipe.validation import check_bounds
from demijohn.tables.numbers import NumberError, parse_number
from demijohn.units import find_unit, unit

_HOME = Equipment(kettle_loss_l=1.5, fermenter_loss_l=1.0, boil_off_l_per_hour=3.5)
_TYPICAL = (
    replace(_HOME, name="three-vessel", mash_efficiency=78, mash_loss_l=1.0),
    replace(_HOME, name="biab", mash_efficiency=74, grain_absorption_l_per_kg=0.6, sparge=False),
    replace(_HOME, name="no-sparge", mash_efficiency=68, mash_loss_l=1.0, sparge=False),
    replace(_HOME, name="all-in-one", mash_efficiency=80, grain_absorption_l_per_kg=0.8, boil_off_l_per_hour=2.5),
    Equipment(
        "brewery",  # of about 10 hL
        mash_efficiency=88,
        kettle_loss_l=50,
        fermenter_loss_l=50,
        mash_loss_l=15,
        boil_off_l_per_hour=70,
        mash_thickness_l_per_kg=2.8,
    ),
)
PROFILES = {profile.name: profile for profile in _TYPICAL}

_UNIT_BY_ENDING = {"_l": "L", "_l_per_hour": "L", "_c": "°C", "efficiency": "%", "utilization": "%"}


def find_profile(name: str) -> Equipment:
    if name.casefold() not in PROFILES:
        hint = "Give a file with --equipment-file." if Path(name).suffix else suggestion(name, PROFILES)
        raise InputError(f"there is no equipment '{name}'. {hint}", "equipment")
    return PROFILES[name.casefold()]


def load_equipment(source: Equipment | PathLike) -> Equipment:
    """A built-in profile by name, a TOML file of your own, or the profile in a brewing program's file."""
    if isinstance(source, Equipment):
        check_bounds(source, source.name or "equipment")
        return source
    path = Path(source)
    if isinstance(source, str) and not path.suffix:
        return find_profile(source)
    if path.suffix.lower() == ".toml":
        equipment = _read_toml(path)
    else:
        from demijohn.recipe.formats import read_equipment

        equipment = read_equipment(path)
    check_bounds(equipment, str(path))
    return equipment


def _read_toml(path: Path) -> Equipment:
    try:
        given = tomllib.loads(decode_text(read_bytes(path), path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not TOML. {error}.") from None
    base = str(given.pop("based_on", ""))
    if base and base not in PROFILES:
        raise InputError(f"{path}, based_on: there is no '{base}'. {suggestion(base, PROFILES)}")
    values = {key: _in_base_unit(key, value, f"{path}, {key}") for key, value in given.items()}
    return from_data(Equipment, to_data(PROFILES.get(base, Equipment())) | {"name": path.stem} | values, str(path))


def _in_base_unit(key: str, value: object, place: str) -> object:
    """A value may be typed with a unit, such as "0.5 gal"."""
    symbol = next((symbol for ending, symbol in _UNIT_BY_ENDING.items() if key.endswith(ending)), None)
    if not (symbol and isinstance(value, str)):
        return value
    try:
        number, written = parse_number(value, ".")
    except NumberError as error:
        raise InputError(f"{place}: {error}.") from None
    source = find_unit(written or symbol)
    if source is None or source.dimension != unit(symbol).dimension:
        raise InputError(f"{place}: '{written}' is not a unit that converts to {symbol}.")
    return source.convert(number, unit(symbol))
