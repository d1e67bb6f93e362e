import numpy as np
import pandas as pd
import pytest

from demijohn import flavor
from demijohn.errors import InputError
from demijohn.flavor.improving.doses import dose_for
from demijohn.flavor.improving.room import room_for
from demijohn.flavor.improving.sheet import ColumnSheet, Entry


@pytest.fixture
def sheet(examples):
    return pd.read_csv(examples / "simulated_columns.csv").set_index("column")


def improve(model, sample="Blond 2", **options):
    return flavor.improve(model, sample=sample, refits=5, **options)


def changed(lead):
    return {change.entry.column: change for change in lead.changes}


@pytest.mark.parametrize(
    ("unit", "now", "wanted", "liters", "expected"),
    [("mg/L", 20, 45, 20, "500 mg"), ("µg/L", 10, 12.349, 1, "2.34 µg"), ("% ABV", 4, 20, 10, "2 L")],
)
def test_doses_by_hand(unit, now, wanted, liters, expected):
    assert str(dose_for(Entry("x", unit, "linear", True, True), now, wanted, liters)) == expected


@pytest.mark.parametrize("scale", ["linear", "log10"])
def test_limits_scale_with_ethanol_and_ignore_alcohol_free_beer(scale):
    entries = tuple(Entry(name, unit, scale, True, True) for name, unit in (("ethanol", "% ABV"), ("ester", "mg/L")))
    readings = entries[0].readings([[5, 10], [10, 40], [8, 24], [0.03, 3]])  # 2, 4, 3 and 100 for each %

    def limit(beer):
        room = room_for(entries[0].readings(beer), ColumnSheet(entries, readings), np.arange(4), 0, 95)
        return entries[1].real(room.high[1])

    assert limit([6, 12]) == pytest.approx(6 * 3.9)
    assert limit([12, 12]) == pytest.approx(40)  # the highest measured
    assert limit([0.03, 1]) == pytest.approx(np.percentile([10, 40, 24, 3], 95))


def test_without_a_confirmed_sheet_nothing_is_dosed(quick, tmp_path):
    flavor.draft_sheet(quick).save(tmp_path / "draft.csv")
    for draft in (None, tmp_path / "draft.csv"):
        advice = improve(quick, sheet=draft)
        assert not advice.additions.changes
        assert advice.pointers.changes
        assert all(change.dose is None for change in advice.pointers.changes)


def test_doses_are_of_confirmed_compounds_and_within_what_was_measured(quick, sheet, chemistry):
    advice = improve(quick, sheet=sheet, liters=20)
    for name, change in changed(advice.additions).items():
        assert name in sheet.index
        assert change.now < change.wanted <= change.limit <= chemistry[name].max()
    assert advice.additions.after[-1] - advice.before[-1] > advice.additions.margin[-1] > 0
    assert advice.report().data["tasting"] == {"test": "preference", "similar": False, "tasters": 33}
    assert "side effect" in advice.report().to_html()


def test_partners_move_together_unless_ethanol_is_kept(quick, sheet):
    both = changed(improve(quick, more="alcohol", sheet=sheet).additions)
    assert {"ethanol (% ABV)", "glycerol (g/L)"} <= both.keys()
    assert both["ethanol (% ABV)"].leader or both["glycerol (g/L)"].leader
    kept = improve(quick, more="alcohol", sheet=sheet, keep_ethanol=True)
    assert "ethanol (% ABV)" not in changed(kept.additions) | changed(kept.pointers)


def test_less_bitter_points_to_fewer_iso_alpha_acids(quick, sheet):
    change = changed(improve(quick, "IPA 1", less="bitter", sheet=sheet).pointers)["iso-alpha acids (mg/L)"]
    assert change.wanted < change.now
    assert change.dose is None


def test_closer_to_another_beer(quick, chemistry):
    advice = improve(quick, like="Tripel 1")
    other = flavor.predict(quick, chemistry[chemistry.beer == "Tripel 1"]).values[0]
    assert np.linalg.norm(advice.pointers.after - other) < np.linalg.norm(advice.before - other)
    assert advice.report().data["tasting"]["similar"]


@pytest.mark.parametrize(
    ("column", "field", "value", "message"),
    [
        ("linalool (µg/L)", "unit", "peak area", "amount in a liter"),
        ("linalool (µg/L)", "unit", "mg/L", "the header says µg/L"),
        ("linalool (µg/L)", "scale", "log10", "Check the unit and the scale"),
        ("linalool (µg/L)", "scale", "log", "not a scale"),
        ("linalool (µg/L)", "confirmed", "maybe", "yes or no"),
        ("ethanol (% ABV)", "confirmed", "no", "confirm its row"),
    ],
)
def test_a_doubtful_sheet_is_refused(quick, sheet, column, field, value, message):
    sheet.loc[column, field] = value
    with pytest.raises(InputError, match=message):
        improve(quick, sheet=sheet)


def test_a_harmful_compound_is_never_dosed(quick, sheet):
    sheet.loc["styrene (µg/L)"] = ["µg/L", "linear", "yes", "yes"]
    with pytest.raises(InputError, match="harmful"):
        improve(quick, sheet=sheet)


def test_logged_columns_are_drafted_so_and_dosed_in_real_units(chemistry, sensory, sheet):
    logged = chemistry.assign(**{name: np.log10(chemistry[name]) for name in ("ethyl hexanoate (mg/L)",)})
    model = flavor.fit(logged, sensory, "overall", method="svr", budget=1, validate=False)
    assert [one.column for one in flavor.draft_sheet(model).entries if one.scale == "log10"] == [
        "ethyl hexanoate (mg/L)"
    ]
    sheet = sheet.loc[["ethanol (% ABV)", "ethyl hexanoate (mg/L)"]]
    with pytest.raises(InputError, match="logarithms"):
        improve(model, sheet=sheet)
    advice = improve(model, "Pils 1", sheet=sheet.assign(scale=["linear", "log10"]), liters=100, keep_ethanol=True)
    (change,) = advice.additions.changes
    assert change.now == pytest.approx(chemistry["ethyl hexanoate (mg/L)"][0])
    assert (change.dose.amount, change.dose.unit) == (pytest.approx(100 * (change.wanted - change.now), rel=0.01), "mg")
