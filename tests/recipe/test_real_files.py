import json
import re
from dataclasses import astuple

import pytest
from jsonschema import Draft7Validator
from referencing import Registry, Resource
from referencing.jsonschema import DRAFT7

from demijohn.recipe.calculator import calculate
from demijohn.recipe.examples import PALE_ALE
from demijohn.recipe.formats import read_recipes, write_recipes


def numbers(recipe):
    return [value for value in astuple(calculate(recipe)) if not isinstance(value, str)]


@pytest.fixture(scope="module")
def files(real_data):
    return {path.name: read_recipes(path) for path in sorted((real_data / "recipe/files").iterdir())}


@pytest.fixture(scope="module")
def recipes(files):
    return [recipe for found in files.values() for recipe in found]


@pytest.mark.parametrize(
    ("name", "og", "fg", "ibu", "srm"),  # as each program states them in its file
    [
        ("beersmith_kalaslager.xml", 1.047, 1.008, 28.9, 6.6 / 1.97),
        ("beersmith_kalaslager.bsmx", 1.047, 1.008, 28.9, 6.6 / 1.97),
        ("brewersfriend_tubbsii.xml", 1.052, 1.010, 65.28, 4.29),
        ("brewfather_donnerpass_20230510.json", 1.0509, 1.010, 33.1, 6.1),
    ],
)
def test_a_brewer_sees_their_own_programs_figures(files, name, og, fg, ibu, srm):
    figures = calculate(files[name][0])
    assert [figures.og, figures.fg] == pytest.approx([og, fg], abs=6e-4)
    assert [figures.ibu, figures.srm] == pytest.approx([ibu, srm], rel=0.02)


def test_each_recipe_of_a_beersmith_library_has_its_bitterness(files, real_data):
    texts = (real_data / "recipe/files/beersmith_recipe.bsmx").read_text("latin-1").split("<F_R_NAME>")[1:]
    stated = [sum(map(float, re.findall(r"<F_H_IBU_CONTRIB>([\d.]+)", text))) for text in texts]
    assert [calculate(recipe).ibu for recipe in files["beersmith_recipe.bsmx"]] == pytest.approx(stated, rel=0.005)


@pytest.mark.parametrize("name", ["all.xml", "all.json"])
def test_every_recipe_keeps_its_figures_steps_and_notes(recipes, tmp_path, name):
    write_recipes(recipes, tmp_path / name)
    for before, after in zip(recipes, read_recipes(tmp_path / name), strict=True):
        assert numbers(after) == pytest.approx(numbers(before), rel=1e-5)
        assert (after.name, after.notes.split()) == (before.name, before.notes.split())
        assert [one.temperature_c for one in after.mash] == pytest.approx([one.temperature_c for one in before.mash])
        assert [(one.name, one.use, one.unit) for one in after.others] == [
            (o.name, o.use, o.unit) for o in before.others
        ]


def test_beerjson_passes_its_schema(recipes, real_data, tmp_path):
    def schema(uri):
        text = (real_data / "recipe/beerjson-schema" / uri.rpartition("/")[2]).read_text("utf-8")
        return Resource.from_contents(json.loads(text), DRAFT7)

    whole = schema("beer.json").contents
    names = [path.name for path in (real_data / "recipe/beerjson-schema").glob("*.json")]
    registry = Registry().with_resources((name, schema(name)) for name in names).crawl()
    write_recipes([PALE_ALE, *recipes], tmp_path / "all.json")
    validator = Draft7Validator(whole, registry=registry)
    assert [error.message for error in validator.iter_errors(json.loads((tmp_path / "all.json").read_bytes()))] == []
    assert not validator.is_valid({"beerjson": {"version": 1, "recipes": [{"name": "Nothing else"}]}})
