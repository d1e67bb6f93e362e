"""How one recipe differs from another, in a brewer's words."""

from collections.abc import Iterable

from demijohn.recipe.designer.drafts import Designed
from demijohn.recipe.designer.hop_choice import stage_name
from demijohn.recipe.styles import Timing

_NOTICED_PERCENT = 8  # a smaller change of a malt's share is noticed only if it doubles or halves it


def joined(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def shares(designed: Designed) -> dict[str, float]:
    total = sum(one.kg for one in designed.recipe.fermentables)
    found: dict[str, float] = {}
    for one in designed.recipe.fermentables:
        found[one.fermentable.name] = found.get(one.fermentable.name, 0) + 100 * one.kg / total
    return found


def hop_names(designed: Designed, *, late: bool) -> list[str]:
    """The most used first."""
    kg: dict[str, float] = {}
    for one in designed.recipe.hops:
        if bool(stage_name(Timing(one.minutes, one.use))) == late:
            kg[one.hop.name] = kg.get(one.hop.name, 0) + one.kg
    return sorted(kg, key=lambda name: -kg[name])


def summary(designed: Designed) -> str:
    malts = joined(f"{_percent(share)} {name}" for name, share in shares(designed).items())
    hops = joined(hop_names(designed, late=True) or hop_names(designed, late=False)) or "no hops"
    return f"{malts}; {hops}; {designed.yeast_lot.ingredient.name}"


def differences(designed: Designed, other: Designed) -> list[str]:
    """What a drinker might notice. Bittering hops count only in a beer that has no others."""
    found = _malt_differences(shares(designed), shares(other))
    late, other_late = hop_names(designed, late=True), hop_names(other, late=True)
    if set(late) != set(other_late):
        found.append(f"late {joined(late)}" if late else "no late hops")
    elif not late and set(bittering := hop_names(designed, late=False)) != set(hop_names(other, late=False)):
        found.append(f"bittered with {joined(bittering)}")
    if designed.yeast_lot.ingredient.name != other.yeast_lot.ingredient.name:
        found.append(f"fermented with {designed.yeast_lot.ingredient.name}")
    return found


def _malt_differences(mine: dict[str, float], theirs: dict[str, float]) -> list[str]:
    found = []
    added, dropped = [name for name in mine if name not in theirs], [name for name in theirs if name not in mine]
    base, their_base = next(iter(mine)), next(iter(theirs))
    if base in added and their_base in dropped:
        found.append(f"{base} in place of {their_base}")
        added, dropped = added[1:], dropped[1:]
    if added:
        found.append("with " + joined(f"{_percent(mine[name])} {name}" for name in added))
    if dropped:
        found.append(f"without {joined(dropped)}")
    for name, share in mine.items():
        before = theirs.get(name, share)
        is_noticed = abs(share - before) >= _NOTICED_PERCENT or not 0.5 < share / before < 2
        if is_noticed and not (name == base and (added or dropped)):
            found.append(f"{'more' if share > before else 'less'} {name} ({_percent(share)})")
    return found


def _percent(share: float) -> str:
    return f"{share:.1f}%" if share < 2 else f"{share:.0f}%"
