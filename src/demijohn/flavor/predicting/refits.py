"""A model's method run again on part of its samples, which the model file holds."""

from dataclasses import replace

from demijohn.flavor.predicting.job import JOB
from demijohn.flavor.predicting.paper import LEARNERS
from demijohn.flavor.predicting.reading import reference_of, same_chemistry
from demijohn.limits import flavor as limits
from demijohn.models import Dataset, Method, Model


def fitted_samples(model: Model) -> Dataset:
    reference, origin = reference_of(model), model.origin
    return Dataset(
        ids=origin.ids,
        x=reference.x,
        y=reference.y,
        inputs=origin.inputs,
        targets=model.targets,
        reader=reference,
        groups=same_chemistry(reference.chemistry),
        strata=reference.style_of(reference.x) if reference.styles else None,
        sources=origin.sources,
    )


def method_of(model: Model) -> Method:
    settings = {name: int(text) if text.isdigit() else text == "True" for name, text in model.origin.settings}
    return JOB.method(model.origin.method).using(**settings)


def for_one_target(model: Model, target: int) -> tuple[Method, Dataset, int]:
    """The least that must be refitted to learn this target again, and the target's place in that."""
    method, data = method_of(model), fitted_samples(model)
    if method.name not in LEARNERS or (
        LEARNERS[method.name][1].multi_output and "per_attribute" not in method.settings
    ):
        return method, data, target
    budget = int(str(method.settings.get("budget", limits.USUAL_BUDGET))) // len(model.targets)
    return replace(method, settings={**method.settings, "budget": max(1, budget)}), data.only(target), 0
