"""Store small models of the present format, fitted on the simulated examples. Those of a released format stay."""

import tempfile
from pathlib import Path

import pandas as pd

from demijohn import ferment, flavor, spectra
from demijohn.models.storage import FORMAT


def fits(examples):
    scans = pd.read_csv(examples / "simulated_spectra.csv")
    coarse = scans.drop(columns=[name for place, name in enumerate(scans) if name[0].isdigit() and place % 10])
    for method in ("auto", "gp", "relief-pls", "pca-network"):
        yield f"spectra_{method}", spectra.fit(coarse, targets=["extract"], method=method, folds=3)
    fit = spectra.fit(scans, targets=["extract"], method="pls", folds=3)
    second, primary = (examples / f"simulated_{name}.csv" for name in ("second_instrument", "check_spectra"))
    yield "spectra_transferred", spectra.transfer(fit, second, primary=primary)
    for method in ("auto", "network"):
        yield f"ferment_{method}", ferment.fit(examples / "simulated_tanks.csv", method=method, folds=2)
    tables = [pd.read_csv(examples / f"simulated_{name}.csv").head(30) for name in ("chemistry", "panel")]
    yield "flavor_auto", flavor.fit(*tables, targets=["bitter"], style="style", folds=2)


if __name__ == "__main__":
    folder = Path(__file__).with_name(f"models_{FORMAT}")
    with tempfile.TemporaryDirectory() as scratch:
        for job in (spectra, ferment, flavor):
            job.write_examples(Path(scratch))
        for name, made in fits(Path(scratch)):
            made.save(folder / f"{name}.model")
