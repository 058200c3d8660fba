import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from probkernel.probability import Distribution


def test_it_is_a_read_only_mapping_with_its_own_copy():
    typed = {"heads": 0.25, "tails": "3/4"}
    d = Distribution(typed)
    typed["heads"] = 1
    assert d == {"heads": Fraction(1, 4), "tails": Fraction(3, 4)}
    assert eval(repr(d)) == pickle.loads(pickle.dumps(d)) == d
    with pytest.raises(TypeError):
        d["heads"] = 1


def test_floats_are_the_fractions_they_stand_for():
    assert Distribution({1000: 1 / 3, 1001: 1 / 3, 1002: 1 / 3}).variance() == Fraction(2, 3)
    assert Distribution({0: 0.1 + 0.2, 1: 0.7}) == {0: Fraction(3, 10), 1: Fraction(7, 10)}


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("n", [2, 10, 1000])
def test_a_sum_within_rounding_of_one_is_one(dtype, n):
    p = np.random.default_rng(n).random(n).astype(dtype)
    p /= p.sum()
    d = Distribution(pd.Series(p))
    assert sum(d.values()) == 1
    assert float(d.mean()) == pytest.approx(np.arange(n) @ p, rel=1e-5)


def test_a_binomial_from_scipy_keeps_its_tail():
    d = Distribution({k: stats.binom.pmf(k, 100, 0.3) for k in range(101)})
    assert (float(d.mean()), float(d.variance())) == pytest.approx((30, 21))
    assert float(d[100]) == pytest.approx(0.3**100, rel=1e-9, abs=0)


def test_huge_values_do_not_cancel_or_overflow():
    assert Distribution({10**30: 0.5, 10**30 + 1: 0.5}).variance() == Fraction(1, 4)
    assert Distribution({np.int64(10**18): 1}).expect(lambda x: x * x) == 10**36


def test_values_typed_as_text_or_floats_are_numbers():
    assert Distribution({"−1": 0.5, 0.1: 0.5}).mean() == Fraction(-9, 20)


def test_expect_takes_an_indicator_and_skips_what_cannot_occur():
    d = Distribution({0: 0, 1: 0.25, 3: 0.75})
    assert d.expect(lambda x: x > 1) == Fraction(3, 4)
    assert d.expect(lambda x: 1 / x) == Fraction(1, 2)


def test_labels_have_no_mean():
    with pytest.raises(ValueError, match=r"needs numbers.*'heads'"):
        Distribution({"heads": 1}).mean()


@pytest.mark.parametrize(
    ("probabilities", "message"),
    [
        (dict.fromkeys([1000, 1001, 1002], 0.3333333), r'sum to 0\.9999999, not 1.*"1/3"'),
        ({1: 1, 2: "1e-30"}, "sum to 1 \\+ 1e-30, not 1"),
        ({1: 0.75, 2: 0.5, 3: -0.25}, r"probabilities\[3\] is -0.25"),
        ({1: 1, 2: np.nan}, r"probabilities\[2\] is nan"),
        ({}, "sum to 0"),
        ([0.5, 0.5], "give a mapping"),
        (pd.Series([0.5, 0.5], index=["a", "a"]), "repeats the label 'a'"),
    ],
)
def test_what_is_no_distribution(probabilities, message):
    with pytest.raises(ValueError, match=message):
        Distribution(probabilities)


@pytest.mark.parametrize(("p", "q"), [("0.8", "0.2"), ("0.7", "0.3")])
def test_a_remainder_of_either_sign_is_zero(p, q):
    d = Distribution({0: float(p), 1: float(q), 2: 1 - float(p) - float(q)})
    assert d == {0: Fraction(p), 1: Fraction(q), 2: 0}


def test_a_tiny_probability_beside_its_complement_is_kept():
    assert Distribution({0: 1 - 0.5**54, 1: 0.5**54})[1] > 0


def test_a_missing_value_names_those_there_are():
    d = Distribution({"1": 0.5, "2": 0.5})
    with pytest.raises(KeyError, match=r"1, not one of \['1', '2'\]"):
        d[1]
    assert 1 not in d
    assert d.get(1, 0) == 0


@pytest.mark.parametrize(
    ("weights", "message"),
    [({1: 0}, "every weight"), ({1: 2, 2: -1}, "0 or more"), ({"a": 1, "Total": 1}, "'Total'")],
)
def test_what_are_no_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        Distribution.from_weights(weights)
