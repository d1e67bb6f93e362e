"""The brew day and the weeks after it, a line for each thing to do."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from demijohn.recipe import calculator
from demijohn.recipe.display import MINUTES_PER_DAY, Display, duration
from demijohn.recipe.model import DRY_PACK_GRAMS, HopAddition, HopUse, OtherUse, Recipe
from demijohn.recipe.sheet.water import water
from demijohn.recipe.sheet.yeast import ENOUGH_YEAST, pitch_of, priming_kg

_SPARGE_C = 76
_ROOM_C = 20.0
_DEXTROSE_YIELD = 0.91


class Step(NamedTuple):
    stage: str
    when: str
    what: str


class Steps:
    def __init__(self, recipe: Recipe, display: Display) -> None:
        self.recipe, self.show = recipe, display
        self.figures, self.water = calculator.calculate(recipe), water(recipe)

    def __iter__(self) -> Iterator[Step]:
        for stage in (self._mash, self._kettle, self._boil, self._pitch, self._fermentation, self._packaging):
            yield from stage()

    def _mash(self) -> Iterator[Step]:
        show, volumes = self.show, self.water
        if not (grain := self.recipe.grain_kg):
            return
        strike = f"{show.volume(volumes.mash)} of water at {show.temperature(round(2 * volumes.strike_c) / 2)}"
        room = f"the mash takes {show.volume(volumes.mash_volume)}"
        yield Step("Mash", "", f"Stir {show.weight(grain)} of grain into {strike}; {room}")
        yield from (Step("Mash", "", f"Add {what}") for what in (*self._hops_for("mash"), *self._others("mash")))
        for place, rest in enumerate(self.recipe.mash):
            what = f"{rest.name or 'Rest'}: {'raise to' if place else 'hold at'} {show.temperature(rest.temperature_c)}"
            yield Step("Mash", duration(rest.minutes), what)
        if volumes.sparge > 0:
            rinse = f"{show.volume(volumes.sparge)} of water at {show.temperature(_SPARGE_C)}"
            yield Step("Sparge", "", f"Rinse with {rinse}")
        else:
            yield Step("Drain", "", "Run off the wort, or lift the bag. There is no sparge")

    def _kettle(self) -> Iterator[Step]:
        if self.water.into_kettle > 0:
            liters = self.show.volume(self.water.into_kettle)
            yield Step("Kettle", "", f"Heat {liters} of plain water, less the room that the extract takes")
        yield from (Step("Kettle", "first wort", what) for what in self._hops_for("first wort"))
        yield from (Step("Kettle", "", f"Off the heat, dissolve {what}") for what in self._dissolved(late=False))

    def _boil(self) -> Iterator[Step]:
        recipe, show, volumes = self.recipe, self.show, self.water
        before = f"{show.volume(volumes.pre_boil)} at {show.gravity(volumes.pre_boil_gravity)}"
        yield Step("Boil", duration(recipe.boil_minutes), f"Start with {before}")
        added = [(hops[0].minutes, self._hops(hops)) for hops in self._grouped("boil")]
        for other in (one for one in recipe.others if one.use == "boil"):
            added.append((other.minutes, f"{show.amount(other.amount, other.unit)} of {other.name}"))
        added += [(0, what) for what in self._dissolved(late=True)]
        for minutes, what in sorted(added, key=lambda pair: -pair[0]):
            yield Step("Boil", f"{duration(minutes)} left" if minutes else "flameout", what)
        for hops in self._grouped("whirlpool"):
            heat = show.temperature(hops[0].temperature_c or recipe.settings.whirlpool_c)
            yield Step("Whirlpool", duration(hops[0].minutes), f"At {heat}: {self._hops(hops)}")

    def _pitch(self) -> Iterator[Step]:
        recipe, show = self.recipe, self.show
        start = next((step.temperature_c for step in recipe.fermentation if step.temperature_c), _ROOM_C)
        top_up = f", with {show.volume(self.water.top_up)} of top-up water" if self.water.top_up else ""
        wort = f"{show.volume(recipe.volume_l)} at {show.gravity(self.figures.og)}"
        yield Step("Chill", "", f"To {show.temperature(start)}, and aerate: {wort} in the fermenter{top_up}")
        for one in recipe.yeasts:
            needed = pitch_of(one.yeast, self.figures.og, recipe.volume_l, one.unit)
            size = f" of {DRY_PACK_GRAMS:g} g" if one.unit == "packs" and one.yeast.form != "liquid" else ""
            is_short = len(recipe.yeasts) == 1 and one.amount < ENOUGH_YEAST * needed.amount
            cells = f"{float(f'{needed.billion_cells:.2g}'):,.0f} billion cells"
            aim = f"grown in a starter to {cells}" if is_short else f"for about {cells}"
            yield Step("Pitch", "", f"{one.yeast.name}: {show.amount(one.amount, one.unit)}{size}, {aim}")

    def _fermentation(self) -> Iterator[Step]:
        steps, dry = self.recipe.fermentation, self._grouped("dry hop")
        for step in steps:
            heat = "" if step.temperature_c is None else f", at {self.show.temperature(step.temperature_c)}"
            hops = f": {self._hops(dry.pop())}" if step.name == "Dry hop" and len(dry) == 1 else ""
            yield Step("Ferment", duration(step.days * MINUTES_PER_DAY) if step.days else "", step.name + heat + hops)
            # Dry hops go in before the beer is chilled, or else in the last step.
            after = steps[steps.index(step) + 1 :]
            if not any((one.temperature_c or 0) > 10 for one in after):
                yield from (Step("Ferment", duration(one[0].minutes), f"Dry hop: {self._hops(one)}") for one in dry)
                dry = []
        for use in ("primary", "secondary"):
            yield from (Step("Ferment", "", f"In the {use}: {what}") for what in self._others(use))

    def _packaging(self) -> Iterator[Step]:
        recipe, show, liters = self.recipe, self.show, self.water.packaged
        yield from (Step("Package", "", f"Add {what}") for what in self._others("bottling"))
        if recipe.carbonation:
            warmest = max((step.temperature_c for step in recipe.fermentation if step.temperature_c), default=_ROOM_C)
            sugar = priming_kg(liters, recipe.carbonation, warmest)
            table, dextrose = (
                show.hop_weight(round(kg, 3 if kg < 1 else 2)) for kg in (sugar, sugar / _DEXTROSE_YIELD)
            )
            sugars = f"{table} of table sugar or {dextrose} of dextrose, for {recipe.carbonation:g} volumes of CO₂"
            yield Step("Package", "", f"Prime {show.volume(liters)} with {sugars}")

    def _grouped(self, use: HopUse) -> list[list[HopAddition]]:
        """The additions that go in together, the earliest first."""
        hops = sorted((one for one in self.recipe.hops if one.use == use), key=lambda one: -one.minutes)
        return [list(group) for _, group in groupby(hops, lambda one: (one.minutes, one.temperature_c))]

    def _hops_for(self, use: HopUse) -> list[str]:
        return [self._hops(hops) for hops in self._grouped(use)]

    def _hops(self, additions: Sequence[HopAddition]) -> str:
        def named(one: HopAddition) -> str:
            alphas = {other.hop.alpha for other in self.recipe.hops if other.hop.name == one.hop.name}
            lot = f" at {one.hop.alpha:.3g}% alpha" if len(alphas) > 1 else ""
            return f"{self.show.hop_weight(one.kg)} of {one.hop.name}{lot}"

        ibu = sum(one.kg * calculator.ibu_per_kg(one, self.recipe, self.figures.boil_gravity) for one in additions)
        return ", ".join(map(named, additions)) + (f" ({ibu:.1f} IBU)" if ibu else "")

    def _dissolved(self, *, late: bool) -> list[str]:
        malts = (one for one in self.recipe.fermentables if one.fermentable.kind != "grain" and one.late == late)
        return [f"{self.show.weight(one.kg)} of {one.fermentable.name}" for one in malts]

    def _others(self, use: OtherUse) -> list[str]:
        others = (one for one in self.recipe.others if one.use == use)
        return [f"{self.show.amount(one.amount, one.unit)} of {one.name}" for one in others]
