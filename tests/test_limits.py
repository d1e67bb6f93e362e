"""Input past a stated limit is refused by a process that has little memory and little time."""

import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are set in Linux's way")

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (1_200_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (15,) * 2)
from demijohn.cli import main
main()
"""


def too_large(path):
    with path.open("wb") as file:
        file.truncate(5_000_000_000)


def too_many_cells(path):
    path.write_bytes(b"name,amount\n" + b"1,2\n" * 13_000_000)


def too_ragged(path):
    path.write_bytes(b"name,amount" + b",x" * 50_000 + b"\n" + b"1\n" * 50_000)


def a_stray_cell_in_the_far_corner(path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "name", "x"
    book.save(path)


def unpacks_too_large(path):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 1000)
        archive.infolist()[0].file_size = 2_000_000_000
    path.write_bytes(file.getvalue())


def nested_too_deep(path):
    path.write_bytes(b"<RECIPES>" + b"<RECIPE>" * 500_000)


@pytest.mark.parametrize(
    "make", [too_large, too_many_cells, too_ragged, a_stray_cell_in_the_far_corner, unpacks_too_large, nested_too_deep]
)
def test_it_is_refused_under_a_cap(make, tmp_path):
    path = tmp_path / "input"
    make(path)
    words = ["check", path] if make is nested_too_deep else ["design", path, "--abv", "5"]
    done = subprocess.run([sys.executable, "-c", CAPPED, "recipe", *words], capture_output=True, text=True, check=False)
    path.unlink()
    assert done.returncode == 2, done.stderr[-500:]
    assert "limit" in done.stderr
