from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from probkernel import KernelRidge, Linear
from probkernel._inputs.arrays import as_points
from probkernel._numerics.blocks import require_fits, row_blocks


@pytest.mark.parametrize(
    "X", [[1, 2], [[1], [2]], np.uint8([1, 2]), pd.Series([1, 2]), [Decimal(1), Fraction(2)]]
)
def test_any_form_gives_the_same_points(X):
    assert as_points(X).dtype == np.float64
    assert as_points(X).tolist() == [[1], [2]]


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[1, 2], [3, np.nan]], "NaN in row 1, column 1"),
        ([1, np.inf], "inf in row 1"),
        ([1, None], "missing value.*row 1"),
        ([1, "a"], "text 'a' in row 1"),
        (pd.DataFrame({"age": [1], "dose": ["1,5"]}), "column 'dose'.*decimal commas"),
        (pd.DataFrame({"day": pd.to_datetime(["2020-01-01"])}), "date.*column 'day'"),
        ([[1, 2], [3]], "ragged.*row 1"),
        ([], "no rows"),
        (np.empty((3, 0)), "0 feature"),
        ([1j], "Complex data not supported"),
        ([10**400], "too large"),
        (scipy.sparse.eye(2), "sparse"),
        (np.ma.array([1, 2], mask=[0, 1]), "masked value in row 1"),
        (np.ones((2, 2, 2)), "shape"),
    ],
)
def test_bad_points_are_named(X, message):
    with pytest.raises(ValueError, match=message):
        as_points(X)


def test_the_limit_is_8_gib():
    require_fits((2**15, 2**15), "K", "Use less.")
    with pytest.raises(ValueError, match=r"29 GB.*8 GiB.*Use less"):
        require_fits((60_000, 60_000), "K", "Use less.")


@pytest.mark.parametrize("columns", [1, 1000, 10**6])
def test_blocks_cover_each_row_once(columns):
    assert [i for rows in row_blocks(200, columns) for i in range(200)[rows]] == list(range(200))


def test_named_columns_in_another_order_are_refused_everywhere():
    table = pd.DataFrame({"age": [1.0, 2.0], "dose": [10.0, 30.0]})
    swapped = table[["dose", "age"]]
    model = KernelRidge(Linear()).fit(table, [1, 2])
    for call in [
        lambda: Linear().gram(table, swapped),
        lambda: Linear()(table.iloc[0], swapped.iloc[0]),
        lambda: model.predict([swapped.iloc[0]]),
        lambda: model.predict([table.iloc[0], swapped.iloc[1]]),
    ]:
        with pytest.raises(ValueError, match="columns"):
            call()
    assert Linear()(table.iloc[0], table.iloc[1]) == 302
    with pytest.raises(ValueError, match="one row of a table"):
        KernelRidge(Linear()).fit(table[["age"]], [1, 2]).predict(table.iloc[0])
