"""How far each attribute's predictions can be trusted, in a word."""

from dataclasses import dataclass
from typing import Literal

from demijohn.errors import listing
from demijohn.models import Model, Score
from demijohn.report import Note


@dataclass(frozen=True)
class Verdict:
    word: str
    advice: str
    usable: bool = True


GOOD = Verdict("good", "the chemistry tells most of it")
FAIR = Verdict("fair", "sorts samples into low, middle and high")
WEAK = Verdict("weak", "a hint only; taste before acting")
UNPREDICTABLE = Verdict("can't be predicted", "hardly better than the average", usable=False)
CONSTANT = Verdict("hardly varies", "nearly every sample scored the same", usable=False)
UNTESTED = Verdict("untested", "the model was not validated")
VERDICTS = (GOOD, FAIR, WEAK, UNPREDICTABLE, CONSTANT, UNTESTED)
TONES: dict[str, Literal["good", "fair", "weak", "muted"]] = {
    GOOD.word: "good",
    FAIR.word: "fair",
    WEAK.word: "weak",
    **{verdict.word: "muted" for verdict in (UNPREDICTABLE, CONSTANT, UNTESTED)},
}

SCALE = "Good is an R² of 0.5 or more, fair 0.3, and weak 0.1. Few samples need more than 0.1 to rule out chance."
_CHANCE = 2.7  # R² times the count of samples that chance reaches 1 time in 20: the square of z = 1.645


def verdict_of(score: Score) -> Verdict:
    if score.r2 is None:
        return CONSTANT
    r2 = round(score.r2, 2)  # as it is shown
    if r2 < max(0.1, _CHANCE / score.count):
        return UNPREDICTABLE
    return GOOD if r2 >= 0.5 else FAIR if r2 >= 0.3 else WEAK


def verdicts(model: Model) -> list[Verdict]:
    """One for each of the model's attributes."""
    if model.validation is None:
        return [UNTESTED] * len(model.targets)
    return [verdict_of(score) for score in model.validation.scores]


def verdict_words(model: Model) -> dict[str, str]:
    """Say for each attribute of a model how far its predictions can be trusted, such as `good` or `weak`."""
    return {target: verdict.word for target, verdict in zip(model.targets, verdicts(model), strict=True)}


def verdict_note(model: Model, column: int) -> Note:
    """What to put above anything that rests on one attribute's predictions."""
    verdict, name = verdicts(model)[column], model.targets[column]
    r2 = model.validation.scores[column].r2 if model.validation else None
    measured = "" if r2 is None else f" (R² {r2:z.2f} on samples that the model had not seen)"
    if not verdict.usable:
        return Note(f"{name} {verdict.word}{measured}. What follows about it may well be chance.", "warning")
    tone = verdict in (GOOD, FAIR)
    return Note(f"Predictions of {name} are {verdict.word}{measured}: {verdict.advice}.", "good" if tone else "warning")


def unusable_notes(model: Model) -> list[Note]:
    names = [name for name, verdict in zip(model.targets, verdicts(model), strict=True) if not verdict.usable]
    text = f"These can't be predicted from this chemistry, so ask the panel: {listing(names, 60)}."
    return [Note(text, "warning")] if names else []
