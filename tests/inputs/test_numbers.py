import math
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from probkernel._inputs.numbers import count, exact, probability

TEXTS = [
    "0,15",
    "15%",
    "15 %",
    "15\xa0%",
    "15\u202f%",
    "3/20",
    "3 / 20",
    " .15 ",
    "1,5E−1",
    "0,150",
]
SCALARS = [0.15, Decimal("0.15"), np.float64(0.15), np.float32(0.15), np.float16(0.15), 1 - 0.85]


@pytest.mark.parametrize("typed", TEXTS + SCALARS, ids=repr)
def test_every_way_to_type_three_twentieths(typed):
    assert probability(typed, "p") == Fraction(3, 20)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (1 / 3, "1/3"),
        (-2 / 7, "-2/7"),
        (np.float32(1 / 3), "1/3"),
        (0.1 + 0.2, "3/10"),
        (1 - 0.9999, "1/10000"),
        (1 / 98902, "1/98902"),
        (0.3333333, "0.3333333"),
        (0.9999999999999, "0.9999999999999"),
        (1e-20, "1e-20"),
        (1.2345678901234567e-20, "1.2345678901234567e-20"),
        (5e-324, "5e-324"),
        (1e300, "1e300"),
        (1700000000.001, "1700000000.001"),
        (-0.0, "0"),
        (True, "1"),
        ("−0,5", "-1/2"),
        ("99,999%", "0.99999"),
        ("1 000", "1000"),
        ("1,000,000", "1000000"),
        (1 - 0.99999, "1/100000"),
        (0.99999 - 1, "-1/100000"),
        (1 - 0.9999999999, "1e-10"),
        (1 - 0.99 - 0.00999, "1/100000"),
        (1 - 98901 / 98902, "1/98902"),
        ("1/10,000", "1/10000"),
        ("1 250 / 10 000", "1/8"),
        ("3/1.000.000", "3/1000000"),
        ("33 1/3%", "1/3"),
        ("−1 1/2", "-3/2"),
        ("- 2", "-2"),
    ],
)
def test_a_number_is_what_was_meant(typed, meant):
    assert exact(typed, "x") == Fraction(meant)


def test_floats_give_back_the_quotients_and_decimals_they_came_from():
    rng = random.Random(0)
    for _ in range(3000):
        p, q = rng.randrange(10**4), rng.randrange(1, 10**4)
        assert exact(p / q, "x") == Fraction(p, q)
        decimal = f"{rng.randrange(10**9)}e{rng.randrange(-30, 10)}"
        assert exact(float(decimal), "x") == Fraction(decimal)
        x = rng.random() * 10 ** rng.uniform(-30, 30)
        assert float(exact(x, "x")) == pytest.approx(x, rel=3e-13, abs=0)


def test_a_fraction_of_numpy_integers_does_not_overflow():
    assert exact(Fraction(np.int64(3), np.int64(7)), "x") ** 50 == Fraction(3**50, 7**50)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (float("nan"), "p is nan"),
        (float("inf"), "p is inf"),
        (Decimal("NaN"), "not a number"),
        (None, "p is None, not a number"),
        ("", "not a number"),
        ("1 2", "not a number"),
        ("1/10,00", "not a number"),
        ("1/2.500", "not a number"),
        ("--1", "not a number"),
        (-1e-20, "between 0 and 1$"),
        ("10²", "not a number"),
        (1j, "not a number"),
        ("1/0", "divides by zero"),
        ("1e999999999", "more than 4000 digits"),
        (Decimal("1e-999999999"), "more than 4000 digits"),
        pytest.param("1" * 10**6, "more than 4000 digits", id="long"),
        (-0.25, "between 0 and 1$"),
        (95, 'write "95%"'),
        ("150%", "between 0 and 1$"),
        (1.0000001, "p is 1.0000001"),
    ],
)
def test_what_is_no_probability(typed, message):
    with pytest.raises(ValueError, match=message):
        probability(typed, "p")


@pytest.mark.parametrize(
    ("typed", "message"),
    [("1,000", "write 1000 or 1,"), ("2.500", "ambiguous"), (2.5, "whole"), (-1, "0 or more")],
)
def test_what_is_no_count(typed, message):
    with pytest.raises(ValueError, match=message):
        count(typed, "n")


def test_what_rounding_leaves_below_zero_is_zero():
    assert probability(1 - 0.8 - 0.2, "p") == count(1 - 0.8 - 0.2, "n") == 0


def test_the_complement_of_a_decimal_is_a_decimal():
    rng = random.Random(0)
    for _ in range(3000):
        p = Fraction(rng.randrange(1, 1000), 10 ** rng.randrange(3, 13))
        assert exact(1 - float(1 - p), "p") == p


def test_the_chances_for_a_fair_coin_are_not_taken_for_rounding():
    for p in (math.comb(n, k) / 2**n for n in range(100) for k in range(n + 1)):
        assert float(probability(p, "p")) == pytest.approx(p, rel=3e-13, abs=0)
