"""What a column's header suggests about it. The lists are model-labelled, and only ever feed a draft."""

import re

from demijohn.tables.headers import name_key, parse_header

_FLAVORINGS = """
    glycerol, glucose, fructose, sucrose, maltose, lactic acid, acetic acid, citric acid, malic acid, tartaric acid,
    iso-alpha acids, ethyl acetate, ethyl butyrate, ethyl hexanoate, ethyl octanoate, ethyl decanoate,
    ethyl phenylacetate, isoamyl acetate, isopentyl acetate, phenethyl acetate, phenethyl alcohol, linalool,
    geraniol, citronellol, vanillin
"""
_SOLD_FOOD_GRADE = {name_key(name) for name in _FLAVORINGS.split(",")}
_HARMFUL = re.compile(
    r"styrene|methanol|methanethiol|mesh|benzene|toluene|formaldehyde|ethylcarbamate|acrylamide|ndma|histamine"
    r"|cs2|carbondisul(f|ph)ide|h2s|hydrogensul(f|ph)ide|lead|arsenic|cadmium|mercury|ochratoxina?"
)
_ETHANOL = re.compile(r"(ethanol|alcohol|alkohol|abv|etoh|alc)(content)?(%?v{1,2}|%?vol%?|%?abv|%)?")
_PROPERTY = re.compile(r"ph$|colou?r|ebc|srm|co2|carbon ?dioxide|k?cal(ori|perc|$)|density|gravity|turbidity|haze|foam")


def _spaced(header: str) -> str:
    """R writes `lactic acid (mg/L)` as `lactic.acid.mg.L.`."""
    return header if " " in header else header.replace(".", " ").strip()


def _bare_name(header: str) -> str:
    return name_key(parse_header(_spaced(header)).name)


def stated_unit(header: str) -> str:
    parsed = parse_header(_spaced(header))
    if parsed.unit and parsed.unit.symbol != "%":
        return parsed.unit.symbol
    return "% ABV" if is_ethanol(header) else parsed.note


def is_ethanol(header: str) -> bool:
    return _ETHANOL.fullmatch(_bare_name(header)) is not None


def is_sold_food_grade(header: str) -> bool:
    return is_ethanol(header) or _bare_name(header) in _SOLD_FOOD_GRADE


def is_harmful(header: str) -> bool:
    return _HARMFUL.fullmatch(_bare_name(header)) is not None


def is_property(header: str) -> bool:
    """A property of the whole beer, such as its color, which does not scale with its strength."""
    return _PROPERTY.match(_bare_name(header)) is not None
