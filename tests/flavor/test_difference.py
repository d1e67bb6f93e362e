from collections import Counter

import numpy as np
import pytest
from scipy import stats

from demijohn import flavor
from demijohn.errors import InputError
from demijohn.flavor.tasting.protocols import PROTOCOLS, protocol_named


@pytest.mark.parametrize(("test", "d_prime"), [("triangle", 2.321), ("3-afc", 1.116)])
def test_ten_of_fifteen(cli, test, d_prime):
    found = cli("flavor", "difference", "--test", test, "--correct", 10, "--of", 15, "--json").json
    assert found["p"] == pytest.approx(0.008504, abs=1e-6)
    assert found["d_prime"] == pytest.approx(d_prime, abs=0.001)
    assert found["low"] < found["d_prime"] < found["high"]


def test_the_psychometric_functions_match_simulated_tasters():
    a, other_a, b, other_b = np.random.default_rng(0).normal(size=(4, 200_000)) + np.array([[0], [0], [1.5], [1.5]])
    right = {
        "triangle": abs(a - other_a) < np.minimum(abs(a - b), abs(other_a - b)),
        "tetrad": (np.maximum(a, other_a) < np.minimum(b, other_b)) | (np.minimum(a, other_a) > np.maximum(b, other_b)),
        "duo-trio": abs(a - other_a) < abs(a - b),
        "3-afc": b > np.maximum(a, other_a),
        "directional": b > a,
        "preference": b > a,
    }
    for protocol in PROTOCOLS:
        assert protocol.share_correct(1.5) == pytest.approx(right[protocol.name].mean(), abs=0.004)
        assert protocol.share_correct(0) == pytest.approx(protocol.chance, abs=1e-5)


@pytest.mark.parametrize("votes", [0, 5, 10, 16, 20])
def test_preference_is_two_sided(votes):
    found = flavor.difference("preference", votes, 20)
    assert found.p == pytest.approx(stats.binomtest(votes, 20).pvalue)
    assert np.sign(found.d_prime) == np.sign(votes - 10)


def test_the_interval_is_the_exact_one_on_the_scale_of_d_prime():
    exact = stats.binomtest(15, 20).proportion_ci(0.9)
    assert flavor.difference("directional", 15, 20).interval == pytest.approx(2**0.5 * stats.norm.ppf(exact))


@pytest.mark.parametrize("test", ["triangle", "tetrad", "directional"])
def test_the_tasters_needed_are_just_enough(test):
    protocol, needed = protocol_named(test), flavor.plan_difference(test).tasters_needed

    def power(count):
        return stats.binom.sf(stats.binom.isf(0.05, count, protocol.chance), count, protocol.share_correct(1))

    assert power(needed - 1) < 0.8 <= power(np.arange(needed, needed + 100)).min()


def test_no_significant_difference_is_not_called_the_same(cli):
    said = cli("flavor", "difference", "--correct", 6, "--of", 15).out
    assert "leaves the question open" in said
    assert "same" not in said
    assert flavor.difference("triangle", 6, 15, similar=True).conclusion == "undecided"


def test_similarity_is_shown_by_few_right_answers():
    found = flavor.difference("tetrad", 30, 90, similar=True)
    assert found.conclusion == "similar"
    assert found.p_similar == pytest.approx(stats.binom.cdf(30, 90, protocol_named("tetrad").share_correct(1)))
    most = found.design.critical(np.array([90]))[0]
    assert [flavor.difference("tetrad", most + more, 90, similar=True).p_similar <= 0.05 for more in (0, 1)] == [1, 0]


def test_a_lopsided_preference_is_not_similar():
    assert flavor.difference("preference", 2, 40, similar=True).conclusion == "different"


def test_all_right_has_no_finite_d_prime(cli):
    assert cli("flavor", "difference", "--correct", 9, "--of", 9, "--json").json["d_prime"] is None


def test_more_right_than_asked_is_refused():
    with pytest.raises(InputError, match="not possible"):
        flavor.difference("triangle", 16, 15)


@pytest.mark.parametrize("protocol", PROTOCOLS, ids=lambda protocol: protocol.name)
def test_ballots_are_balanced_and_coded_uniquely(protocol):
    ballots = flavor.ballots(protocol.name, 24).ballots
    assert Counter(ballot.order for ballot in ballots) == dict.fromkeys(protocol.orders, 24 // len(protocol.orders))
    codes = [code for ballot in ballots for code in ballot.codes if code != "Reference"]
    assert len(set(codes)) == len(codes)


def test_the_answer_to_a_triangle_is_its_odd_glass():
    for record in flavor.ballots("triangle", 6).records():
        assert record["order"].count(record["order"][record["codes"].index(record["answer"])]) == 1
