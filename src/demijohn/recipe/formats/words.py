"""The words that the formats use, and what each is in the model."""

from typing import get_args

from demijohn.recipe.catalog.roles import is_unfermentable, kind_by_name
from demijohn.recipe.model import (
    BASE_UNITS,
    BILLION_PER_LIQUID_PACK,
    AmountUnit,
    Fermentable,
    FermentableKind,
    HopForm,
    HopUse,
    MashStepKind,
    OtherKind,
    OtherUse,
    Recipe,
    YeastAddition,
    YeastForm,
    YeastKind,
)
from demijohn.units import LITERS_PER_GALLON, find_unit

HOP_USES: dict[str, HopUse] = {use: use for use in get_args(HopUse)}
HOP_USES |= dict.fromkeys(("aroma", "hop stand", "hopstand", "hopback", "hop back", "steep", "flameout"), "whirlpool")
HOP_USES |= dict.fromkeys(("dryhop", "dry", "primary", "secondary", "fermentation", "keg", "bottling"), "dry hop")
HOP_USES |= dict.fromkeys(("firstwort", "first wort hop", "fwh"), "first wort")
HOP_USES |= {"sparge": "mash"}
HOP_FORMS: dict[str, HopForm] = {form: form for form in get_args(HopForm)}
HOP_FORMS |= dict.fromkeys(("pellets", "cryo", "powder", "lupulin pellet", "t90", "t45"), "pellet")
HOP_FORMS |= dict.fromkeys(("whole", "leaf/whole", "leaf (wet)", "fresh", "wet"), "leaf")
HOP_FORMS |= {"co2 extract": "extract"}
YEAST_KINDS: dict[str, YeastKind] = {kind: kind for kind in get_args(YeastKind)}
YEAST_FORMS: dict[str, YeastForm] = {form: form for form in get_args(YeastForm)}
OTHER_KINDS: dict[str, OtherKind] = {kind: kind for kind in get_args(OtherKind)}
OTHER_USES: dict[str, OtherUse] = {use: use for use in get_args(OtherUse)}
OTHER_USES |= {"flameout": "boil", "whirlpool": "boil", "ferm": "primary", "kegging": "bottling"}
MASH_STEP_KINDS: dict[str, MashStepKind] = {kind: kind for kind in get_args(MashStepKind)}

_IMPERIAL_GALLON = 4.54609
_IN_A_GALLON = {"tsp": 768, "tbsp": 256, "floz": 128, "cup": 16, "pt": 8}
_LITERS = {word: LITERS_PER_GALLON / count for word, count in _IN_A_GALLON.items()}
_LITERS |= {word: _IMPERIAL_GALLON / count for word, count in {"ifloz": 160, "ipt": 8, "iqt": 4, "igal": 1}.items()}
_LITERS |= {"ibbl": 36 * _IMPERIAL_GALLON, "drops": 5e-5, "m^3": 1000, "ft^3": 28.316847}
_COUNTS = ("1", "unit", "dimensionless", "item", "items", "pkgs")


def fermentable_kind(word: str, name: str) -> FermentableKind:
    """An `adjunct` may be flaked oats or treacle, so there, as for an unknown word, the name decides."""
    word = word.casefold()
    if "extract" in word:
        return "extract"
    if word in ("sugar", "fruit", "juice", "honey"):
        return "sugar"
    if word == "grain" or "malt" in word:
        return "grain"
    return kind_by_name(name)


def usual_fermentability(kind: FermentableKind, name: str) -> float | None:
    if is_unfermentable(name):
        return 0.0
    return 100.0 if kind == "sugar" else None


def measure(value: float, word: str) -> tuple[float, AmountUnit] | None:
    """An amount in any kitchen or brewery unit, as kg, liters or a count."""
    word = word.casefold()
    if word in _LITERS:
        return value * _LITERS[word], "L"
    if word == "billion cells":
        return value / BILLION_PER_LIQUID_PACK, "packs"
    if word in _COUNTS:
        return value, "packs"
    found = find_unit(word)
    return (value * found.scale, BASE_UNITS[found.dimension]) if found and found.dimension in BASE_UNITS else None


def fermentable_type(fermentable: Fermentable) -> str:
    """Both standards tell dry extract from syrup, which holds a fifth of water."""
    return "dry extract" if fermentable.kind == "extract" and fermentable.yield_percent > 88 else fermentable.kind


def yeast_form(addition: YeastAddition) -> str:
    """Both standards require one."""
    return addition.yeast.form or ("liquid" if addition.unit == "L" else "dry")


def recipe_type(recipe: Recipe) -> str:
    kinds = {one.fermentable.kind for one in recipe.fermentables}
    return "all grain" if "extract" not in kinds else "partial mash" if "grain" in kinds else "extract"


def split_code(code: str) -> tuple[str, str]:
    """`21A` as `21` and `A`."""
    letter = code.lstrip("0123456789")
    return code.removesuffix(letter)[:4], letter
