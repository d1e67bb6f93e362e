import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from demijohn.stats.two_way import two_way

CELLS = np.random.default_rng(0).normal(size=(7, 4)) + np.arange(4)


def test_empty_cells_give_the_analysis_of_statsmodels():
    cells = CELLS.copy()
    cells[[0, 0, 3, 6], [1, 2, 0, 3]] = np.nan
    rows, columns = np.nonzero(~np.isnan(cells))
    model = ols(
        "y ~ C(row) + C(column)", pd.DataFrame({"y": cells[rows, columns], "row": rows, "column": columns})
    ).fit()
    expected, found = anova_lm(model, typ=2), two_way(cells)
    assert [one.squares for one in (found.rows, found.columns, found.residual)] == pytest.approx(list(expected.sum_sq))
    assert found.columns.against(found.residual) == pytest.approx(tuple(expected.iloc[1, 2:]))
    assert found.means[1:] - found.means[0] == pytest.approx(model.params.iloc[-3:].to_numpy())
    limit = stats.studentized_range.isf(0.05, 4, model.df_resid) * model.bse.iloc[-3:].to_numpy() / 2**0.5
    assert found.least_differences(0.05)[0, 1:] == pytest.approx(limit)


def test_tukeys_difference_uses_the_tabulated_range():
    found = two_way(CELLS)  # q is 4.00 for 4 means and 18 degrees of freedom
    assert found.least_differences(0.05)[0, 1] == pytest.approx(
        4.00 * (found.residual.mean_square / 7) ** 0.5, rel=2e-3
    )
    assert found.higher(0.05)[3, 0]
    assert not found.higher(0.05)[0, 3]


def test_columns_that_share_no_row_are_not_compared():
    cells = CELLS.copy()
    cells[:3, :2] = cells[3:, 2:] = np.nan
    found = two_way(cells)
    assert not found.connected
    assert not found.higher(0.05).any()
