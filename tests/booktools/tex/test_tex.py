import itertools
import math

import numpy as np
import pytest

from booktools.derivations import finite_space
from booktools.tex.cursor import Unreadable
from booktools.tex.evaluate import evaluate
from booktools.tex.tokens import tokenize
from booktools.tex.truth import Untrue, verify

x, y = np.array([1.0, 2.0]), np.array([3.0, -1.0])
A = np.array([[2.0, 1.0], [1.0, 2.0]])
SYMBOLS = {
    "x": x,
    "y": y,
    "A": A,
    "X": np.array([[1, 0], [0, 1], [1, 2]]),
    "n": 2,
    "lam": 0.5,
    "i": range(1, 3),
    "j": range(1, 3),
    "a": set(itertools.product(range(4), repeat=2)),
    "k": lambda u, v: (u @ v) ** 2,
    "w_star": x,
    "y_hat": y,
    "x_prime": y,
    "S": [1, 2, 3],
}


@pytest.mark.parametrize(
    ("tex", "value"),
    [
        (r"\frac12 + \tfrac{1}{4} \cdot 2^3", 2.5),
        (r"-2^2 + 3!", 2),
        (r"1{,}000 \times 10^{-2} \cdot 50\%", 5),
        (r"\binom{4}{2} \sqrt4", 12),
        (r"x^\top A y", 7),
        (r"x y^\top", [[3, -1], [6, -2]]),
        (r"2 x^\top y \, x^\top x", 10),
        (r"\|x - y\|_2^2 + \|y\|_1 \|y\|_\infty", 25),
        (r"|x_1 - y_1| \, |y_2|", 2),
        (r"\left\langle x, y \right\rangle^2 + k(x, x)^2", 626),
        (r"\sum_{i,j=1}^n x_i y_j A_{ij} + 1", 8),
        (r"\sum_{i \ne j} A_{i,j} + A_{12}", 3),
        (r"\max_i |y_i| + \min(1, 2) + \prod_{s \in S} s", 10),
        (r"\sum_{|a| = 3} \frac{3!}{a!} x^a", 27),
        (r"\sum_{m=0}^\infty \frac{\lambda^m}{m!}", math.exp(0.5)),
        (r"\Bigl\| \sum_i y_i X_i \Bigr\|^2", 10),
        (r"3 A^{-1} + A^{1/2} A^{1/2}", [[4, 0], [0, 4]]),
        (r"(X^+ X x)_2 + \det A + \operatorname{rank}(X)", 7),
        (
            r"\begin{pmatrix} 1 & -2 \\ 0 & n \end{pmatrix} \begin{pmatrix} 1 \\ 1 \end{pmatrix}",
            [-1, 2],
        ),
        (r"(x_1^2, \sqrt{4}\, x_1 x_2) + w^* - \hat y + x'", [2, 6]),
        (r"(w^*)^\top x + w_2^*", 7),
        (r"\int_{-\infty}^{\infty} e^{-t^2/2}\,\mathrm{d}t", math.sqrt(2 * math.pi)),
        (r"\exp\left(-\ln 2\right) + \mathbf{1}[n \ge 2]", 1.5),
        (r"(A \circ A)_{11} + (x \otimes y)_4", 2),
    ],
)
def test_values_worked_by_hand(tex, value):
    np.testing.assert_allclose(evaluate(tokenize(tex), SYMBOLS), value, atol=1e-9)


def test_probabilities_of_a_die():
    X = np.arange(1, 7)
    die = finite_space(np.ones(6)) | {"X": X, "A": X % 2 == 0}
    verify(r"P(A \cap X > 2) = 1/3, \quad P(X \le 3 \mid \neg A) = 2/3", die)
    verify(r"\operatorname{var}(X) = \mathbb{E}[X^2] - \mathbb{E}[X]^2 = 35/12", die)


def test_random_arithmetic_agrees_with_sympy():
    import sympy

    rng = np.random.default_rng(0)
    for _ in range(200):
        a, b, c, d = (sympy.Integer(n) for n in rng.integers(1, 30, size=4))
        with sympy.evaluate(False):
            forms = [a / b + c * d, (a + b) ** 2 / c, sympy.sqrt(a) / (b + c), a * (b + c / d)]
        expression = forms[rng.integers(4)]
        tex = sympy.latex(expression, mul_symbol="dot")
        assert evaluate(tokenize(tex), {}) == pytest.approx(float(expression)), tex


@pytest.mark.parametrize(
    "tex",
    [
        r"P(A) = 10/11 \approx 0.9091",
        r"1/98902 \approx 1.011 \times 10^{-5}",
        r"2/3 \approx 66.7\%",
        r"(1, \sqrt2) \approx (1, 1.414)",
        r"0.1 + 0.2 = 0.3 \le 0.3 < 1 \ne 2",
        r"\begin{aligned} 6 &= 1 + 2 \\ &\quad + 3 && \text{add up} \\"
        r" &= 2 \cdot 3, \\ -1 &= 1 - 2. \end{aligned}",
    ],
)
def test_true_arithmetic(tex):
    assert verify(tex)


@pytest.mark.parametrize(
    "tex",
    [
        r"10/11 = 0.9091",
        r"10/11 \approx 0.9090",
        r"1/98902 \approx 1.012 \times 10^{-5}",
        r"0.1 + 0.2 > 0.3",
        r"2{,}872{,}408{,}791 = \binom{205}{5} + 1",
        r"(1, 1) = 1",
        r"1 = P(A) = 2",
        r"1/0 = 1",
        r"\begin{aligned} 6 &= 6 && \text{same} \\ &= 7 \end{aligned}",
    ],
)
def test_false_arithmetic(tex):
    with pytest.raises(Untrue):
        verify(tex)


def test_a_wrong_middle_step_fails_though_both_ends_agree():
    with pytest.raises(Untrue):
        verify(r"\|x - y\|^2 = \|x\|^2 + \|y\|^2 = 13", SYMBOLS)


def test_a_piece_of_tex_can_stand_for_a_value():
    assert verify(r"x_1 + \dots + x_n = 3", {r"x_1+\dots+x_n": x.sum()})
    with pytest.raises(Unreadable):
        verify(r"x_2 + \dots + x_n = 3", {r"x_1+\dots+x_n": x.sum()})


@pytest.mark.parametrize(
    "tex",
    [
        r"\sum_{i=2}^n x_i^{-1} (x_i - 1) \cdot |x_i - 2| + 3 = 3",
        r"|\prod_{i=2}^n \frac{1}{x_i + 1} - 5| = 4",
        r"(\sum_{i=2}^n \sum_{j=1}^i x_j) + 1 = 1",
        r"(K x)_1 = 6",
    ],
)
def test_one_point(tex):
    symbols = {"n": 1, "x": np.array([2.0]), "K": np.array([[3.0]])}
    verify(tex, symbols)
    with pytest.raises(Untrue):
        verify(f"{tex} + 1", symbols)
