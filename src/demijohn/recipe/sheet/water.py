"""The volumes and temperatures of a brew day."""

from dataclasses import dataclass, replace

from demijohn.recipe import calculator
from demijohn.recipe.model import Equipment, Recipe

_GRAIN_HEAT = 0.41  # against that of water, by weight
_GRAIN_LITERS_PER_KG = 0.67  # the room that it takes in a mash
_DRY_HOP_LITERS_PER_KG = 6  # the beer that stays in them
_USUAL_MASH_C = 66.0
_LEAST_THICKNESS = 2.0  # L/kg, under which a mash can hardly be stirred
_LEAST_SPARGE_SHARE = 0.1  # of all the water; less is not worth heating apart
_BOIL_OFF_SHARES = (0.07, 0.4)  # of the batch in an hour: what a large kettle loses, and the most that a small one does


@dataclass(frozen=True)
class Water:
    """In liters and °C. `mash_volume` is the room that grain and water take together."""

    mash: float
    sparge: float
    into_kettle: float
    strike_c: float
    mash_volume: float
    pre_boil: float
    pre_boil_gravity: float
    top_up: float
    packaged: float


def equipment_of(recipe: Recipe) -> Equipment:
    """Without a profile nothing is lost after the boil, and the kettle boils off what one of its size does."""
    least, most = (share * recipe.volume_l for share in _BOIL_OFF_SHARES)
    return recipe.equipment or Equipment(boil_off_l_per_hour=min(max(Equipment.boil_off_l_per_hour, least), most))


def water(recipe: Recipe) -> Water:
    equipment, grain = equipment_of(recipe), recipe.grain_kg
    pre_boil = calculator.pre_boil_liters(replace(recipe, equipment=equipment))
    total = pre_boil + (grain * equipment.grain_absorption_l_per_kg + equipment.mash_loss_l if grain else 0)
    mash = grain * equipment.mash_thickness_l_per_kg
    if grain and (not equipment.sparge or total - mash < _LEAST_SPARGE_SHARE * total):
        mash = total
    sparge = total - mash
    if not grain or any(one.fermentable.kind == "extract" for one in recipe.fermentables):
        # So much water through the little grain of a partial mash would draw tannins.
        sparge = min(sparge, mash)
    rest_c = recipe.mash[0].temperature_c if recipe.mash else _USUAL_MASH_C
    wort = recipe.volume_l - equipment.top_up_l
    dry_hops = sum(one.kg for one in recipe.hops if one.use == "dry hop")
    post_boil = wort + equipment.kettle_loss_l
    points = sum(
        one.kg * calculator.points_per_kg(one.fermentable, recipe) for one in recipe.fermentables if not one.late
    )
    return Water(
        mash=mash,
        sparge=sparge,
        into_kettle=total - mash - sparge,
        strike_c=rest_c + _GRAIN_HEAT * grain / mash * (rest_c - equipment.grain_c) if mash else rest_c,
        mash_volume=mash + _GRAIN_LITERS_PER_KG * grain,
        pre_boil=pre_boil,
        pre_boil_gravity=1 + points / 1000 * recipe.volume_l / wort * post_boil / pre_boil,
        top_up=equipment.top_up_l,
        packaged=max(recipe.volume_l - equipment.fermenter_loss_l - _DRY_HOP_LITERS_PER_KG * dry_hops, 0),
    )


def thickest_mash(recipe: Recipe) -> tuple[float, float]:
    """The least water that the grain can be mashed in, and the room that this takes."""
    grain = recipe.grain_kg
    return _LEAST_THICKNESS * grain, (_LEAST_THICKNESS + _GRAIN_LITERS_PER_KG) * grain
