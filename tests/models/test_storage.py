import io
import json
import pickle
import zipfile

import numpy as np
import pytest

from demijohn import InputError, models


@pytest.fixture
def saved(line_fit, tmp_path):
    line_fit.save(tmp_path / "model")
    return tmp_path / "model"


def edited(path, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(file, "w") as copy:
        assert old in source.read("model.json")
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def test_a_saved_model_predicts_the_same_and_knows_its_origin(line_fit, saved):
    model = models.load(saved, "test")
    assert np.array_equal(model.form.predict(line_fit.data.x), line_fit.model.form.predict(line_fit.data.x))
    assert model.validation.scores == line_fit.scores
    assert model.origin == line_fit.model.origin
    assert (model.origin.sources, len(model.origin.ids)) == (("made.csv",), 1000)


def test_the_file_is_versioned_json_and_arrays(saved):
    with zipfile.ZipFile(saved) as archive:
        assert json.loads(archive.read("model.json"))["format"] == 1
        assert {name.split("/")[0] for name in archive.namelist()} == {"model.json", "arrays"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: pickle.dumps({}), "not a Demijohn model"),
        (lambda path: path.read_bytes()[:500], "damaged"),
        (lambda path: edited(path, b'"<f8"', b'"|O"'), "damaged"),
        (lambda path: edited(path, b'"shape": [2, 1]', b'"shape": [1, 2]'), "damaged"),
        (lambda path: edited(path, b'"shape": [2, 1]', b'"shape": [99999999999, 1]'), "damaged"),
        (lambda path: edited(path, b'"format": 1', b'"format": 2'), "needs Demijohn"),
        (lambda path: edited(path, b'"linear"', b'"os.system"'), "needs Demijohn"),
        (lambda path: edited(path, b'"job": "test"', b'"job": "flavor"'), "a flavor model, not a test model"),
    ],
)
def test_a_file_that_is_no_sound_model_is_refused(saved, write, spoil, cause):
    with pytest.raises(InputError, match=f"spoiled: .*{cause}"):
        models.load(write(spoil(saved), "spoiled"), "test")
