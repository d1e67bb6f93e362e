import json

import lxml.html
import numpy as np
import pytest

from demijohn.report import (
    Axis,
    Band,
    Bars,
    Column,
    Figure,
    Figures,
    HeatMap,
    Intervals,
    Lines,
    Note,
    Plot,
    Points,
    Report,
    Rows,
    Rule,
    Section,
)

MARKUP = "</script><img src=x onerror=\"alert('1')\">"


@pytest.fixture(scope="module")
def page():
    axis, name = Axis(MARKUP), [MARKUP]
    layers = [
        Rule(),
        Rule(x=1),
        Points([1, 2], [1, np.nan], MARKUP, name * 2),
        Lines([1, 2], np.eye(2)),
        Band([1], [0], [2]),
    ]
    blocks = [
        Note(MARKUP),
        Figures([Figure(MARKUP, MARKUP, MARKUP, MARKUP)]),
        Rows(name, [name], MARKUP),
        Plot(MARKUP, axis, axis, layers, MARKUP),
        Bars(MARKUP, axis, name * 2, [1, 2], name * 2, [2, 3]),
        Intervals(MARKUP, axis, name, [1], [0], [2], name, [1.5]),
        HeatMap(MARKUP, name, name, np.ones((1, 1)), MARKUP, MARKUP, MARKUP),
    ]
    return lxml.html.fromstring(Report(MARKUP, MARKUP, [Section(MARKUP, blocks)]).to_html())


def test_text_stays_text_in_a_page_and_its_charts(page):
    assert not page.xpath("//script | //img | //*[@onerror]")
    assert page.xpath("string(//td)") == MARKUP
    assert all("</script>" in chart.text_content() for chart in page.xpath("//figure//svg"))


def test_a_page_has_its_charts_and_loads_nothing(page):
    assert len(page.xpath("//figure//svg")) == 4
    assert not page.xpath("//*[@src or @href]")


def test_text_stays_text_in_the_terminal(capsys):
    Report("Title", blocks=[Rows(["Name"], [["[bold]red[/] \x1b[2J"]])]).show()
    printed = capsys.readouterr().out
    assert "[bold]red[/]" in printed
    assert "\x1b" not in printed


def test_json_has_plain_unrounded_numbers_and_the_warnings():
    data = {"values": np.array([1 / 3, np.nan]), "count": np.int64(2), "rows": [{"low": -np.inf, "odd": np.True_}]}
    report = Report("Title", blocks=[Section("Part", [Note("Careful.", "warning"), Note("Fine.")])], data=data)
    assert json.loads(report.to_json()) == {
        "values": [1 / 3, None],
        "count": 2,
        "rows": [{"low": None, "odd": True}],
        "warnings": ["Careful."],
    }


def test_a_column_shares_its_decimals_and_a_long_table_says_what_it_left_off():
    shown = Rows(["Plain", Column("Fixed", 1)], [(12.345, -0.01), (0.5, None), (1.0, 1.0)]).shown(2)
    assert shown.rows == [["12.3", "0.0"], ["0.5", ""]]
    assert shown.rest == "… and 1 more row."


def test_a_notebook_gets_the_tables_and_charts_with_a_style_of_their_own():
    report = Report(MARKUP, blocks=[Rows(["Name"], [["Pils"]]), Bars("Bars", Axis("kg"), ["Pils"], [2])])
    shown = lxml.html.fromstring(report._repr_html_())
    assert shown.xpath("//div[@class='demijohn']//td/text()") == ["Pils"]
    assert len(shown.xpath("//figure//svg")) == 1
    assert shown.xpath("string(//style)").startswith(".demijohn {")
    assert not shown.xpath("//img")
