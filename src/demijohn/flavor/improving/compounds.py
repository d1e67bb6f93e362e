"""What a column's header suggests about it. The lists are model-labelled: they feed the draft and refuse slips."""

import re

from demijohn.tables.headers import name_key, parse_header

# Commonly sold food-grade, by a level in g/L that is far above any in beer, wine or cider.
_FLAVORINGS = {
    500: "glucose, fructose, sucrose, maltose, lactose",
    50: "glycerol, lactic acid, acetic acid, citric acid, malic acid, tartaric acid",
    2: "ethyl acetate",
    0.5: "iso-alpha acids, phenethyl alcohol, 2-phenylethanol",
    0.05: "isoamyl acetate, isopentyl acetate, ethyl hexanoate, ethyl octanoate, ethyl decanoate, phenethyl acetate, "
    "vanillin",
    0.01: "ethyl butyrate, ethyl phenylacetate, linalool, geraniol, citronellol",
}
_CEILINGS = {name_key(name): most for most, names in _FLAVORINGS.items() for name in names.split(",")}
_HARMFUL = re.compile(
    r"\b(styrene?|styrol|estireno|meth?anol|methyl ?alcohol|methane ?thiol|methyl ?mercaptan|mesh|benzene|toluene"
    r"|formaldehyde?|ethyl ?carbamate|acrylamide?|acrolein|ndma|\w*nitrosamines?|histamine?|tyramine?|\w*cyanide"
    r"|(di)?ethylene ?glycol|cs2|carbon ?disul(f|ph)ide|h2s|hydrogen ?sul(f|ph)ide|lead|pb|arsenic|cadmium|mercury"
    r"|\w*toxina?s?|patulin|deoxynivalenol)\b"
)
_ETHANOL = re.compile(
    r"(eth?anol|alcohol|alkohol|alcool|abv|abw|etoh|alc)(content|gehalt|icstrength)?"
    r"(%?(v{1,2}|w{1,2}|wv|mas|mm|(by)?vol(ume)?|byweight|abv|abw)?%?)"
)
_BY_WEIGHT = re.compile(r"\b(w ?[wv]|m ?[mv]|abw|mass?|weight|wt|gew)\b")
_PROPERTY = re.compile(r"ph$|colou?r|ebc|srm|co2|carbon ?dioxide|k?cal(ori|perc|$)|density|gravity|turbidity|haze|foam")
_LOGARITHM = re.compile(r"(?<![a-z0-9])(log10|log2|ln|log)(?![a-z0-9])[ _.]*", re.IGNORECASE)
_LIKE_A_UNIT = re.compile(r"/|%|[-−]1|\b(area|[mµμun]?mol|[mµμn]m|a\.?u|oav|relative|counts|ppt|eq)\b", re.IGNORECASE)
_BARE_UNIT = re.compile(r"\b[mµμunp]?(g|mol)/.+|\barea$", re.IGNORECASE)


def _spaced(header: str) -> str:
    """R writes `lactic acid (mg/L)` as `lactic.acid.mg.L.`. A liter of a drink weighs about a kilogram."""
    header = _LOGARITHM.sub("", header).strip(" _").replace("g/kg", "g/L")
    return header if " " in header else header.replace(".", " ").strip()


def _bare_name(header: str) -> str:
    return name_key(parse_header(_spaced(header)).name)


def _words(header: str) -> str:
    return re.sub(r"[\W_]+", " ", header.casefold())


def stated_scale(header: str) -> str:
    """A bare `log` is taken as `log10`."""
    found = _LOGARITHM.search(header)
    return "" if not found else "log10" if found[1].lower() == "log" else found[1].lower()


def stated_unit(header: str) -> str:
    """The unit in a header, known to us or not. A remark such as `(GC)` is none."""
    parsed = parse_header(_spaced(header))
    if parsed.unit and parsed.unit.dimension in ("concentration", "alcohol"):
        return parsed.unit.symbol
    if is_ethanol(header) and (by_weight := _BY_WEIGHT.search(_words(header))):
        return "% w/v" if by_weight[0].endswith("v") else "% w/w"
    if is_ethanol(header) and ("%" in parsed.note or not _LIKE_A_UNIT.search(parsed.note.replace("v/v", ""))):
        return "% ABV"
    first = parse_header(f"amount ({parsed.note.partition(' ')[0]})").unit  # as in `g/L as tartaric acid`
    if first and first.dimension == "concentration":
        return first.symbol
    bare = _BARE_UNIT.search(header.replace("_", " "))
    return parsed.note if _LIKE_A_UNIT.search(parsed.note) else bare[0] if bare else ""


def is_ethanol(header: str) -> bool:
    return _ETHANOL.fullmatch(_bare_name(header)) is not None


def ceiling(header: str) -> float | None:
    """For a compound that is commonly sold food-grade, the g/L above which its unit or scale must be wrong."""
    return _CEILINGS.get(_bare_name(header))


def is_sold_food_grade(header: str) -> bool:
    return is_ethanol(header) or ceiling(header) is not None


def is_harmful(header: str) -> bool:
    return _HARMFUL.search(_words(header)) is not None


def is_sum(header: str) -> bool:
    return re.search(r"\b(sum|summe|suma)\b", _words(header)) is not None


def is_property(header: str) -> bool:
    """A property of the whole beer, such as its color, which does not scale with its strength."""
    return _PROPERTY.match(_bare_name(header)) is not None
