"""Answers to the book's own boxes, in the forms in which students write them by hand."""

import math

import pytest

from booktools.page.boxes import read_box
from booktools.page.marking import judged
from booktools.page.questions import question

# For each box: a verdict, or part of the message of an unread answer, and the attempts.
CASES = {
    "cosine-square-map": {
        "right": [
            *["1/√2 (1, cos 2x, sin 2x)", "(1/√2, cos2x/√2, sin2x/√2)", "√2/2 (1, cos 2x, sin 2x)"],
            *["(cos^2 x, √2 sin x cos x, sin^2 x)", "(cos²x, √2sinxcosx, sin²x)"],
            *[r"(\cos^{2}(x), \sin^2(x), \sqrt2\sin x\cos x)", "cos²x, sin²x, sin 2x/√2"],
            *["(1, cos 2 x, sin 2 x)/√2", "(1/√2 cos 2x, 1/√2 sin 2x, 1/√2)"],
        ],
        "wrong": [
            "1/2 (1, cos 2x, sin 2x)",
            "(cos²x, sin 2x, sin²x)",
            "(cos x², √2 sin x cos x, sin x²)",
        ],
        "stopped at “-1 x": ["(cos^-1 x, 1)"],
    },
    "logistic-curvature": {
        "right": [
            *[
                "eᵐ/(1+eᵐ)²",
                "e⁻ᵐ/(1+e⁻ᵐ)²",
                "1/(4cosh²(m/2))",
                "1/(2 + 2cosh m)",
                "e^-m/(1+e^-m)^2",
            ],
            *["1/(4 + 4 sinh^2(m/2))", "h''(m) = exp(m)/(1+exp(m))^2", "1/(2+e^m+e^-m)"],
        ],
        "wrong": ["eᵐ/(1+eᵐ)", "1/(2 + 2sinh m)"],
        "a comparison": ["e^m/(1+e^m)^2 > 0"],
    },
    "poisson-mle": {
        "right": [
            *[r"\bar k", r"\bar{k}", r"\overline{k}", "k̄", "kbar", "k_bar", "k bar", "bar(k)"],
            *[
                "mean(k)",
                "k.mean()",
                "np.mean(k)",
                r"\hat\theta = \bar K",
                "θ̂ = Σkᵢ/n",
                "1/n Σ K_i",
            ],
            *["(k_1+...+k_n)/n", "(k₁ + k₂ + … + kₙ)/n", r"\frac{k_1+\cdots+k_n}{n}"],
        ],
        "wrong": ["1/k̄", "n kbar", "k_1+...+k_n"],
        "as sum_i": ["k_1+...+k_n/n", "1/n k_1+...+k_n", "(k_1 + k_2 + ...)/n"],
        "uses “n”, not “N”": ["sum(k)/N"],
    },
    "exponential-log-likelihood": {
        "right": [
            *[
                "n ln θ - nθx̄",
                r"n\log\theta - n\theta\bar x",
                "nlnθ-θΣxᵢ",
                "n(ln theta - theta xbar)",
            ],
            *["sum_i (log θ - θ x_i)", "l(θ) = n log θ − θ(x1+...+xn)", "ln θ^n - θ Σ x_i"],
        ],
        "wrong": ["n ln θ - θx̄"],
    },
    "exponential-mle": {
        "right": [
            "1/x̄",
            r"1/\bar X",
            r"\bar{x}^{-1}",
            "n/Σx_i",
            "1/x.mean()",
            r"1/\bar{x}_n",
            "1/mean(x_i)",
        ]
    },
    "exponential-map": {"right": ["n/(nx̄+1)", "1/(xbar + 1/n)", "n/(1+x_1+...+x_n)"]},
    "maximum-cdf": {
        "right": ["tⁿ/θⁿ", "(t/θ)^n for 0<=t<=θ", "P(M ≤ t) = (t/θ)^n, 0 ≤ t ≤ θ", "t^n θ^-n"]
    },
    "maximum-bias": {"right": ["nθ/(n+1) - θ", "-1/(n+1) θ"], "wrong": ["θ/(n+1)"]},
    "maximum-risk": {"right": ["2θ²/(n²+3n+2)", "2θ^2/(n+1)(n+2)"]},
    "twice-mean-risk": {"right": ["θ²/3n", "4/n θ²/12", "4θ^2/12n"]},
    "cut-posterior": {"right": ["η(x) = x/(2-x) on [0, 1]", "x/(x+2(1-x))"]},
    "cut-threshold": {
        "right": ["x > 2/3", "x ≥ 0.667", r"x \geq \frac23", "predict 1 if x > 2/3", "t = 2/3"],
        "wrong": ["x > 1/2"],
    },
    "perceptron-bound": {"right": ["at most 20", "≤ 20", "M <= 20"], "wrong": ["at most 10"]},
    "tail-markov": {
        "right": ["P(X>=10) <= 0.1", r"\Pr[X \ge a] \le 1/10"],
        "cannot be read": ["P(X>=a) >= 0.1"],
    },
    "tail-generating": {
        "right": ["1/(1-t), t<1", "1/(1-t) for t < 1", "(1-t)^-1 if t<1", "M(t) = 1/(1-t) (t<1)"],
        "wrong": ["1/(1+t), t<1"],
    },
    "tail-chernoff": {
        "right": ["P(X>=a) <= a e^(1-a)", r"P(X \ge a) \le ae^{1-a}", "ae¹⁻ᵃ", "e a e^-a for a>1"],
        "wrong": ["P(X>=a) <= e^-a"],
        "“P” is not": ["P(X>=a) >= a e^(1-a)"],
    },
    "triangle-marginal": {
        "right": [
            *["3y^2 for 0<y<1", "3y², 0 ≤ y ≤ 1", "p_Y(y) = 3y^2 (0<y<1)", "3y² for y in (0,1)"],
            *["3y^2 for 0<y<1, 0 otherwise", "3y^2 if 0<y<1", "3y^2 on (0, 1)"],
        ],
        "wrong": ["2y for 0<y<1", "3y^2 if y>1"],
    },
    "triangle-conditional": {"right": ["E[X|Y=y] = 2/3 y", "2/3y", "⅔y"]},
    "pair-conditional-tail": {"value of Φ": ["1-Φ(1)", "Phi(-1)", r"1 - \Phi(1)"]},
    "one-weight-mean": {"right": ["<x, y>/(‖x‖² + s²)", "Σxᵢyᵢ/(Σxᵢ²+s²)", "(s^2+x'x)^-1 <x, y>"]},
    "one-weight-variance": {"right": ["1/(1 + x·x/s²)", "(1+|x|^2/s^2)^-1"]},
    "corner-slope": {
        "right": ["½ − 2C", "0.5-2*C"],
        "uses “C”, not “c”": ["1/2 - 2c", "-c*2 + 1/2"],
    },
    "corner-minimiser": {
        "right": [
            "min{2C, ½}",
            "2C if C<1/4, 1/2 otherwise",
            "2 min(C, 1/4)",
            "2C if C ≤ 1/4, 1/2 if C > 1/4",
            "2C for C<1/4, 1/2 for C>=1/4",
            r"\begin{cases} 2C & C \le 1/4 \\ 1/2 & C > 1/4 \end{cases}",
        ],
        "wrong": ["2C if C > 1/4, 1/2 if C ≤ 1/4", "C for C<1/4, 1/2 for C>=1/4"],
        "uses “C”, not “c”": ["min(2c, 1/2)"],
    },
    "shrinking-dual": {"right": ["-1/4a - ar²", "-ar^2-1/4a for a>0"], "wrong": ["1/4a - ar²"]},
    "shrinking-multiplier": {"right": ["a* = 1/2r", "(2r)⁻¹"]},
    "rkhs-sum-norm": {"right": ["1/2a^2", "½a²"]},
    "ball-objective": {"right": ["max_i (K_ii - 2(Kα)_i + αᵀKα)"]},
}


def fits(result, outcome):
    if outcome in ("right", "wrong"):
        return result["verdict"] == outcome
    return result["verdict"] == "unread" and outcome in result["message"]


def test_answers_as_written_by_hand(questions):
    cases = [
        (box, typed, outcome)
        for box, outcomes in CASES.items()
        for outcome, attempts in outcomes.items()
        for typed in attempts
    ]
    asked = {box: questions[box].data | {"prompt": questions[box].prompt} for box in CASES}
    results = judged([([typed], asked[box]) for box, typed, _ in cases])
    assert [(c, r) for c, r in zip(cases, results, strict=True) if not fits(r, c[2])] == []


@pytest.mark.parametrize(
    ("meant", "typed", "verdict"),
    [
        ("sqrt(2)*x * cos(2*y)", "√2x cos 2y", "right"),
        (
            "sqrt(2*x) + cos(2)*y + e**(2*x) + log(2)*y + y/2",
            "√2x + cos 2y + e^2x + ln 2y + 1/2y",
            "right",
        ),
        ("sin(2*x) * cos(2*y)", "sin 2x cos 2y", "right"),
        ("sqrt(2*x) + sqrt(2)*y", "√2x + √2y", "wrong"),
        ("x/2 + 1/(2*y)", "1/2x + 1/2y", "wrong"),
        ("cos(2*x) + cos(2)*y", "cos 2x + cos 2y", "wrong"),
    ],
)
def test_each_notation_is_read_in_one_way_of_its_own(meant, typed, verdict):
    given = "given: x, y = 1 / (abs(number()) + 1), 1 / (abs(number()) + 2)"
    box = read_box(f"formula ?\n{given}\nexpect: {meant}\nanswer: {meant}")
    names = {name: getattr(math, name) for name in ("sqrt", "sin", "cos", "log", "e")}
    (result,) = judged([([typed], question(box, names).data)])
    assert result["verdict"] == verdict
