import csv

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demijohn import InputError
from demijohn.tables import read_table, write_table

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "{=1+1}", "a;=1+1"]


def test_text_stays_text_in_csv(tmp_path):
    write_table(tmp_path / "out.csv", ["=name", "value"], [(text, -1.5) for text in FORMULAS])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        names, values = zip(*csv.reader(file), strict=True)
    assert names == ("'=name", "'=1+1", "'+SUM(A1)", "'-2+3", "'@cmd", "{=1+1}", "a;'=1+1")
    assert set(values[1:]) == {"-1.5"}


def test_text_stays_text_in_xlsx(tmp_path):
    write_table(tmp_path / "out.xlsx", ["name", "value"], [(text, float("nan")) for text in [*FORMULAS, "http://a.b"]])
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active)[1:]
    assert [name.value for name, _ in rows] == [*FORMULAS, "http://a.b"]
    assert {(name.data_type, name.hyperlink, value.value) for name, value in rows} == {("s", None, None)}


def test_escaped_text_reads_back_as_it_was(tmp_path):
    write_table(tmp_path / "out.csv", ["name", "value"], [("=1+1", 1), ("-5 trial", 2), ("'t Hofbrouwerijke", 3)])
    assert read_table(tmp_path / "out.csv").texts(0) == ["=1+1", "-5 trial", "'t Hofbrouwerijke"]


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"must end in \.csv"):
        write_table(tmp_path / "out.pdf", ["name"], [])


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=8), st.sampled_from(["csv", "tsv", "xlsx"]))
def test_numbers_survive_a_round_trip(tmp_path_factory, values, extension):
    path = tmp_path_factory.mktemp("trip") / f"out.{extension}"
    write_table(path, ["sample", "value"], [(f"s, {number}", value) for number, value in enumerate(values)])
    assert read_table(path).numbers(1) == pytest.approx(values, rel=1e-14)
