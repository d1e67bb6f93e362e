"""The manual's examples run, its links lead somewhere, and its reference is that of today's code."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
PAGES = {page.name: page.read_text("utf-8") for page in sorted((PROJECT / "docs").glob("*.md"))}
EXAMPLE = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if EXAMPLE.search(text)])
def test_a_guides_examples_run(name, cli, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(examples, tmp_path / "examples"))
    names = {}
    for language, code in EXAMPLE.findall(PAGES[name]):
        if language == "python":
            exec(code, names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            if line.startswith("demijohn "):
                assert cli(*shlex.split(line, comments=True)[1:], status=int("# exits with 1" in line)).out


def test_the_reference_is_current():
    for name, write in runpy.run_path(str(PROJECT / "docs" / "write_reference.py"))["PAGES"].items():
        assert PAGES[name] == write(), "run python docs/write_reference.py"


def test_links_lead_somewhere():
    for page in [PROJECT / "README.md", *(PROJECT / "docs" / name for name in PAGES)]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
