from fractions import Fraction

import pytest

from probkernel.probability import show


@pytest.mark.parametrize(
    ("x", "shown"),
    [
        (Fraction(39, 80), "39/80 = 0.4875"),
        (Fraction(111, 122), "111/122 ≈ 0.9098"),
        (Fraction(1, 98902), "1/98902 ≈ 1.011e-05"),
        (Fraction(-1, 40), "-1/40 = -0.025"),
        (Fraction(1, 64), "1/64 ≈ 0.01563"),
        (Fraction(10, 101), "10/101 ≈ 0.09901"),
        (Fraction(100, 1001), "100/1001 ≈ 0.09990"),
        (Fraction(998001, 998002), "998001/998002 ≈ 1 - 1.002e-06"),
        (Fraction(99999, 100000), "99999/100000 = 1 - 1e-05"),
        (Fraction(1234567, 2), "1234567/2 ≈ 6.173e+05"),
        (0, "0"),
        (1, "1"),
        (2872408791, "2872408791"),
        (0.1 + 0.2, "3/10 = 0.3"),
        (-(2**0.5), "≈ -1.414"),
        pytest.param(Fraction(1, 3 * 10**5000), "≈ 3.333e-5001", id="tiny"),
        pytest.param(10**5000, "1e+5000", id="huge"),
        pytest.param(Fraction(10**5000 + 1, 3 * 10**5000), "≈ 0.3333", id="long"),
        pytest.param(1 - Fraction(1, 10**5000), "1 - 1e-5000", id="nearly one"),
    ],
)
def test_show(x, shown):
    assert show(x) == shown


def test_digits():
    assert show("1/64", digits=5) == "1/64 = 0.015625"
    assert show("2/3", digits=20) == "2/3 ≈ 0.66666666666666666667"
    with pytest.raises(ValueError, match="digits is 0"):
        show(1, digits=0)
