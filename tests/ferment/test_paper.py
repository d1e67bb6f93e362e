import numpy as np
import pytest

from demijohn import ferment
from demijohn.errors import InputError
from demijohn.ferment import GeneticSettings, NetworkSettings
from demijohn.tables import read_table


def network(tanks, **settings):
    return ferment.fit(tanks, method="network", network=NetworkSettings(**settings), validate=False)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "leaky-relu", "softmax"])
def test_every_activation_learns_the_tanks(tanks, activation, tmp_path):
    network(tanks, activation=activation, hidden=(8, 5)).save(tmp_path / "model")
    found = ferment.predict(tmp_path / "model", tanks)
    assert np.sqrt(np.mean((found.sugar - tanks["sugar (g/L)"]) ** 2)) < 12
    assert np.isnan(found.low).all()


def test_the_hidden_layer_has_six_neurons_more_than_the_inputs(tanks):
    assert network(tanks, epochs=1).details.hidden == (12,)
    assert network(tanks.drop(columns=["pH", "CO2 (%)"]), epochs=1).details.hidden == (10,)


def test_a_network_that_blows_up_is_a_message(tanks):
    with pytest.raises(InputError, match="blew up"):
        network(tanks, activation="leaky-relu", learning_rate=10)


def test_the_genetic_start_trains_to_its_best_individuals_error(tanks):
    settings = {"network": NetworkSettings(epochs=30), "genetic": GeneticSettings(population=16, generations=15)}
    found = ferment.fit(tanks, method="network-ga", validate=False, **settings).details
    assert len(found.generations) == 16
    assert found.error == found.generations[-1] < network(tanks, epochs=30).details.error


def test_the_search_chooses_what_is_not_given(tanks):
    def search(**given):
        genetic = GeneticSettings(population=4, generations=2, search=True)
        settings = NetworkSettings(epochs=20, **given)
        return ferment.fit(tanks, method="network-ga", validate=False, network=settings, genetic=genetic).details

    assert search().learning_rate != 0.7
    assert search(hidden=(3, 2)).hidden == (3, 2)


def test_the_scaled_table_follows_equation_7(cli, examples, tanks, tmp_path):
    options = ["--method", "network", "--epochs", 1, "--scale-low", -1, "--scale-high", 0.5, "--no-validate"]
    cli(
        "ferment",
        "fit",
        examples / "simulated_tanks.csv",
        *options,
        "--out",
        tmp_path / "m",
        "--scaled",
        tmp_path / "s.xlsx",
    )
    expected = -1 + 1.5 * (tanks.pH - tanks.pH.min()) / (tanks.pH.max() - tanks.pH.min())
    np.testing.assert_allclose(read_table(tmp_path / "s.xlsx").named(["scaled pH"])[:, 0], expected, atol=1e-9)


def test_compare_shows_the_papers_studies_on_picked_batches(tanks):
    settings = {"network": NetworkSettings(epochs=100), "genetic": GeneticSettings(population=4, generations=1)}
    found = ferment.compare(tanks, train=["T1", "T2", "t3"], test="T5", **settings)
    studies = {name: [one["setting"] for one in rows] for name, rows in found.report().data["studies"].items()}
    assert studies["start"] == ["Xavier", "genetic algorithm"]
    assert studies["inputs"] == ["4 inputs", "6 inputs"]
    assert len(studies["activation"]) == 6
    assert studies["epochs"] == ["1 epoch", "10 epochs", "100 epochs", "1,000 epochs"]
    alone = ferment.fit(tanks, train=["T1", "T2", "T3"], method="kinetic", validate=False)
    tested = tanks[tanks.tank == "T5"]
    largest = np.abs(ferment.predict(alone, tested).sugar - tested["sugar (g/L)"]).max()
    assert found.study("methods")[1].scores[0].max_error == pytest.approx(largest)


def test_compare_gives_the_figures_of_fit(tanks):
    compared = ferment.compare(tanks, methods=["network"], folds=2).trials[0].scores
    assert compared == ferment.fit(tanks, method="network", folds=2).scores


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["fit", "--out", "unused", "--epochs", 5], "auto has no epochs"),
        (["fit", "--out", "unused", "--method", "network", "--hidden", "0"], "between 1 and 256"),
        (["fit", "--out", "unused", "--target", "sugr (g/L)"], "Did you mean 'sugar (g/L)'"),
        (["compare", "--test", "T9"], "no batch 'T9'"),
        (["compare", "--train", "T1", "--test", "T1"], "both the training and the test"),
    ],
)
def test_bad_options(cli, examples, options, message):
    said = cli("ferment", options[0], examples / "simulated_tanks.csv", *options[1:], status=2).err
    assert message in " ".join(said.split())


@pytest.mark.parametrize(
    ("chart", "mark"), [("line", "Lines"), ("point", "Points"), ("bar", "Stems"), ("area", "Band")]
)
def test_fit_gives_the_training_and_the_test_error_and_the_chosen_chart(tanks, chart, mark):
    fit = ferment.fit(tanks, test="T6", chart=chart, method="network", validate=False)
    misses = ferment.predict(fit, tanks).sugar - tanks["sugar (g/L)"]
    report = fit.report()
    for key, rows in (("training", tanks.tank != "T6"), ("test", tanks.tank == "T6")):
        assert report.data[key][0]["rmse"] == pytest.approx(np.sqrt(np.mean(misses[rows] ** 2)))
    plot = next(block for block in report.blocks if getattr(block, "title", "") == "The test batches").blocks[1]
    assert (plot.title, type(plot.layers[0]).__name__) == ("T6", mark)


def test_a_network_gives_no_negative_sugar(tanks):
    fit = ferment.fit(tanks, method="network", network=NetworkSettings(activation="relu", epochs=50), folds=2)
    assert ferment.predict(fit, tanks.assign(hours=2 * tanks.hours)).low.min() == 0
