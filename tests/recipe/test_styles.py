import csv

import pytest

from demijohn.errors import InputError
from demijohn.recipe import Range, all_styles, find_style, fitting_styles


@pytest.mark.parametrize(
    ("text", "code"),
    [("21c", "21C"), ("NEIPA", "21C"), ("kolsch", "5B"), ("15B Irish Stout", "15B"), ("pilsner", "5D")],
)
def test_a_style_is_found_by_code_or_name(text, code):
    assert find_style(text).code == code


def test_a_misspelled_style_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'Schwarzbier'"):
        find_style("Schwartzbeer")


def test_only_styles_that_hold_all_five_figures_fit():
    assert [style.code for style in fitting_styles(1.040, 1.009, 4.1, 35, 35)] == ["15B"]
    assert fitting_styles(1.040, 1.009, 4.1, 90, 35) == []


def test_the_vital_statistics_are_the_published_ones(real_data):
    ours = {style.code: style for style in all_styles()}
    for row in csv.DictReader((real_data / "recipe/reference/styles.csv").read_text(encoding="utf-8").splitlines()):
        for name in ("og", "fg", "abv", "ibu", "srm"):
            ends = [float(row[f"{name}_{end}"]) for end in ("min", "max")]
            assert getattr(ours[row["id"]], name) == Range(*(end / 1000 if end > 900 else end for end in ends))
