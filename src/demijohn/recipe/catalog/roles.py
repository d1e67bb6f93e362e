"""What an ingredient is for: from the catalog, or else from its name and figures."""

import re

from demijohn.recipe.catalog.matching import find_malt, find_yeast, plain
from demijohn.recipe.model import FermentableKind

_PALE_GRAINS = {
    "smoked": "smok|rauch",
    "special": "acid|sauer|peat|hull|husk",
    "oats": r"\boat|hafer",
    "rye": r"\brye|roggen",
    "wheat": "wheat|weizen|spelt|dinkel",
    "adjunct": r"corn|maize|\bmais|\brice|\breis",
    "dextrin": "cara|dextrin",
}
_YEASTS = {
    "wine": "wine|champagne|cider|mead|1118",
    "sour": "sour|lacto",
    "wild": "brett|lambic",
    "weizen": "weizen|weiss|hefe(?!$)|wheat",
    "wit": r"\bwit",
    "saison": "saison|farmhouse",
    "abbey": "abbey|belgi|trappist|tripel",
    "kolsch": "kolsch|koelsch|altbier",
    "lager": "lager|pils|bock",
    "hazy": "haz[ey]|juic|vermont|new england",
    "kveik": "kveik",
    "english": "english|british|london|irish|scottish",
    "american": "american|california|west coast|chico",
}
_UNFERMENTABLE = re.compile("la[ck]tos|milk sugar|milchzucker|malto ?dextrin")
_SUGAR = re.compile(
    "sugar|zucker|socker|sucr[eo]|dextrose|glucose|syrup|candi|molasses|fruit|juice|puree|hon(ey|ig|ung)(?! ?mal)"
)
_EXTRACT = re.compile(r"extra[ck]t|\b[dl]me\b|spray ?malt")
_OTHERS = re.compile(
    r"irish moss|whirlfloc|protafloc|gelatin|isinglass|biofine|clarity ferm|finings?\b|campden|metabisul|nutrient"
    r"|servomyces|gypsum|calcium|magnesium|sodium|epsom|chalk|baking soda|\bsalts?\b|(lactic|phosphoric|ascorbic) acid"
    r"|star ?san|\bpbw\b|saniti[sz]er|cleaner|\bcaps\b|coriander|orange peel|vanilla|cinnamon|\bnibs\b|oak (chip|cube)"
)


def kind_by_name(name: str) -> FermentableKind:
    words = plain(name)
    return (
        "extract" if _EXTRACT.search(words) else "sugar" if _SUGAR.search(words) or is_unfermentable(name) else "grain"
    )


def is_unfermentable(name: str) -> bool:
    return bool(_UNFERMENTABLE.search(plain(name)))


def is_other(name: str) -> bool:
    """Whether it is a fining, a salt, a spice or the like, which share a shelf with the ingredients."""
    return bool(_OTHERS.search(plain(name))) and find_malt(name) is None


def malt_role(name: str, kind: FermentableKind, lovibond: float, lintner: float | None) -> str:
    entry = find_malt(name)
    role = entry.role if entry and entry.ingredient.kind == kind else _guessed(plain(name), kind, lovibond, lintner)
    if role != "crystal":
        return role
    return "light_crystal" if lovibond < 30 else "crystal" if lovibond <= 90 else "dark_crystal"


def _guessed(name: str, kind: FermentableKind, lovibond: float, lintner: float | None) -> str:
    if kind == "sugar":
        return "lactose" if is_unfermentable(name) else "sugar" if lovibond < 15 else "dark_sugar"
    if kind == "extract":
        return "wheat_extract" if re.search("wheat|weizen", name) else "extract" if lovibond < 7 else "dark_extract"
    if lovibond >= 180:
        return "roast" if re.search("barley|gerste", name) else "chocolate" if lovibond < 480 else "black"
    if lovibond > 5 and re.search("cara|crystal|karamell", name):
        return "crystal"
    if lovibond > 15:
        return "toasted" if lovibond < 40 else "crystal"
    named = next((role for role, words in _PALE_GRAINS.items() if re.search(words, name)), None)
    unmalted = lintner == 0 or re.search("flake|flocken|torr[ei]fied|unmalted|raw", name)
    if named:
        return "raw_wheat" if named == "wheat" and unmalted else named
    if unmalted:
        return "flaked_barley" if lovibond < 5 else "crystal"
    return "pilsner" if lovibond <= 2 else "pale" if lovibond <= 3.5 else "vienna" if lovibond <= 5 else "munich"


def yeast_group(name: str) -> str:
    """A yeast of which nothing is known counts as a neutral ale yeast."""
    if entry := find_yeast(name):
        return entry.group
    return next((group for group, words in _YEASTS.items() if re.search(words, plain(name))), "neutral")
