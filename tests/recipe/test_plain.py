import json
from dataclasses import replace

import pytest

from demijohn.errors import InputError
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
