import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from demijohn.cli import main
from demijohn.commands.demo import write_examples

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DEMIJOHN_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data sets, which can't be redistributed. Tests that need it skip without it."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the public data sets are not beside the project")
    return SHARED_DATA


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """A folder of the built-in example files. Don't write to it."""
    folder = tmp_path_factory.mktemp("examples")
    write_examples(folder)
    return folder


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a scratch file, and return its path."""

    def write_file(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@dataclass
class Outcome:
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run the command line in this process, and require an exit status."""

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        outcome = Outcome(*capsys.readouterr())
        assert stop.value.code == status, outcome.err
        return outcome

    return run
