from datetime import datetime

import numpy as np
import pytest

from demijohn.errors import InputError
from demijohn.tables.reading import table_of
from demijohn.tables.times import from_seconds, moments


def read(*cells, order=None):
    seconds = moments(table_of("log", ["date"], [[cell] for cell in cells]), 0, order)
    return [from_seconds(round(one)).isoformat(" ", "minutes") for one in seconds]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-12-31T15:42:00Z",
        "2024-12-31 15:42",
        "2024/12/31 15:42",
        "12/31/2024 15:42:00",
        "12/31/24 3:42 PM",
        "31/12/2024, 15:42",
        "31.12.2024 15:42",
        "31 Dec 2024 15:42",
        "31-Dec-24 15:42",
        "December 31, 2024 3:42 pm",
        "Tue, 31 Dec 2024 15:42:00",
        1735659720,
        1735659720_000,
        "1735659720000000000",
        45657.654167,
    ],
)
def test_each_way_of_writing_a_moment(cell):
    assert read(cell) == ["2024-12-31 15:42"]


def test_an_open_date_is_settled_by_another_or_by_the_user_and_never_guessed():
    assert read("01/02/2024", "13/02/2024")[0] == "2024-02-01 00:00"
    assert read("01/02/2024", order="month-first") == ["2024-01-02 00:00"]
    with pytest.raises(InputError, match=r"row 1.*'01/02/2024' can be read two ways.*--dates"):
        read("01/02/2024", "02/02/2024")


def test_a_change_to_summer_time_adds_no_hour():
    assert read("2026-03-29T00:30+00:00", "2026-03-29T02:30+01:00") == ["2026-03-29 01:30", "2026-03-29 02:30"]


def test_a_bad_date_is_named():
    with pytest.raises(InputError, match=r"row 2.*'2024-02-31' is not a date"):
        read("2024-02-28", "2024-02-31")


def test_readings_through_midnight_settle_the_order():
    assert read("3/1/2024 23:45", "3/2/2024 0:00")[1] == "2024-03-02 00:00"
    assert read("3/1/2024 23:45", "4/1/2024 0:00")[1] == "2024-01-04 00:00"


@pytest.mark.parametrize("cells", [("30-Dec", "2-Jan"), ("12/30", "1/2"), ("30.12.", "2.1."), ("Dec 30", "Jan 2")])
def test_dates_without_a_year_are_in_the_last_year_and_run_over_new_year(cells):
    first, second = map(datetime.fromisoformat, read(*cells))
    assert (first.month, first.day, (second - first).days) == (12, 30, 3)
    assert -2 <= (datetime.now() - second).days <= 366


def test_any_moment_survives_being_written_and_read():
    random = np.random.default_rng(0)
    dates = [from_seconds(60 * int(minute)) for minute in random.integers(16e6, 50e6, 40)]
    for form in ("%d/%m/%Y %H:%M", "%m/%d/%y %I:%M %p", "%d.%m.%Y %H:%M", "%a %b %d %Y %H:%M:%S GMT+0100 (CET)"):
        assert read(*(f"{date:{form}}" for date in dates)) == [date.isoformat(" ", "minutes") for date in dates]
