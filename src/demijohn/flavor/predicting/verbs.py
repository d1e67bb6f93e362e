"""Fit a flavor model, use it, and open it again."""

from collections.abc import Sequence

from demijohn import models
from demijohn.files import PathLike
from demijohn.flavor.predicting.job import JOB
from demijohn.flavor.predicting.reading import read_dataset
from demijohn.flavor.predicting.verdicts import verdict_words
from demijohn.tables import Cell, Source, as_table


class Predictions(models.Predictions):
    def records(self) -> list[dict[str, Cell]]:
        """Each with its attribute's verdict, which so reaches every table that is saved."""
        words = verdict_words(self.model)
        return [record | {"verdict": words[str(record["target"])]} for record in super().records()]


def fit(
    chemistry: Source,
    sensory: Source,
    targets: str | Sequence[str] = (),
    *,
    id: str | None = None,
    style: str | None = None,
    method: str = "auto",
    budget: int | None = None,
    per_attribute: bool = False,
    as_given: bool = False,
    validate: bool = True,
    folds: int | None = None,
    repeats: int = 1,
    seed: int = 0,
) -> models.Fit:
    """Learn the sensory attributes, all by default, from the chemistry of the same samples.

    For the paper's methods, `budget` is the fits that tuning may take, `per_attribute` fits and tunes each
    attribute by itself, and `as_given` takes no logarithms and holds back no wild readings.
    """
    chosen = JOB.method(method).using(budget=budget, per_attribute=per_attribute or None, as_given=as_given or None)
    plan = models.Plan(folds, repeats) if validate else None
    data = read_dataset(as_table(chemistry), as_table(sensory), models.as_names(targets), id, style)
    return models.fit(JOB, data, chosen, plan, seed)


def predict(model: models.ModelSource, chemistry: Source, *, level: float = 0.9) -> Predictions:
    """What a panel would score for new samples. `model` is a fit, a model or a model's file."""
    return Predictions(**vars(models.predict(JOB, model, chemistry, level)))


def load(path: PathLike) -> models.Model:
    """Open a saved flavor model."""
    return models.load(path, JOB.name)
