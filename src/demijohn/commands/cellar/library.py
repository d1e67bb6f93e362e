"""Recipes, equipment profiles, data sets and models that are kept in the cellar."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from demijohn.commands.cellar.options import display_of, done, in_cellar
from demijohn.commands.declaration import Option
from demijohn.commands.shared import CommonOptions
from demijohn.limits import Limit
from demijohn.limits.recipe import EFFICIENCY, LITERS

if TYPE_CHECKING:
    from demijohn.cellar import Cellar
    from demijohn.report import Report

Job = Literal["recipe", "spectra", "ferment", "flavor"]


@dataclass(frozen=True, kw_only=True)
class Named(CommonOptions):
    name: Annotated[str, Option("Its name in the cellar.", positional=True)]


@dataclass(frozen=True, kw_only=True)
class ImportRecipes(CommonOptions):
    files: Annotated[
        tuple[Path, ...], Option("BeerXML, BeerJSON, Brewfather or BeerSmith files.", reads="recipe", positional=True)
    ]


@in_cellar(ImportRecipes)
def import_recipes(options: ImportRecipes, cellar: "Cellar") -> "Report":
    """Bring in recipes, or a whole library of them."""
    from demijohn.cellar import documents
    from demijohn.recipe.formats.reading import read_file
    from demijohn.report import counted

    libraries = [read_file(path) for path in options.files]
    entries = [entry for library in libraries for entry in library.entries]
    with cellar.transaction():
        names = [documents.save_recipe(cellar, entry.recipe).recipe.name for entry in entries]
    warnings = [why for library in libraries for why in library.left_out]
    warnings += [f"{entry.recipe.name}: {' '.join(entry.remarks)}" for entry in entries if entry.remarks]
    if dropped := dict.fromkeys(part for entry in entries for part in entry.dropped):
        warnings.append(f"Dropped: {'; '.join(dropped)}.")
    return done(f"Took in {counted(len(names), 'recipe')}.", *warnings, recipes=names)


@in_cellar(CommonOptions)
def list_recipes(options: CommonOptions, cellar: "Cellar") -> "Report":
    """List the recipes."""
    from demijohn.cellar import documents
    from demijohn.recipe.calculator import calculate
    from demijohn.report import Column, Report, Rows

    display = display_of(cellar)
    found = [(saved.recipe, calculate(saved.recipe)) for saved in documents.recipes(cellar)]
    rows = [
        (one.name, display.volume(one.volume_l), display.gravity(it.og), it.abv, it.ibu, it.srm) for one, it in found
    ]
    table = Rows(["Recipe", "Volume", "OG", Column("ABV", 1), Column("IBU", 0), Column("SRM", 0)], rows)
    return Report("Recipes", blocks=[table], data={"recipes": [{"name": one.name, **vars(it)} for one, it in found]})


@dataclass(frozen=True, kw_only=True)
class ExportRecipe(Named):
    out: Annotated[Path, Option("A .xml file for BeerXML, or a .json file for BeerJSON.", writes="recipe")]


@in_cellar(ExportRecipe)
def export_recipe(options: ExportRecipe, cellar: "Cellar") -> "Report":
    """Save a recipe as a file."""
    from demijohn.cellar import documents
    from demijohn.recipe.formats import write_recipes

    dropped = write_recipes([documents.find_recipe(cellar, options.name).recipe], options.out)
    return done(f"Saved {options.out}.", *[f"Dropped: {'; '.join(dropped)}."] * bool(dropped))


@in_cellar(Named)
def remove_recipe(options: Named, cellar: "Cellar") -> "Report":
    """Remove a recipe. Its batches keep their copy."""
    from demijohn.cellar import documents

    documents.remove(cellar, "recipe", options.name)
    return done(f"Removed {options.name}.")


@dataclass(frozen=True, kw_only=True)
class ImportEquipment(CommonOptions):
    file: Annotated[
        Path, Option("A profile in TOML, or a recipe file that holds one.", reads="equipment", positional=True)
    ]


@in_cellar(ImportEquipment)
def import_equipment(options: ImportEquipment, cellar: "Cellar") -> "Report":
    """Keep an equipment profile, so that --equipment finds it by name."""
    from demijohn.cellar import documents
    from demijohn.recipe.equipment import load_equipment

    profile = load_equipment(options.file)
    documents.save_equipment(cellar, profile)
    return done(f"Kept the profile {profile.name}.", name=profile.name)


def _liters(help: str) -> Option:
    return Option(help, "L", Limit(0, LITERS.high))


@dataclass(frozen=True, kw_only=True)
class SetEquipment(Named):
    based_on: Annotated[
        Literal["three-vessel", "biab", "no-sparge", "all-in-one", "brewery"],
        Option("For a new profile, where the figures that you leave out come from."),
    ] = "three-vessel"
    mash_efficiency: Annotated[float | None, Option("Into the kettle.", "%", EFFICIENCY)] = None
    boil_off: Annotated[float | None, _liters("Boiled off in an hour.")] = None
    kettle_loss: Annotated[float | None, _liters("Left with the trub and in the chiller.")] = None
    mash_loss: Annotated[float | None, _liters("Left under the mash tun's outlet.")] = None
    fermenter_loss: Annotated[float | None, _liters("Left with the yeast.")] = None
    mash_tun: Annotated[float | None, _liters("What the mash tun holds.")] = None
    kettle: Annotated[float | None, _liters("What the kettle holds.")] = None


@in_cellar(SetEquipment)
def set_equipment(options: SetEquipment, cellar: "Cellar") -> "Report":
    """Describe your equipment, or change a profile."""
    from demijohn.cellar import documents
    from demijohn.recipe import load_equipment

    volumes = ("kettle_loss", "mash_loss", "fermenter_loss", "mash_tun", "kettle")
    given = {f"{name}_l": getattr(options, name) for name in volumes}
    given |= {"mash_efficiency": options.mash_efficiency, "boil_off_l_per_hour": options.boil_off, "name": options.name}
    profiles = {name.casefold(): profile for name, profile in documents.equipment(cellar).items()}
    before = profiles.get(options.name.casefold(), profiles[options.based_on])
    profile = replace(before, **{name: value for name, value in given.items() if value is not None})
    documents.save_equipment(cellar, load_equipment(profile))
    return done(f"Kept the profile {profile.name}.", name=profile.name)


@in_cellar(CommonOptions)
def list_equipment(options: CommonOptions, cellar: "Cellar") -> "Report":
    """List the equipment profiles."""
    from demijohn.cellar import documents
    from demijohn.report import Column, Report, Rows

    profiles, volume = documents.equipment(cellar).values(), display_of(cellar).volume
    rows = [
        (one.name, one.mash_efficiency, volume(one.kettle_loss_l), volume(one.boil_off_l_per_hour)) for one in profiles
    ]
    table = Rows(["Profile", Column("Mash efficiency %", 0), "Kettle loss", "Boil-off per hour"], rows)
    return Report("Equipment", blocks=[table], data={"equipment": [vars(one) for one in profiles]})


@in_cellar(Named)
def remove_equipment(options: Named, cellar: "Cellar") -> "Report":
    """Remove an equipment profile of your own."""
    from demijohn.cellar import documents

    documents.remove(cellar, "equipment", options.name)
    return done(f"Removed {options.name}.")


@dataclass(frozen=True, kw_only=True)
class AddFile(CommonOptions):
    job: Annotated[Job, Option("The job that it is for.", positional=True)]
    file: Annotated[Path, Option("A data set or a model.", reads="table", positional=True)]


@in_cellar(AddFile)
def add_file(options: AddFile, cellar: "Cellar") -> "Report":
    """Keep a data set or a model."""
    from demijohn.cellar import shelf
    from demijohn.files import read_bytes

    kept = shelf.keep(cellar, options.job, options.file.name, read_bytes(options.file))
    return done(f"Kept the {kept.kind} {kept.name}.", id=kept.id, name=kept.name, kind=kept.kind)


@in_cellar(CommonOptions)
def list_files(options: CommonOptions, cellar: "Cellar") -> "Report":
    """List the data sets and models."""
    from demijohn.cellar import clock, shelf
    from demijohn.report import Report, Rows

    kept = shelf.every(cellar)
    rows = [(one.job, one.kind, one.name, clock.shown(one.added), one.size // 1000 + 1) for one in kept]
    table = Rows(["Job", "Kind", "Name", "Added", "kB"], rows)
    return Report("Data sets and models", blocks=[table], data={"files": clock.records(kept)})


@dataclass(frozen=True, kw_only=True)
class OnFile(CommonOptions):
    job: Annotated[Job, Option("The job that it is for.", positional=True)]
    name: Annotated[str, Option("Its name in the cellar.", positional=True)]


@dataclass(frozen=True, kw_only=True)
class GetFile(OnFile):
    out: Annotated[Path, Option("Where to save it.", writes="archive")]


@in_cellar(GetFile)
def get_file(options: GetFile, cellar: "Cellar") -> "Report":
    """Save a copy of a data set or a model."""
    from demijohn.cellar import shelf
    from demijohn.files import write_atomically

    write_atomically(options.out, shelf.content_of(cellar, shelf.find(cellar, options.job, options.name)))
    return done(f"Saved {options.out}.")


@in_cellar(OnFile)
def remove_file(options: OnFile, cellar: "Cellar") -> "Report":
    """Remove a data set or a model."""
    from demijohn.cellar import shelf

    shelf.remove(cellar, shelf.find(cellar, options.job, options.name))
    return done(f"Removed {options.name}.")


COMMANDS = {
    "recipe import": import_recipes,
    "recipe export": export_recipe,
    "recipe remove": remove_recipe,
    "recipe list": list_recipes,
    "equipment import": import_equipment,
    "equipment set": set_equipment,
    "equipment remove": remove_equipment,
    "equipment list": list_equipment,
    "file add": add_file,
    "file get": get_file,
    "file remove": remove_file,
    "file list": list_files,
}
