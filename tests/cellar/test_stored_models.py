"""A model file of any format must open in every later release. `stored/make_models.py` writes a new format's."""

from importlib import import_module
from pathlib import Path

import pytest

from demijohn.models.storage import FORMAT

STORED = sorted(Path(__file__).with_name("stored").glob("models_*/*.model"))


def test_each_format_has_a_stored_model_of_each_job():
    wanted = {(f"models_{number + 1}", job) for number in range(FORMAT) for job in ("spectra", "ferment", "flavor")}
    assert {(path.parent.name, path.name.partition("_")[0]) for path in STORED} == wanted


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_model_predicts_what_it_did_when_it_was_saved(path):
    model = import_module(f"demijohn.{path.name.partition('_')[0]}").load(path)
    inputs, predicted = model.probe
    assert model.form.predict(inputs) == pytest.approx(predicted, rel=1e-5)
