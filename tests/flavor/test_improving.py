import numpy as np
import pandas as pd
import pytest

from demijohn import flavor
from demijohn.errors import InputError
from demijohn.flavor.improving.doses import dose_for
from demijohn.flavor.improving.entry import Entry, dosing_fault
from demijohn.flavor.improving.room import room_for
from demijohn.flavor.improving.sheet import ColumnSheet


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
    advice = improve(quick, more="alcohol", sheet=sheet)
    both = changed(advice.additions)
    assert "never denatured" in advice.report().to_html()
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


@pytest.mark.parametrize(
    ("header", "unit", "scale", "readings", "fault"),
    [
        ("linalool (peak area)", "µg/L", "linear", [5, 90], "header says peak area"),
        ("lactic acid mmol/L", "g/L", "linear", [1, 9], "header says mmol/L"),
        ("malic acid (%)", "g/L", "linear", [0.1, 0.5], "header says %"),
        ("linalool (ng/mL)", "mg/L", "linear", [1, 9], "header says µg/L"),
        ("alcohol (% w/w)", "% ABV", "linear", [4, 6], "header says % w/w"),
        ("ethyl.phenylacetate", "µg/L", "log10", [5.7, 7.3], "peak areas"),
        ("linalool", "mg/L", "linear", [15, 160], "no drink has"),
        ("ethyl_acetate", "g/L", "log10", [0.9, 1.7], "no drink has"),
        ("log glycerol (g/L)", "g/L", "linear", [0.1, 0.6], "logarithms"),
        ("glycerol", "g/L", "log10", [-1, 1], "standardized"),
        ("esters_sum", "mg/L", "linear", [20, 60], "not one compound"),
        ("Total styrene (GC) ug/L", "µg/L", "linear", [2, 20], "harmful"),
        ("2-furanmethanol (mg/kg)", "ppm", "linear", [1, 3], ""),
        ("acidity (g/L as tartaric acid)", "g/L", "linear", [5, 8], ""),
        ("bitterness (IBU)", "mg/L", "linear", [8, 70], ""),
        ("lactic_acid.mg.L.", "mg/L", "log10", [1.8, 3.4], ""),
        ("alcohol", "g/L", "linear", [30, 90], ""),
    ],
)
def test_units_and_scales_that_would_give_a_wrong_dose(header, unit, scale, readings, fault):
    found = dosing_fault(Entry(header, unit, scale, True, True), np.array(readings, float), "alcohol" in header)
    assert fault in found
    assert bool(found) == bool(fault)


def test_ethanols_scale_is_checked_though_it_is_not_dosed(quick, sheet):
    sheet.loc["ethanol (% ABV)", ["scale", "food grade"]] = "log10", "no"
    with pytest.raises(InputError, match="no drink has"):
        improve(quick, sheet=sheet)


@pytest.mark.parametrize(("reading", "message"), [(650, "650% alcohol"), (np.nan, "no reading")])
def test_no_dose_rests_on_an_impossible_strength(quick, sheet, chemistry, reading, message):
    chemistry.loc[chemistry.beer == "Blond 2", "ethanol (% ABV)"] = reading
    with pytest.raises(InputError, match=message):
        improve(quick, chemistry=chemistry, sheet=sheet)


def test_a_harmful_compound_is_no_pointer_to_raise(chemistry, sensory):
    liked = sensory.assign(overall=np.log(chemistry["styrene (µg/L)"]))
    model = flavor.fit(chemistry, liked, "overall", method="svr", budget=1, validate=False)
    assert "styrene (µg/L)" not in changed(improve(model, "Pils 1").pointers)
    assert "styrene (µg/L)" in changed(improve(model, "Tripel 1", less="overall").pointers)


def test_the_limit_and_the_dose_of_a_whole_run_by_hand(quick, sheet, chemistry):
    name, blonds = "ethyl acetate (mg/L)", chemistry[chemistry["style"] == "Blond"].set_index("beer")
    strength = blonds["ethanol (% ABV)"]
    limit = np.percentile(blonds[name] / strength, 95) * strength["Blond 2"]
    rows = sheet.loc[["ethanol (% ABV)", name]]
    (change,) = improve(quick, sheet=rows, liters=20, keep_ethanol=True).additions.changes
    assert (change.now, change.limit) == pytest.approx((blonds[name]["Blond 2"], limit))
    assert change.dose.unit == "mg"
    assert 0 <= 20 * (change.wanted - change.now) - change.dose.amount < 1


@pytest.mark.parametrize("seed", range(4))
def test_a_dose_does_not_depend_on_the_unit_or_the_base_and_stays_within_what_was_measured(chemistry, sensory, seed):
    random, name = np.random.default_rng(seed), "ethyl acetate (mg/L)"
    beer = chemistry.nsmallest(30, name).beer.iloc[random.integers(30)]
    unit, factor = [("g/L", 1e-3), ("µg/L", 1e3)][seed % 2]
    scale = str(random.choice(["log10", "log2", "ln"]))
    doses = []
    for entry, times in ((Entry("ester", "mg/L", "log10", True), 1), (Entry("ester", unit, scale, True), factor)):
        table = chemistry[["beer"]].assign(ester=entry.readings(chemistry[name] * times))
        model = flavor.fit(table, sensory.assign(overall=chemistry[name]), "overall", method="pls", validate=False)
        rows = pd.DataFrame([["ester", entry.unit, entry.scale, "yes", "yes"]])
        rows.columns = ["column", "unit", "scale", "food grade", "confirmed"]
        (change,) = improve(model, beer, sheet=rows, liters=1, percentile=100).additions.changes
        assert change.dose.unit == "mg"
        doses.append(change.dose.amount)
    assert doses[0] == pytest.approx(doses[1], rel=0.02)
    assert doses[0] + chemistry.set_index("beer")[name][beer] <= chemistry[name].max() + 1e-6
