"""Sheets as cellars keep them."""

import numpy as np
import pandas as pd
import pytest

from demijohn import ferment
from demijohn.errors import InputError


def tanks_in(path):
    return {log.name: (log.hours.tolist(), log.sg.round(3).tolist()) for log in ferment.read_logs(path)}


@pytest.mark.parametrize(
    "text",
    [
        "Tank No,Day,SG\nA,0,1.060\nB,0,1.050\nA,2,1.030\nB,2,1.040\n",
        "Beer,Date,SG\nA,2026-03-01,1.060\nB,2026-03-01,1.050\nA,2026-03-03,1.030\nB,2026-03-03,1.040\n",
        "Beer,Date,SG\nA,2026-03-01,1.060\nA,2026-03-03,1.030\nB,2026-04-01,1.050\nB,2026-04-03,1.040\n",
        "Timepoint,SG,Color,Beer\n46024,1.060,A,Ale\n46024,1.050,B,Ale\n46026,1.030,A,Ale\n46026,1.040,B,Ale\n",
        "Tank,Day 1,Day 3\nA,1.060,1.030\nB,1.050,1.040\n",
        "Tank,Variety,14-Sep,16-Sep\nA,Merlot,1060,1030\nB,Syrah,1050,1040\n",
    ],
    ids=["tank no", "beer", "one beer after another", "two Tilts", "whiteboard", "whiteboard with dates"],
)
def test_two_tanks_in_one_sheet(write, text):
    assert tanks_in(write(text)) == {"A": ([0, 48], [1.06, 1.03]), "B": ([0, 48], [1.05, 1.04])}


def test_a_beer_that_gets_its_name_on_the_way_is_one_tank(write):
    text = "hours,SG,Beer\n0,1.060,Untitled\n1,1.060,Untitled\n2,1.059,Ale\n3,1.059,Ale\n"
    assert len(ferment.read_logs(write(text))) == 1


def test_replicates_under_one_name(write):
    logs = ferment.read_logs(write("tank,day,sg\n" + "A,0,1.05\nA,1,1.04\nA,2,1.03\n" * 2))
    assert [log.name for log in logs] == ["A #1", "A #2"]
    assert "read as 2 batches" in logs[0].notes[0]


@pytest.mark.parametrize(
    "text",
    [
        '[{"time": 1767333600000, "sg": 1.05, "pressure": null, "id": "GREEN", "type": "iSpindel"},'
        '{"time": 1767420000000, "timepoint": 46025.25, "sg": 1.04, "id": "manual", "type": "manual"}]',
        '{"name": "Pill", "telemetry": [{"createdOn": "2026-01-02T06:00:00.7034888Z", "gravity": 1050.0},'
        '{"createdOn": "2026-01-03T06:00:00.7034888Z", "gravity": 1040.0}]}',
        "created_at,gravity,gravity_unit\n2026-01-02T06:00,1.050,G\n2026-01-03T06:00,10,P\n",
        "Day,Gravity\nDay 1,12.4 P\nDay 2,1.040\n",
        'Date,SG\n"12/30/2024, 3:42 PM",1.050\n"12/31/2024, 3:42 PM",1.040\n',
        "Date,Time,SG\n2026-03-01,8am,1.050\n2026-03-02,8 AM,1.040\n",
    ],
    ids=["Brewfather with a reading by hand", "RAPT", "a unit beside", "a unit in the cell", "a comma", "8am"],
)
def test_one_day_from_1050_to_1040(write, text):
    assert list(tanks_in(write(text)).values()) == [([0, 24], [1.05, 1.04])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Day,SG\n0,1.050\n4,1.O12\n", r"row 3.*'1.O12' is not a gravity"),
        ("Day,SG\n0,1.050\n1,1.04\n1e308,1.012\n", "row 4.*too large for a time"),
        ("time,SG\n1767333600,1.050\n176734360,1.04\n1767433600,1.012\n", "row 3.*no date"),
        ("Time,SG\n0,1.050\n1,1.040\n2,1.025\n3,1.015\n", "Head it 'days' or 'hours'"),
    ],
)
def test_what_would_be_misread_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        ferment.read_logs(write(text))


def test_alcohol_as_a_share():
    day = np.tile(np.arange(8), 2)
    sheet = pd.DataFrame({"tank": np.repeat(["A", "B"], 8), "day": day, "sg": 1.09 - day / 80, "alcohol": day / 60})
    found = ferment.predict(ferment.fit(sheet, validate=False), sheet)
    assert found.abv[-1] == pytest.approx(100 * 7 / 60, abs=0.5)
