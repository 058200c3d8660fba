import io
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

from probkernel.probability import Joint

TABLE = [[0.1, 0.15, 0.25], [0.05, 0.3, 0.15]]
LABELS = {"x": [1, 2], "y": [1, 2, 3]}
FRAME = pd.DataFrame(TABLE, index=[1, 2], columns=[1, 2, 3])
CSV = "x;1;2;3\n1;0,1;0,15;0,25\n2;0,05;0,3;0,15\n"


@pytest.mark.parametrize(
    "j",
    [
        Joint(TABLE, **LABELS),
        Joint(np.float32(TABLE), x=np.uint8([1, 2]), y=range(1, 4)),
        Joint(FRAME),
        Joint(FRAME.astype({2: "float32"})),
        Joint(FRAME.astype("Float32")),
        Joint(pd.DataFrame(TABLE), **LABELS),
        Joint(pd.read_csv(io.StringIO(CSV), sep=";", index_col=0)),
        Joint(pl.DataFrame(TABLE, schema=["1", "2", "3"], orient="row"), x=[1, 2]),
        Joint(pl.DataFrame(np.float32(TABLE)), **LABELS),
        Joint.from_counts([[2, 3.0, "5"], [1, 6, 3]], **LABELS),
        eval(repr(Joint(TABLE, **LABELS))),
    ],
)
def test_exercise_5_1_however_it_is_typed(j):
    assert j.marginal("x") == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert j.marginal("y").mean() == Fraction("2.25")
    assert j.marginal("Y").variance() == Fraction(39, 80)
    assert j.covariance() == Fraction("-0.025")
    assert j.correlation() == pytest.approx(-0.025 / (0.25 * 0.4875) ** 0.5)
    assert not j.is_independent()


def test_cells_conditionals_and_expectations():
    j = Joint(TABLE, **LABELS)
    assert j[2, 1] == Fraction(1, 20)
    assert j.given(y=1) == {1: Fraction(2, 3), 2: Fraction(1, 3)}
    assert j.given(x=2) == {1: Fraction(1, 10), 2: Fraction(6, 10), 3: Fraction(3, 10)}
    assert j.expect(lambda x, y: x * y) == Fraction("3.35")


def test_uncorrelated_is_not_independent():
    j = Joint.from_counts([[0, 1], [1, 0], [0, 1]], x=[-1, 0, 1], y=[0, 1])
    assert j.covariance() == j.correlation() == 0
    assert j.dependent_cell() == (-1, 0)


def test_the_dependent_cell_skips_cells_that_factorise():
    j = Joint.from_counts([[1, 2, 0], [1, 0, 2]], x=["a", "b"], y=["u", "v", "w"])
    assert j.dependent_cell() == ("a", "v")


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_product_of_floats_is_independent_until_it_is_nudged(dtype):
    p, q = np.random.default_rng(0).dirichlet(np.ones(40), 2).astype(dtype)
    table = np.outer(p, q)
    assert Joint(table, x=range(40), y=range(40)).is_independent()
    table[3, 5] *= 1.001
    assert not Joint(table / table.sum(), x=range(40), y=range(40)).is_independent()


def test_huge_counts_and_values_are_exact():
    n = 10**18
    j = Joint.from_counts(np.array([[n, n], [n, n + 1]]) * 4, x=[0, 10**400], y=[0, 1])
    assert j[0, 0] == Fraction(n, 4 * n + 1)
    assert not j.is_independent()
    assert j.correlation() == pytest.approx(1 / (4 * n + 2), rel=1e-9, abs=0)


def test_a_correlation_whose_square_underflows():
    n = 10**200
    j = Joint.from_counts([[n, n], [n, n + 1]], x=[0, 1], y=[0, 1])
    assert j.correlation() == pytest.approx(2.5e-201, rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", range(20))
def test_moments_agree_with_numpy_on_the_sample_behind_a_crosstab(seed):
    x, y = np.random.default_rng(seed).integers(-3, 4, (2, 60))
    j = Joint.from_counts(pd.crosstab(x, y))
    assert float(j.covariance()) == pytest.approx(np.cov(x, y, bias=True)[0, 1])
    assert j.correlation() == pytest.approx(np.corrcoef(x, y)[0, 1])
    assert float(j.given(y=y[0]).mean()) == pytest.approx(x[y == y[0]].mean())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Joint([[0.5, 0.25], [0.25]], x=[1, 2], y=[1, 2]), "ragged"),
        (lambda: Joint(TABLE, x=[1, 2, 3], y=[1, 2]), "2 × 3 but x and y make it 3 × 2"),
        (lambda: Joint(TABLE, x=[1, 1.0], y=[1, 2, 3]), "x repeats the label 1"),
        (lambda: Joint(TABLE, x={1, 2}, y=[1, 2, 3]), "give a list"),
        (lambda: Joint(TABLE), "no labels"),
        (lambda: Joint([0.5, 0.5], x=[1], y=[1, 2]), "row 1 of table is 0.5"),
        (lambda: Joint([], x=[], y=[]), "table is empty"),
        (lambda: Joint([[1, np.nan]], x=[1], y=[1, 2]), "x = 1, y = 2 is nan"),
        (lambda: Joint([[0.75, 0.5, -0.25]], x=[1], y=[1, 2, 3]), "y = 3 is -0.25"),
        (lambda: Joint(FRAME / 2), "sum to 0.5"),
        (lambda: Joint(FRAME, x=[2, 1]), "another order"),
        (lambda: Joint.from_counts(pd.crosstab([1, 2], [1, 2], margins=True)), "totals"),
        (lambda: Joint.from_counts([[0]], x=[1], y=[1]), "every count"),
        (lambda: Joint.from_counts([["1,000"]], x=[1], y=[1]), "ambiguous"),
        (lambda: Joint([[0.5, 0.5]], x=[1], y=[1, 2]).correlation(), "X has zero variance"),
        (lambda: Joint([[1, 0]], x=[1], y=[1, 2]).given(y=2), "probability 0"),
        (lambda: Joint(FRAME).given(y=4), r"not one of \[1, 2, 3\]"),
        (lambda: Joint(FRAME).given(x=1, y=1), "one condition"),
        (lambda: Joint(FRAME).marginal("z"), 'use "x"'),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_table_is_not_mistaken_for_a_sequence():
    with pytest.raises(TypeError, match="not iterable"):
        list(Joint(FRAME))


def counted(rows, **options):
    return Joint.from_counts(rows, x=range(len(rows)), y=range(len(rows[0])), **options)


@pytest.mark.parametrize("turn", [pd.DataFrame, pd.DataFrame.transpose])
@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]])
@pytest.mark.parametrize("name", ["Total", " grand total ", "Sum", "All", "Gesamt", 99])
def test_totals_in_one_row_or_column_are_named(name, order, turn):
    frame = pd.DataFrame([[10, 20, 30], [30, 40, 70]], columns=["pos", "neg", name])
    with pytest.raises(ValueError, match=f"{name!r} looks like a total.*check_totals=False"):
        Joint.from_counts(turn(frame.iloc[:, order]))
    assert Joint.from_counts(frame.iloc[:, :2])[0, "pos"] == Fraction(1, 10)
    assert Joint.from_counts(frame, check_totals=False)[0, "pos"] == Fraction(1, 20)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Joint.from_counts(pd.crosstab([1, 2], [1, 2], margins=True, margins_name="Sum")),
        lambda: Joint.from_counts(pd.crosstab([[1, 2], [1, 1]], [1, 2], margins=True)),
        lambda: Joint.from_counts([[1, 2, 3, 4]], x=[0], y=["a", "b", "Subtotal", "c"]),
        lambda: counted([[12, 18, 30], [28, 42, 70], [40, 60, 100]]),
        lambda: counted([[123, 456, 579]]),
        lambda: Joint([[0.2, 0.3, 0.5]], x=[0], y=["a", "b", "Sum"]),
        lambda: Joint([[0.1, 0.2, 0.3], [0.3, 0.4, 0.7]], **LABELS),
    ],
)
def test_totals_elsewhere(call):
    with pytest.raises(ValueError, match="totals out"):
        call()


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 1], [1, 1]],
        [[1, 2], [1, 2]],
        [[500, 500], [731, 731]],
        [[1, 2, 3]],
        [[100, 200, 300], [200, 400, 600]],
        [[1, 2, 3], [2, 4, 6], [3, 6, 9]],
        [[1, 2, 3], [4, 5, 9]],
    ],
)
def test_a_coincidence_is_not_a_total(rows):
    first = Fraction(rows[0][0], sum(map(sum, rows)))
    assert counted(rows)[0, 0] == counted(np.transpose(rows))[0, 0] == first


def test_all_can_be_an_answer():
    assert Joint.from_counts([[5, 7, 4]], x=[0], y=["None", "Some", "All"])[0, "All"] == 1 / 4


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize(("header", "y"), [("1,2", [2, 1]), ("0.5, 1", [1, 0.5]), ("A,b", "ba")])
def test_labels_read_as_text_cannot_swap_columns(read, header, y):
    table = read(io.StringIO(f"{header}\n0.1,0.2\n0.3,0.4\n"))
    with pytest.raises(ValueError, match="another order"):
        Joint(table, y=list(y))
    assert Joint(table, y=list(y)[::-1])[0, y[1]] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((5, 1), r"^x is 5, not one of \[1, 2\]$"),
        ((1, "1"), r"^y is '1', not one of \[1, 2, 3\]$"),
        (1, "two labels"),
    ],
)
def test_a_missing_cell_names_the_labels(cell, message):
    with pytest.raises(KeyError, match=message):
        Joint(FRAME)[cell]


@pytest.mark.parametrize("make", [Joint, Joint.from_counts])
@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame, pl.DataFrame])
def test_a_huge_table_is_refused(make, form):
    table = form(np.ones((2000, 2000)))
    with pytest.raises(ValueError, match="limit of 1,000,000 cells"):
        make(table, x=range(2000), y=range(2000))


def test_random_tables_follow_the_definitions_and_their_totals_are_found():
    rng = np.random.default_rng(0)
    for _ in range(200):
        n = rng.integers(1, 500, rng.integers(2, 5, 2))
        x, y = ([Fraction(int(v), 3) for v in rng.choice(20, k, replace=False)] for k in n.shape)
        p = n.astype(object) * Fraction(1, int(n.sum()))
        p_x, p_y = p.sum(axis=1), p.sum(axis=0)
        for j in (Joint.from_counts(n, x, y), Joint(n / n.sum(), x, y), Joint(p.astype(str), x, y)):
            assert list(j.marginal("y").values()) == list(p_y)
            assert list(j.given(y=y[0]).values()) == list(p[:, 0] / p_y[0])
            assert j.covariance() == x @ p @ y - (x @ p_x) * (y @ p_y)
        for with_totals in (np.c_[n, n.sum(axis=1)], np.r_[n, [n.sum(axis=0)]]):
            with pytest.raises(ValueError, match="looks like a total"):
                counted(with_totals)


def test_probabilities_that_sum_to_one_are_not_totals_by_name_alone():
    assert Joint([[0.2, 0.3], [0.4, 0.1]], ["m", "f"], ["partial", "total"])["m", "total"] * 10 == 3
    levels = ["none", "some", "all"]
    table = [[0.1, 0.1, 0.1], [0.2, 0.1, 0.1], [0.1, 0.1, 0.1]]
    assert Joint(table, levels, levels)["all", "all"] * 10 == 1
