"""The recipes that a task works on: from files or from Python, all or those named."""

import os
from collections.abc import Sequence
from typing import TypeAlias

from demijohn.errors import InputError, suggestion
from demijohn.files import PathLike
from demijohn.recipe.formats.imported import Imported
from demijohn.recipe.formats.reading import read_file
from demijohn.recipe.model import Recipe
from demijohn.recipe.validation import validate

RecipeSource: TypeAlias = PathLike | Recipe | Sequence[PathLike | Recipe]


def gather(source: RecipeSource, names: Sequence[str] = ()) -> list[Imported]:
    """In the order of the files, and of the recipes in each."""
    entries: list[Imported] = []
    for one in [source] if isinstance(source, str | os.PathLike | Recipe) else source:
        entries += [Imported(validate(one))] if isinstance(one, Recipe) else read_file(one)
    known, wanted = [entry.recipe.name for entry in entries], {name.casefold() for name in names}
    kept = [entry for entry in entries if not wanted or entry.recipe.name.casefold() in wanted]
    for name in names:
        if name.casefold() not in map(str.casefold, known):
            raise InputError(f"there is no recipe '{name}'. {suggestion(name, known)}", "recipe")
    if not kept:
        raise InputError("there is no recipe to work on.")
    return kept
