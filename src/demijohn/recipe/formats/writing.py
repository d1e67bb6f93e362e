"""From recipes to a file, in the format that its name asks for."""

from collections.abc import Sequence
from pathlib import Path

from demijohn.errors import InputError
from demijohn.files import PathLike, write_atomically
from demijohn.recipe.formats.beerjson_writing import dropped_by_beerjson, to_beerjson
from demijohn.recipe.formats.beerxml_writing import dropped_by_beerxml, to_beerxml
from demijohn.recipe.model import Recipe
from demijohn.recipe.validation import validate

_FORMATS = {".xml": "BeerXML", ".beerxml": "BeerXML", ".json": "BeerJSON", ".beerjson": "BeerJSON"}
_WRITERS = {"BeerXML": (to_beerxml, dropped_by_beerxml), "BeerJSON": (to_beerjson, dropped_by_beerjson)}


def format_for(path: PathLike) -> str:
    """The format that would be written there. Call it to refuse a bad name before any work."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: the name must end in .xml for BeerXML or .json for BeerJSON.", "out")
    return _FORMATS[Path(path).suffix.lower()]


def write_recipes(recipes: Sequence[Recipe], path: PathLike) -> list[str]:
    """Save BeerXML or BeerJSON, and return what the format has no place for."""
    write, dropped = _WRITERS[format_for(path)]
    write_atomically(path, write([validate(recipe) for recipe in recipes]))
    return list(dict.fromkeys(what for recipe in recipes for what in dropped(recipe)))
