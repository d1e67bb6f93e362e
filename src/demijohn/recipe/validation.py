"""The bounds that any real recipe keeps to. Within them every figure is a finite number."""

from dataclasses import fields, is_dataclass
from typing import Any

from demijohn.errors import InputError
from demijohn.limits import Limit
from demijohn.limits import recipe as limits
from demijohn.recipe.calculator import points_per_kg
from demijohn.recipe.model import Recipe

_SHARE, _AMOUNT, _CELSIUS, _FACTOR = Limit(0, 100), Limit(0, 1_000_000), Limit(-10, 110), Limit(0, 5)
_MOST_POINTS = 600  # honey itself is about 1.420

# For each field of the model, wherever it occurs: the brewer's word for it, its unit and its bounds.
_BOUNDS = {
    "volume_l": ("batch size", "L", Limit(0.1, 1_000_000)),
    "boil_volume_l": ("boil size", "L", Limit(0.1, 2_000_000)),
    "efficiency": ("efficiency", "%", Limit(0, 120)),
    "mash_efficiency": ("mash efficiency", "%", Limit(5, 120)),
    "boil_minutes": ("boil time", "min", Limit(0, 1440)),
    "carbonation": ("carbonation", "volumes", Limit(0, 20)),
    "kg": ("amount", "kg", _AMOUNT),
    "amount": ("amount", "", _AMOUNT),
    "minutes": ("time", "min", Limit(0, 10_000_000)),
    "ramp_minutes": ("ramp time", "min", Limit(0, 10_000)),
    "days": ("time", "days", Limit(0, 10_000)),
    "yield_percent": ("yield", "%", Limit(0, 110)),
    "lovibond": ("color", "°L", Limit(0, 40_000)),  # brewer's caramel reaches 17,000
    "lintner": ("diastatic power", "°Lintner", Limit(0, 2000)),
    "ibu_gal_per_lb": ("bitterness", "IBU gal/lb", Limit(0, 100_000)),
    "max_percent": ("largest share", "%", _SHARE),
    "fermentability": ("fermentability", "%", _SHARE),
    "alpha": ("alpha acid", "%", _SHARE),
    "utilization": ("utilization", "%", _SHARE),
    "attenuation": ("attenuation", "%", Limit(0, 130)),
    "temperature_c": ("temperature", "°C", _CELSIUS),
    "min_c": ("lowest temperature", "°C", _CELSIUS),
    "max_c": ("highest temperature", "°C", _CELSIUS),
    "grain_c": ("grain temperature", "°C", Limit(-30, 60)),
    "whirlpool_c": ("whirlpool temperature", "°C", _CELSIUS),
    "water_l": ("water", "L", _AMOUNT),
    "kettle_loss_l": ("kettle loss", "L", _AMOUNT),
    "fermenter_loss_l": ("fermenter loss", "L", _AMOUNT),
    "mash_loss_l": ("mash tun loss", "L", _AMOUNT),
    "top_up_l": ("top-up water", "L", _AMOUNT),
    "mash_tun_l": ("mash tun size", "L", _AMOUNT),
    "kettle_l": ("kettle size", "L", _AMOUNT),
    "boil_off_l_per_hour": ("boil-off", "L an hour", _AMOUNT),
    "grain_absorption_l_per_kg": ("grain absorption", "L/kg", _FACTOR),
    "mash_thickness_l_per_kg": ("mash thickness", "L/kg", Limit(1, 20)),
    "hop_utilization": ("hop utilization", "%", Limit(1, 500)),
    "attenuation_per_mash_c": ("attenuation for each degree", "%", _FACTOR),
    "pellet_factor": ("pellet factor", "", _FACTOR),
    "first_wort_factor": ("first wort factor", "", _FACTOR),
    "mash_hop_factor": ("mash hop factor", "", _FACTOR),
}


def validate(recipe: Recipe, source: object = "") -> Recipe:
    """The recipe, or an `InputError` that names the ingredient or step at fault."""
    place = f"{source}: {recipe.name}" if source else recipe.name
    check_size(recipe, place)
    check_bounds(recipe, place)
    if recipe.equipment and recipe.equipment.top_up_l >= recipe.volume_l:
        raise InputError(f"{place}: the top-up water, {recipe.equipment.top_up_l:g} L, leaves no room for wort.")
    points = [one.kg * points_per_kg(one.fermentable, recipe) for one in recipe.fermentables]
    if sum(points) > _MOST_POINTS:
        most = recipe.fermentables[points.index(max(points))]
        raise InputError(
            f"{place}: {most.kg:g} kg of {most.fermentable.name} in {recipe.volume_l:g} L is more than any wort holds. "
            "Look at the amounts and the batch size."
        )
    return recipe


def check_size(recipe: Recipe, place: str) -> None:
    parts = (recipe.fermentables, recipe.hops, recipe.yeasts, recipe.others, recipe.mash, recipe.fermentation)
    if sum(map(len, parts)) > limits.ADDITIONS:
        raise InputError(f"{place}: it is over the limit of {limits.ADDITIONS:,} additions and steps.")


def check_bounds(part: Any, place: str) -> None:
    """Check the numbers in any part of the model, and in its parts."""
    for field in fields(part):
        value = getattr(part, field.name)
        if field.name in _BOUNDS and value is not None:
            words, unit, limit = _BOUNDS[field.name]
            if value not in limit:
                raise InputError(f"{place}: the {words} must be {f'{limit} {unit}'.strip()}, not {value:g}.")
        elif is_dataclass(value):
            check_bounds(value, place)
        elif isinstance(value, tuple):
            for item in filter(is_dataclass, value):
                check_bounds(item, f"{place}, {name_of(item)}")


def is_possible(field: str, value: float) -> bool:
    return value in _BOUNDS[field][2]


def name_of(part: Any) -> str:
    """An addition goes by its ingredient's name."""
    first = getattr(part, fields(part)[0].name)
    return first if isinstance(first, str) else name_of(first)
