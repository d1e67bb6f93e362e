import json
from dataclasses import MISSING, fields, replace

import pytest

from demijohn.errors import InputError
from demijohn.recipe import Item, model
from demijohn.recipe.equipment import PROFILES
from demijohn.recipe.examples import PALE_ALE
from demijohn.recipe.formats import PROGRAMS
from demijohn.recipe.model import Recipe, RecipeStyle
from demijohn.recipe.plain import recipe_from_data, recipe_to_data


def test_nothing_is_lost_through_json():
    style = RecipeStyle("Mine", og=(1.04, 1.05))
    recipe = replace(
        PALE_ALE, volume_l=1 / 0.07, equipment=PROFILES["biab"], settings=PROGRAMS["beersmith"], style=style
    )
    assert recipe_from_data(json.loads(json.dumps(recipe_to_data(recipe)))) == recipe


def test_absent_keys_keep_their_defaults():
    assert recipe_from_data({"volume_l": 10}) == Recipe(volume_l=10.0)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "names and values"),
        ({"volume": 20}, "Did you mean 'volume_l'"),
        ({"volume_l": "20"}, "volume_l: it must be a number"),
        ({"volume_l": True}, "must be a number"),
        ({"volume_l": None}, "must be a number"),
        ({"volume_l": 0}, "batch size must be between"),
        ({"hops": {}}, "must be a list"),
        ({"hops": [{"kg": 1}]}, "hops 1: 'hop' is missing"),
        ({"hops": [{"hop": {"name": "Saaz", "alpha": 3}, "kg": -1}]}, "Saaz: the amount must be"),
        ({"hops": [{"hop": {"name": "Saaz", "alpha": 3}, "kg": 1, "use": "boyl"}]}, "Did you mean 'boil'"),
        ({"style": {"name": "Mine", "og": [1.04]}}, "low and high"),
        ({"equipment": {"top_up_l": 20}}, "no room for wort"),
    ],
)
def test_bad_data_is_refused_with_its_place(data, message):
    with pytest.raises(InputError, match=message):
        recipe_from_data(data)


STORED = {
    Recipe: "name volume_l efficiency fermentables hops yeasts others boil_minutes boil_volume_l mash fermentation "
    "carbonation equipment settings style author notes",
    model.Fermentable: "name kind yield_percent lovibond max_percent lintner fermentability ibu_gal_per_lb origin "
    "supplier notes",
    model.Hop: "name alpha form origin notes",
    model.Yeast: "name attenuation kind form min_c max_c laboratory product_id notes",
    model.FermentableAddition: "fermentable kg late",
    model.HopAddition: "hop kg minutes use temperature_c utilization",
    model.YeastAddition: "yeast amount unit",
    model.OtherAddition: "name amount unit kind use minutes notes",
    model.MashStep: "name temperature_c minutes kind water_l ramp_minutes",
    model.FermentationStep: "name temperature_c days",
    model.Equipment: "name mash_efficiency kettle_loss_l fermenter_loss_l mash_loss_l top_up_l boil_off_l_per_hour "
    "grain_absorption_l_per_kg mash_thickness_l_per_kg sparge mash_tun_l kettle_l grain_c hop_utilization",
    model.Settings: "name ibu_formula abv_formula boil_gravity loss_takes_bitterness loss_takes_color loss_takes_sugar "
    "pellet_factor first_wort_factor mash_hop_factor whirlpool_c attenuation_per_mash_c",
    RecipeStyle: "name code category guide og fg ibu srm",
    Item: "name amount unit kind alpha yield_percent lovibond max_percent lintner attenuation ibu_gal_per_lb form "
    "price lot",
}


@pytest.mark.parametrize("kind", STORED)
def test_what_cellars_already_hold_still_opens(kind):
    stored = set(STORED[kind].split())
    assert {field.name for field in fields(kind) if field.default is MISSING} <= stored
    assert stored <= {field.name for field in fields(kind)}
