"""Sensory terms and the words that tasters use for them. The grouping is model-labelled."""

import re
from collections.abc import Mapping, Sequence

from demijohn.errors import InputError, listing
from demijohn.flavor.samples import place_of
from demijohn.tables.headers import name_key

_WORDS = {
    "bitter": "bitterness bitternes bittering",
    "sweet": "sweetness sugary sugar syrupy cloying",
    "sour": "sourness tart tartness acid acidic acidity",
    "salty": "salt saline",
    "astringent": "astringency tannic tannin tannins puckering",
    "alcohol": "alcoholic boozy booze warming ethanol",
    "body": "bodied mouthfeel",
    "watery": "thin",
    "creamy": "silky velvety",
    "dry": "dryness",
    "carbonation": "carbonated fizzy co2 sparkling effervescent",
    "aftertaste": "lingering lingers",
    "malt": "malts malty maltiness",
    "grain": "grains grainy cereal husky",
    "bread": "bready biscuit biscuity dough doughy cracker",
    "caramel": "caramelly caramelized toffee cara",
    "toast": "toasted toasty",
    "roast": "roasted roasty burnt burn",
    "coffee": "espresso mocha",
    "chocolate": "chocolatey cocoa",
    "smoke": "smoky smokey smoked peat peaty",
    "nutty": "nut nuts hazelnut almond",
    "honey": "honeyed",
    "licorice": "liquorice anise",
    "vanilla": "",
    "hops": "hop hoppy hoppiness hopped",
    "citrus": "citrusy citric grapefruit lemon lemony lime",
    "orange": "oranges tangerine",
    "tropical": "mango pineapple papaya passionfruit lychee guava",
    "pine": "piney resin resinous resiny",
    "grass": "grassy hay straw",
    "herbal": "herb herbs",
    "floral": "flower flowers flowery perfume perfumy rose",
    "wood": "woody oak oaky barrel",
    "earthy": "earth",
    "fruit": "fruits fruity fruitiness",
    "esters": "ester estery",
    "banana": "bananas bubblegum",
    "apple": "apples acetaldehyde cidery",
    "pear": "pears",
    "peach": "peaches apricot apricots",
    "berry": "berries cherry cherries raspberry raspberries strawberry blackberry",
    "raisin": "raisins fig figs prune prunes plum plums dates",
    "solvent": "acetone fusel nail",
    "spice": "spices spicy pepper peppery",
    "clove": "cloves phenolic phenols",
    "coriander": "",
    "yeast": "yeasty",
    "barnyard": "funk funky brett horse horsey blanket leather",
    "lactic": "yogurt yoghurt",
    "acetic": "vinegar vinegary",
    "diacetyl": "butter buttery butterscotch",
    "dms": "corn cabbage vegetal",
    "sulfur": "sulphur sulfury egg",
    "skunk": "skunky lightstruck",
    "metallic": "metal iron",
    "medicinal": "plastic",
    "stale": "cardboard papery oxidized oxidised",
    "cheesy": "cheese sweaty",
}

TERMS = tuple(_WORDS)
TERM_OF_WORD = {word: term for term, words in _WORDS.items() for word in (term, *words.split())}

_SENSE_OF_WORD = dict.fromkeys(("a", "aroma", "smell", "odor", "odour", "nose"), "aroma") | dict.fromkeys(
    ("f", "taste", "flavor", "flavour"), "taste"
)
_FILLERS = {"all", "overall", "total", "intensity"}
_LIKING = re.compile(r"(review)?(overall|liking|quality|appreciation|preference|hedonic|rating|score){1,2}")


def is_liking(header: str) -> bool:
    """Whether a column says how much a sample pleased, rather than how it tasted."""
    return _LIKING.fullmatch(name_key(header)) is not None


def _meaning(header: str) -> tuple[str, str] | None:
    """The sense and the term of a header such as `A_hops_citrus`, whose last word is the most exact."""
    if is_liking(header):
        return "overall", "liking"
    words = [word for word in re.findall(r"[^\W_]+", header.casefold()) if word not in _FILLERS]
    sense = next((_SENSE_OF_WORD[word] for word in words if word in _SENSE_OF_WORD), "")
    words = [word for word in words if word not in _SENSE_OF_WORD]
    term = TERM_OF_WORD.get(words[-1]) if words and words[0] != "palate" else None
    return (sense or "taste", term) if term else None


def paired_attributes(first: Sequence[str], second: Sequence[str], given: Mapping[str, str]) -> list[tuple[int, int]]:
    """Places of names in `first` with those in `second` that are spelled alike, mean the same, or are `given`."""
    by_name = {name_key(name): place for place, name in enumerate(second)}
    by_meaning = {meaning: place for place, name in reversed(list(enumerate(second))) if (meaning := _meaning(name))}
    found = [by_name.get(name_key(name), by_meaning.get(_meaning(name) or ("", ""))) for name in first]
    for one, other in given.items():
        found[place_of(one, first, "attribute", "pair")] = place_of(other, second, "column", "pair")
    pairs = [(place, other) for place, other in enumerate(found) if other is not None]
    if not pairs:
        raise InputError(
            f"No attribute ({listing(first, 4)}) is named like a column of the other table ({listing(second, 4)}). "
            "Match them with --pair ATTRIBUTE=HEADER.",
            "pair",
        )
    return pairs
