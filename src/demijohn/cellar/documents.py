"""The cellar's recipes and equipment profiles."""

import json
from dataclasses import dataclass, replace

from demijohn.cellar.database import Cellar, clean_name, unknown_name
from demijohn.recipe.equipment import PROFILES
from demijohn.recipe.model import Equipment, Recipe
from demijohn.recipe.plain import from_data, to_data


@dataclass(frozen=True)
class SavedRecipe:
    id: int
    recipe: Recipe


def as_json(part: object) -> str:
    return json.dumps(to_data(part), allow_nan=False)


def recipe_from_json(content: str) -> Recipe:
    return from_data(Recipe, json.loads(content), "the cellar's recipe")


def _saved(id: int, content: str) -> SavedRecipe:
    return SavedRecipe(id, recipe_from_json(content))


def save_recipe(cellar: Cellar, recipe: Recipe, replacing: int | None = None) -> SavedRecipe:
    """Only the recipe numbered `replacing` is replaced. A different one under a taken name gets a number."""
    wanted = clean_name(recipe.name or "Recipe", "recipe")
    taken = "SELECT id, content FROM documents WHERE kind = 'recipe' AND name = ? AND id IS NOT ?"
    with cellar.transaction():
        recipe, copy = replace(recipe, name=wanted), 1
        while other := cellar.one(_saved, taken, recipe.name, replacing):
            if other.recipe == recipe and replacing is None:
                return other
            copy += 1
            recipe = replace(recipe, name=f"{wanted} ({copy})")
        fields = {"kind": "recipe", "name": recipe.name, "content": as_json(recipe)}
        if replacing is None or recipe_by_id(cellar, replacing) is None:
            return SavedRecipe(cellar.insert("documents", **fields), recipe)
        cellar.update("documents", replacing, fields)
        cellar.run("DELETE FROM examples WHERE record = 'documents' AND record_id = ?", replacing)  # now the user's
    return SavedRecipe(replacing, recipe)


def recipes(cellar: Cellar) -> list[SavedRecipe]:
    return cellar.all(_saved, "SELECT id, content FROM documents WHERE kind = 'recipe' ORDER BY name")


def recipe_names(cellar: Cellar) -> list[str]:
    return [row[0] for row in cellar.run("SELECT name FROM documents WHERE kind = 'recipe' ORDER BY name")]


def recipe_by_id(cellar: Cellar, number: int) -> SavedRecipe | None:
    return cellar.one(_saved, "SELECT id, content FROM documents WHERE kind = 'recipe' AND id = ?", number)


def find_recipe(cellar: Cellar, name: str) -> SavedRecipe:
    found = cellar.one(_saved, "SELECT id, content FROM documents WHERE kind = 'recipe' AND name = ?", name)
    if found is None:
        raise unknown_name("recipe", name, recipe_names(cellar))
    return found


def remove(cellar: Cellar, kind: str, name: str) -> None:
    with cellar.transaction():
        if not cellar.run("DELETE FROM documents WHERE kind = ? AND name = ?", kind, name).rowcount:
            raise unknown_name(
                kind, name, [row[0] for row in cellar.run("SELECT name FROM documents WHERE kind = ?", kind)]
            )


def save_equipment(cellar: Cellar, equipment: Equipment) -> None:
    equipment = replace(equipment, name=clean_name(equipment.name, "profile"))
    with cellar.transaction():
        cellar.run(
            "INSERT OR REPLACE INTO documents (kind, name, content) VALUES ('equipment', ?, ?)",
            *(equipment.name, as_json(equipment)),
        )


def equipment(cellar: Cellar) -> dict[str, Equipment]:
    """The user's own profiles, then the built-in ones that they don't replace."""
    rows = cellar.run("SELECT name, content FROM documents WHERE kind = 'equipment' ORDER BY name")
    own = {name: from_data(Equipment, json.loads(content), name) for name, content in rows}
    return own | {name: profile for name, profile in PROFILES.items() if name not in map(str.casefold, own)}


def find_equipment(cellar: Cellar, name: str) -> Equipment:
    profiles = equipment(cellar)
    for known, profile in profiles.items():
        if known.casefold() == name.casefold():
            return profile
    raise unknown_name("equipment", name, list(profiles))
