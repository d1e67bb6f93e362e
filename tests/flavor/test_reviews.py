import numpy as np
import pandas as pd
import pytest
from scipy import stats

from demijohn import flavor
from demijohn.errors import InputError
from demijohn.flavor.reviewing.aspects import read_labels, sentences, teach
from demijohn.flavor.reviewing.terms import terms_in
from demijohn.flavor.vocabulary import TERMS, paired_attributes
from demijohn.tables import read_table


def reviews(rows, **options):
    table = pd.DataFrame(rows, columns=["rater", "beer", "overall", "text"])
    return flavor.reviews(table, **{"all_languages": True, "least_per_rater": 1, "least_per_beer": 1} | options)


def test_scores_are_scaled_per_rater_without_nan():
    rows = [
        ("harsh", "a", 1),
        ("harsh", "b", 3),
        ("kind", "a", 8),
        ("kind", "b", 10),
        ("flat", "c", 7),
        ("flat", "d", 7),
    ]
    found = reviews([(*row, "") for row in [*rows, ("once", "e", 6)]])
    assert found.table.values[:, 0] == pytest.approx([-(0.5**0.5), 0.5**0.5, 0, 0, 0])


def test_raters_with_few_reviews_and_repeated_rows_are_left_out():
    rows = [("a", "x", 1, ""), ("a", "y", 2, ""), ("b", "z", 3, ""), ("a", "x", 1, "")]
    found = reviews(rows, least_per_rater=2)
    assert [count for _, count in found.steps] == [4, 3, 2, 2]
    with pytest.raises(InputError, match="--least-per-rater"):
        reviews(rows, least_per_rater=100)


def test_only_english_is_kept():
    pytest.importorskip("pycld2")
    pytest.importorskip("py3langid")
    rows = [
        ("a", "x", 1, "This is a pleasant beer with a soft body and a long bitter finish."),
        ("a", "y", 2, "Dieses Bier schmeckt sehr malzig und hat einen langen bitteren Abgang."),
    ]
    assert reviews(rows, all_languages=False).beers == ("x",)


def test_a_heading_labels_the_sentence_after_it():
    found = list(sentences("At 6.5% abv. AROMA: pine, mango. Nice one! Flavour - bitter Mouthfeel: thin"))
    assert found == [
        ("at 6.5% abv", ""),
        ("pine, mango", "aroma"),
        ("nice one", ""),
        ("bitter", "taste"),
        ("thin", "palate"),
    ]


def test_a_negated_term_does_not_count():
    assert {TERMS[one] for one in terms_in("hoppy and not too sweet, tart")} == {"hops", "sour"}


def test_tf_idf_by_hand():
    rows = [
        ("a", "x", 1, "Aroma: banana, bananas. Appearance: chocolate brown."),
        ("b", "x", 2, "Taste: sweet."),
        ("a", "y", 3, "Taste: sweet."),
    ]
    table = reviews(rows).to_frame().set_index("beer")
    assert list(table) == ["overall", "aroma_banana", "taste_sweet"]
    assert table.aroma_banana.tolist() == pytest.approx([0.5 * (1 + np.log(2)), 0])
    assert table.taste_sweet.tolist() == pytest.approx([0.5, 1])


def test_built_in_labels_are_called_model_labelled():
    found = reviews([("a", "x", 1, "It smells of banana.")])
    assert "model-labelled" in found.classifier.taught_by
    assert found.terms.names == ("aroma_banana",)


def test_real_sentences_are_mostly_sorted_right(real_data):
    assert teach(read_labels(read_table(real_data / "flavor/review_sentences.csv")), [], [], 0).accuracy > 0.75


def test_attributes_pair_by_meaning():
    panel, other = (
        ["A_hops_all", "bitternes", "liking", "X4vg", "t2n"],
        ["overall", "taste_hops", "aroma_hops", "taste_bitter"],
    )
    assert paired_attributes(panel, other, {"X4vg": "taste_hops"}) == [(0, 2), (1, 3), (2, 0), (3, 1)]


def test_reviews_feed_fit_and_follow_the_panel_and_the_price(examples, chemistry, sensory):
    prices = pd.read_csv(examples / "simulated_prices.csv")
    prices.loc[::2, ["price", "volume (mL)"]] *= 2
    found = flavor.reviews(examples / "simulated_reviews.csv", all_languages=True, panel=sensory, prices=prices)
    assert {link.first: link.rho for link in found.panel_links}["bitter"] > 0.7
    table = found.to_frame().merge(prices)
    expected = stats.spearmanr(table.overall, table.price / table["volume (mL)"]).statistic
    assert found.price_links[0].rho == pytest.approx(expected, abs=0.01)
    assert flavor.fit(chemistry, found.to_frame(), "taste_bitter", method="pls", folds=2).scores[0].r2 > 0.4
    assert "Liking and price" in found.report().to_html()


def test_a_volume_without_its_unit_is_refused(examples):
    prices = pd.read_csv(examples / "simulated_prices.csv").rename(columns={"volume (mL)": "volume"})
    with pytest.raises(InputError, match="330 liters"):
        flavor.reviews(examples / "simulated_reviews.csv", all_languages=True, prices=prices)
