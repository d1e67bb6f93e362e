import numpy as np
import pytest
from scipy import stats

from demijohn.stats.regression import larger_p, least_squares, positive_p


def test_least_squares_equals_statsmodels():
    from statsmodels.regression.linear_model import OLS

    random = np.random.default_rng(0)
    x = random.normal(size=(31, 6))
    y = x[:, 0] + random.normal(size=31)
    found, peer = least_squares(x, y), OLS(y, np.column_stack([np.ones(31), x])).fit()
    assert found.coefficients == pytest.approx(peer.params)
    assert found.p_values() == pytest.approx(peer.pvalues)
    assert (found.r2, found.model_p) == pytest.approx((peer.rsquared, peer.f_pvalue))


@pytest.mark.parametrize(
    ("pcr", "network", "printed"), [((29.43, 21.91), (18.01, 16.36), 0.01170), ((17.51, 12.93), (5.80, 11.74), 0.00021)]
)
def test_the_t_test_gives_the_uv_vis_papers_p_values(pcr, network, printed):
    standard = stats.zscore(np.arange(31.0), ddof=1)
    assert larger_p(*(mean + sd * standard for mean, sd in (pcr, network))) == pytest.approx(printed, abs=5e-5)


def test_the_paired_test_equals_scipys():
    differences = np.random.default_rng(0).normal(0.3, 1, 20)
    assert positive_p(differences) == pytest.approx(stats.ttest_1samp(differences, 0, alternative="greater").pvalue)
