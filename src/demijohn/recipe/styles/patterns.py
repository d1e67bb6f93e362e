"""How a family of styles is brewed: its grist, hopping, yeast and mash. The families are in patterns.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from demijohn.recipe.model import HopUse


@dataclass(frozen=True)
class Part:
    """A part of the grist, in percent by weight. Any malt with one of the `roles` can play it, the first best.

    An `optional` part is left out of the plainest recipe. The `favorite` malt is used if it is in stock, and of the
    others those nearest to `lovibond`.
    """

    roles: tuple[str, ...]
    least: float = 0.0
    usual: float | None = None
    most: float = 100.0
    optional: bool = False
    favorite: str = ""
    lovibond: float | None = None


@dataclass(frozen=True)
class Timing:
    """When a hop goes in, as in a `HopAddition`."""

    minutes: float
    use: HopUse = "boil"
    temperature_c: float | None = None


@dataclass(frozen=True)
class Stage:
    """Hops for flavor or aroma. `name` is flavor, aroma, whirlpool or dry. Those most like the `favorite` are best."""

    name: str
    grams_per_liter: float
    favorite: str = ""
    timing: Timing | None = None  # in place of the stage's usual ones


@dataclass(frozen=True)
class Pattern:
    """The first of the `parts` is the base malt. Groups of hops and of yeasts are listed best first.

    A `hoppy` beer is not itself without its late hops. A pattern without parts, hops or yeasts allows them all.
    """

    parts: tuple[Part, ...] = ()
    stages: tuple[Stage, ...] = ()
    hops: tuple[str, ...] = ()
    yeasts: tuple[str, ...] = ()
    hoppy: bool = False
    aromas: tuple[str, ...] = ()  # of which each late hop must have one
    soft: bool = False  # best in the lower half of its range of bitterness
    mash_c: float = 66.0
    carbonation: float = 2.4
    favorite_yeast: str = ""
    favorite_bittering: str = ""


@cache
def pattern(family: str) -> Pattern:
    given = _family(family)
    base, least = next(iter(given["base"].items()))
    parts = [Part(tuple(base.split()), least, favorite=given.get("malt", ""))]
    parts += [Part(tuple(roles.split()), *shares) for roles, shares in given.get("parts", {}).items()]
    parts += [Part(tuple(roles.split()), 0, usual, most, True) for roles, (usual, most) in given["extras"].items()]
    return Pattern(
        parts=tuple(parts),
        stages=tuple(Stage(name, dose, given.get("hop", "")) for name, dose in given.get("late", {}).items()),
        hops=tuple(given["hops"].split()),
        yeasts=tuple(given["yeasts"].split()),
        hoppy=given.get("hoppy", False),
        aromas=tuple(given.get("aromas", "").split()),
        soft=given.get("soft", False),
        mash_c=given["mash_c"],
        carbonation=given["co2"],
    )


def _family(name: str) -> dict[str, Any]:
    given = _families()[name]
    return _family(given["like"]) | given if "like" in given else dict(given)


@cache
def _families() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("patterns.toml").read_text(encoding="utf-8"))
