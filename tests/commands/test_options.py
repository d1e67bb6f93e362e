import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import pytest

from demijohn import InputError
from demijohn.commands import GROUPS, commands_of, execute, parse_options
from demijohn.commands.declaration import Option, command
from demijohn.commands.shared import TableOptions
from demijohn.limits import Limit
from demijohn.report import Report


@dataclass(frozen=True, kw_only=True)
class Example(TableOptions):
    data: Annotated[Path, Option("A table.", reads="table", positional=True)]
    out: Annotated[Path | None, Option("A model.", writes="model")] = None
    volume: Annotated[float, Option("The volume.", unit="L", limit=Limit(1, 100))] = 20
    kind: Annotated[Literal["beer", "wine"], Option("The drink.")] = "beer"


@command(Example)
def example(options):
    """Do nothing."""
    return Report("Nothing")


@pytest.mark.parametrize(("typed", "liters"), [("", 20), ("12.5", 12.5), ("12,5 l", 12.5), ("5gal", 18.92705892)])
def test_a_number_is_read_as_people_type_it(typed, liters):
    assert parse_options(example, {"data": "a.csv", "volume": typed}).volume == pytest.approx(liters)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("data", "", "DATA is missing"),
        ("volume", "nan", "--volume: 'nan' is not a number"),
        ("volume", "5 kg", "not a number in L"),
        ("volume", "1,000", "two ways"),
        ("volume", "1e999", "between 1 and 100 L"),
        ("seed", "1.5", "not a whole number"),
        ("kind", "vine", "Did you mean 'wine'"),
        ("column", "amount", "ROLE=HEADER"),
    ],
)
def test_a_bad_option_carries_its_field(field, typed, cause):
    with pytest.raises(InputError, match=cause) as error:
        parse_options(example, {"data": "a.csv", field: typed})
    assert error.value.field == field


@pytest.mark.parametrize("field", ["out", "report"])
def test_no_output_replaces_an_input_or_other_data(write, field):
    data, other = write("a,b\n1,2\n"), write("c,d\n3,4\n", "other.csv")
    with pytest.raises(InputError, match="is also DATA"):
        execute(example, Example(data=data, **{field: data.parent / "." / data.name}))
    with pytest.raises(InputError, match="would replace the data"):
        execute(example, Example(data=data, **{field: other}))


def test_bad_input_is_one_message_and_status_2(cli, tmp_path):
    outcome = cli("spectra", "fit", tmp_path / "absent.csv", "--out", tmp_path / "model", "--json", status=2)
    assert outcome.out == ""
    assert outcome.err.count("\n") == 1
    assert "absent.csv" in outcome.err


@pytest.mark.parametrize("group", GROUPS)
def test_every_command_has_help_for_itself_and_each_option(cli, group):
    for name, declared in commands_of(group).items():
        shown = "".join(cli(group, *name.split(), "--help").out.split())
        for words in (declared.help, *(field.option.help for field in declared.fields)):
            assert words
            assert "".join(words.split()) in shown


def test_declaring_commands_imports_nothing_heavy():
    code = (
        "import sys; from demijohn import cli, commands as c; [c.commands_of(group) for group in c.GROUPS];"
        "print(*{'numpy', 'pandas', 'scipy', 'rich', 'fastapi'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
