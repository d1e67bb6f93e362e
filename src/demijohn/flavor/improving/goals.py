"""What better means: more or less of some attributes, or nearer to another beer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from demijohn.arrays import Floats
from demijohn.errors import InputError, listing
from demijohn.flavor.predicting.reading import reference_of
from demijohn.flavor.predicting.verdicts import verdicts
from demijohn.flavor.samples import place_of
from demijohn.flavor.vocabulary import is_liking
from demijohn.models import Model

_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class Goal:
    """`attributes` are the ones to watch. With a `profile` to approach, `weights` are on squared differences."""

    words: str
    attributes: tuple[int, ...]
    weights: Floats
    profile: Floats | None = None

    def score(self, predictions: Floats) -> Floats:
        """Higher is better, in standard deviations of the fitted samples."""
        if self.profile is None:
            return predictions @ self.weights
        return np.asarray(-np.sqrt((predictions - self.profile) ** 2 @ self.weights))


def deviations(model: Model) -> Floats:
    return np.asarray(np.nanstd(reference_of(model).y, axis=0) + 1e-12)


def shifting(model: Model, more: Sequence[str], less: Sequence[str]) -> Goal:
    """Without either, the goal is more liking."""
    if not (more or less):
        more = [name for name in model.targets if is_liking(name)][:1]
    if not (more or less):
        raise InputError(
            f"Give a goal with --more, --less or --like. The attributes: {listing(model.targets)}.", "more"
        )
    up, down = (
        [place_of(name, model.targets, "attribute", way) for name in names]
        for way, names in (("more", more), ("less", less))
    )
    if both := {*up} & {*down}:
        raise InputError(f"The goal can't be both more and less {model.targets[both.pop()]}.", "less")
    signs = np.zeros(len(model.targets))
    signs[up], signs[down] = 1, -1
    words = ", ".join(f"{'more' if signs[one] > 0 else 'less'} {model.targets[one]}" for one in (*up, *down))
    return Goal(words, (*up, *down), signs / deviations(model) / np.abs(signs).sum())


def approaching(model: Model, name: str, profile: Floats, now: Floats) -> Goal:
    """Only attributes that can be predicted count."""
    usable = np.array([verdict.usable for verdict in verdicts(model)])
    if not usable.any():
        raise InputError(
            "This model can predict none of its attributes, so it can't tell which beers are close.", "like"
        )
    weights = usable / deviations(model) ** 2 / usable.sum()
    farthest = np.argsort(-((profile - now) ** 2) * weights)[: min(_MOST_NAMED, usable.sum())]
    return Goal(f"closer to {name}", tuple(farthest.tolist()), weights, profile)
