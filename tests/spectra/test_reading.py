import numpy as np
import pandas as pd
import pytest

from demijohn import spectra
from demijohn.errors import InputError
from demijohn.spectra.files.samples import match_names
from demijohn.spectra.preprocessing import Scatter, savitzky_golay

AXIS = np.arange(400.0, 1851, 10)
QUICK = {"method": "pls", "validate": False}


def values(fit, data, **options):
    return spectra.predict(fit, data, **options).values


def scan_files(folder, frame, names=None, title="Abs", change=lambda x: x):
    folder.mkdir(exist_ok=True)
    for name, row in zip(names or frame["sample"], frame.iloc[:, -len(AXIS) :].to_numpy(), strict=True):
        pd.DataFrame({"Wavelength (nm)": AXIS, title: change(row)}).to_csv(folder / f"{name}.csv", index=False)
    return folder


def relabelled(frame, headers):
    return frame.set_axis(["sample", *headers], axis=1)


def test_samples_in_columns_give_the_same_calibration(beers, write):
    turned = beers.set_index("sample").T.rename(index=lambda name: name.removesuffix(" nm"))
    data = spectra.fit(write(turned.to_csv(index_label="nm")), **QUICK).data
    assert (data.targets, data.ids) == (("extract", "alcohol"), tuple(beers["sample"]))
    assert np.hstack([data.y, data.x]) == pytest.approx(beers.iloc[:, 1:].to_numpy())


def test_numbered_samples_are_not_taken_for_wavelengths(pls, new, write):
    numbered = new.assign(sample=range(101, 109))
    turned = pd.DataFrame(new.iloc[:, 1:].to_numpy().T, AXIS, range(1, 9))
    assert values(pls, numbered) == pytest.approx(values(pls, new))
    assert values(pls, write(turned.to_csv())) == pytest.approx(values(pls, new))


@pytest.mark.parametrize("names", [range(1, 9), range(101, 109), [f"S{number}" for number in range(8)]])
def test_a_corner_cell_that_names_the_axis_does_not_turn_the_table(pls, new, names):
    found = spectra.predict(pls, new.assign(sample=names).rename(columns={"sample": "Sample / wavelength (nm)"}))
    assert found.inputs.ids == tuple(map(str, names))


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("%T,Wavelength (nm)", "{value}.5,{nm}"),
        ("Wavelength (nm),%T\n-,%", "{nm},{value}.5"),
        ("Wavelength (nm),%T,Remark", "{nm},{value}.5%,checked"),
        ("Wavelength (nm);%T", "1.20{value};{value},5"),
    ],
)
def test_one_scan_keeps_its_name_axis_and_signal_however_it_is_laid_out(write, heading, line):
    text = "\n".join([heading, *(line.format(nm=1200 + step, value=step) for step in range(6))])
    (scans,) = spectra.read(write(text, "Pils.csv")).parts
    assert (scans.names, scans.signal, scans.axis[1], scans.values[0, 1]) == (("Pils",), "transmittance", 1201, 1.5)


@pytest.mark.parametrize(
    "header",
    [
        lambda nm: f"{nm:g}",
        lambda nm: f"X{nm:g}",
        lambda nm: f"Abs_{nm:.1f}".replace(".", ","),
        lambda nm: f"{nm / 1000:.3f} µm",
        lambda nm: f"{1e7 / nm:.6f} cm-1",
        lambda nm: f"{1e7 / nm:.6f}",
    ],
)
def test_the_axis_may_be_written_in_many_ways_and_either_order(pls, new, header):
    other = relabelled(new, map(header, AXIS))
    assert values(pls, other.iloc[:, ::-1]) == pytest.approx(values(pls, new), abs=1e-5)


def test_a_reference_that_starts_with_a_digit_is_no_wavelength(beers):
    assert spectra.fit(beers.rename(columns={"alcohol": "4-VG"}), **QUICK).data.targets == ("extract", "4-VG")


def test_a_slightly_different_grid_is_resampled(pls):
    def curve(axis):
        return spectra.Scans("made", ("a",), axis, np.sin(axis / 80)[None])

    found = spectra.predict(pls, curve(np.arange(396.0, 1860, 9)))
    assert found.inputs.x == pytest.approx(curve(AXIS).values, abs=1e-5)
    assert "resampled" in found.inputs.notes[0]


@pytest.mark.parametrize(
    ("dropped", "cause"),
    [(slice(100, None), "400 to 1380 nm, but 400 to 1850"), (slice(50, 60), "nothing from 880 to 990")],
)
def test_a_missing_range_is_refused(pls, new, dropped, cause):
    with pytest.raises(InputError, match=cause):
        spectra.predict(pls, new.drop(columns=new.columns[dropped]))


def test_one_empty_cell_is_filled_in_and_an_empty_spectrum_is_named(pls, new):
    clean = values(pls, new)
    new.iloc[1, 30] = np.nan
    found = spectra.predict(pls, new)
    assert found.values == pytest.approx(clean, abs=0.01)
    assert "N02" in found.inputs.notes[0]
    new.iloc[2, 1:] = np.nan
    with pytest.raises(InputError, match="values of N03 are missing"):
        spectra.predict(pls, new)


def test_unnamed_rows_of_two_files_are_not_taken_for_replicates(pls, new, write):
    files = [write(new.iloc[rows, 1:].to_csv(index=False), name) for rows, name in (([0, 1], "a.csv"), ([2], "b.csv"))]
    assert spectra.predict(pls, files).inputs.ids == ("a row 2", "a row 3", "b")


def test_a_bad_cell_is_named_by_its_sample(pls, new):
    broken = new.astype(object)
    broken.iloc[3, 5] = "over"
    with pytest.raises(InputError, match=r"\(N04\), column '440 nm'"):
        spectra.predict(pls, broken)


@pytest.mark.parametrize("full", [1, 100])
def test_transmittance_is_never_taken_for_absorbance(pls, new, tmp_path, full):
    stated = scan_files(tmp_path / "scans", new, title="Transmittance", change=lambda x: full * 10**-x)
    assert values(pls, stated) == pytest.approx(values(pls, new))
    unstated = new.copy()
    unstated.iloc[:, 1:] = full * 10 ** -new.iloc[:, 1:]
    with pytest.raises(InputError, match="look like transmittance"):
        spectra.predict(pls, unstated)
    assert values(pls, spectra.read(unstated, signal="transmittance")) == pytest.approx(values(pls, new))


def test_a_calibration_on_unstated_transmittance_gets_new_scans_in_its_own_terms(beers, new, tmp_path):
    beers.iloc[:, 3:] = 100 * 10 ** -beers.iloc[:, 3:]
    fit = spectra.fit(beers, **QUICK)
    assert "look like percent" in fit.data.notes[0]
    found = spectra.predict(fit, scan_files(tmp_path / "scans", new))
    assert found.inputs.x == pytest.approx(100 * 10 ** -new.iloc[:, 1:].to_numpy())


def test_a_folder_joins_its_sheet_by_name_and_lists_the_rest(beers, tmp_path):
    beers = beers.head(12)
    folder = tmp_path / "scans"
    for number, offset in ((1, 0.01), (2, -0.01)):
        names = [f"{name.lower()}_{number}" for name in beers["sample"][1:]]
        scan_files(folder, beers[1:], names, change=lambda x, offset=offset: x + offset)
    beers[:-1].iloc[::-1, :3].to_csv(folder / "lab.csv", index=False)
    data = spectra.fit(folder, references=folder / "lab.csv", **QUICK).data
    assert data.ids == tuple(beers["sample"][1:-1])
    assert np.hstack([data.y, data.x]) == pytest.approx(beers.iloc[1:-1, 1:].to_numpy())
    assert [note.split(": ")[-1] for note in data.notes] == ["b12_1, b12_2.", "B01."]
    assert data.reader.scans == 2


def test_names_match_in_spite_of_their_form_but_not_across_samples():
    scans = ["PILS-07", "tank_1", "tank_1_2", "1.1", "ale_rep3", "stout (2)", "lager"]
    names = ["pils 7.jdx", "tank", "tank_1", "11", "Ale", "stout"]
    assert match_names(scans, names, "named").tolist() == [0, 2, 2, -1, 4, 5, -1]


def test_a_sample_with_two_different_rows_in_the_sheet_is_refused(beers):
    sheet = pd.concat([beers, beers[:1].assign(extract=9)]).iloc[:, :3]
    with pytest.raises(InputError, match=r"\(B01\): this sample is also in row 1"):
        spectra.fit(beers, references=sheet, **QUICK)


def test_a_short_scan_does_not_cut_the_range_of_all(beers, tmp_path):
    folder = scan_files(tmp_path / "scans", beers[:10])
    pd.read_csv(folder / "B03.csv")[:60].to_csv(folder / "B03.csv", index=False)
    with pytest.raises(InputError, match="B03 runs from 400 to 990"):
        spectra.fit(folder, references=beers.iloc[:, :3], **QUICK)
    assert spectra.fit(folder, references=beers.iloc[:, :3], within=(500, 900), **QUICK).data.x.shape == (10, 41)
    assert np.isnan(spectra.convert(folder).scans.values).sum() == len(AXIS) - 60


def test_convert_writes_the_table_that_fit_reads(cli, pls, new, tmp_path):
    folder = scan_files(tmp_path / "scans", new, title="%T", change=lambda x: 100 * 10**-x)
    assert "--signal transmittance" in cli("spectra", "convert", folder, "--out", tmp_path / "stored.csv").out
    assert pd.read_csv(tmp_path / "stored.csv").iloc[0, 1] == pytest.approx(100 * 10 ** -new.iloc[0, 1])
    cli("spectra", "convert", folder, "--absorbance", "--out", tmp_path / "all.xlsx")
    assert values(pls, tmp_path / "all.xlsx") == pytest.approx(values(pls, new))


@pytest.mark.parametrize("axis", [np.linspace(0, 9, 30), np.linspace(9, 0, 30), 1 / np.linspace(0.1, 1, 30)])
def test_derivatives_are_right_in_either_order_and_any_spacing(axis):
    curve = 3 * axis**2 - axis + 2
    for derivative, expected in enumerate([curve, 6 * axis - 1, np.full(30, 6)]):
        assert curve @ savitzky_golay(axis, 7, derivative) == pytest.approx(expected, abs=1e-6)


def test_savitzky_golay_has_the_published_weights():
    assert 35 * savitzky_golay(np.arange(9.0), 5)[2:7, 4] == pytest.approx([-3, 12, 17, 12, -3])


def test_scatter_corrections_undo_offset_and_gain():
    shape = np.array([1.0, 3, 2, 6])
    x = np.array([2 * shape + 1, 0.5 * shape - 3, np.zeros(4)])
    assert Scatter(0, 4, shape).apply(x)[:2] == pytest.approx(np.array([shape, shape]))
    assert Scatter(0, 4).apply(x) == pytest.approx(np.array([*[(shape - 3) / shape.std()] * 2, np.zeros(4)]))
