"""The parser in its four dialects, its limits, and random input."""

import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

from booktools.page.boxes import read_box
from booktools.page.marking import judged
from booktools.page.questions import question, value

GIVEN = "given: n = whole(2, 4); x, y, alpha, K = vector(n), vector(n), vector(n), matrix(n, n)"
DIALECTS = {
    "alpha @ K @ alpha": [
        *["alpha^T K alpha", "alpha'K alpha", "αᵀKα", r"\alpha^\top K \alpha", "alpha @ K @ alpha"],
        *["alpha.T @ K @ alpha", "sum_i sum_j alpha_i alpha_j K_ij", "<alpha, K alpha>"],
        *[r"\sum_{i,j=1}^n \alpha_i K_{ij} \alpha_j", "J(α) = α·(Kα)", "Σᵢ αᵢ (Kα)ᵢ"],
    ],
    "(x - y) @ (x - y)": [
        *["||x - y||^2", "norm(x-y)^2", "‖x − y‖²", r"\|x-y\|^2", "np.linalg.norm(x - y)**2"],
        *["|x-y|^2", r"\left\lVert x-y \right\rVert_2^2", "np.sum((x - y)**2)", "(x-y).dot(x-y)"],
    ],
    "x[0] * x[1]": ["x1 x2", "x_1*x_2", "x₁x₂", "x_1 x_{2}", "x[0] * x[1]", "x1x2", "𝑥₁ · 𝑥₂"],
    "alpha.sum()": [
        *["sum_i alpha_i", "sum_{i=1}^n alpha_i", "Σᵢ αᵢ", r"\sum_{i=1}^n \alpha_i", "Σ αi"],
        *["sum(alpha)", "alpha.sum()", "sum(alpha[i] for i in range(n))", "sum(i=1..n) alpha_i"],
    ],
    "abs(x).sum()": ["‖x‖₁", "||x||_1", "norm(x, ord=1)", "sum(|x|)", "sum_i |x_i|"],
    "1.0 * (x[0] >= y[0])": [
        *["1[x1 >= y1]", "1 if y1 <= x1 else 0", r"\mathbb{1}_{\{x_1 \ge y_1\}}", "int(x1>=y1)"],
        r"\begin{cases} 1 & \text{if } x_1 \geq y_1 \\ 0 & \text{otherwise} \end{cases}",
    ],
}


def formula(expected, answer):
    return question(read_box(f"formula ?\n{GIVEN}\nexpect: {expected}\nanswer: {answer}"), {}).data


@pytest.mark.parametrize("expected", DIALECTS)
def test_every_dialect_means_the_same(expected):
    texts = DIALECTS[expected]
    data = formula(expected, texts[0])
    results = judged([([text], data) for text in [*texts, f"2({texts[0]}) + 1"]])
    assert [(t, r) for t, r in zip(texts, results, strict=False) if r["verdict"] != "right"] == []
    assert results[-1]["verdict"] == "wrong"


@pytest.mark.parametrize(
    ("box", "typed", "message"),
    [
        ("quadratic-map", "(x1^2, x1 z2)", "“z” is not a symbol"),
        ("quadratic-map", "(x1^2, x1 x2", "ends too early. It needs a “)”"),
        ("quadratic-map", "x1^2 + * x2", "stopped at “* x2”, after “x1^2 +”"),
        ("quadratic-map", "(x1, x3)", "a vector of 2 entries has no entry 3"),
        ("matrix-map", "x A", "a vector of 2 entries cannot multiply a 2 × 2 matrix"),
        ("lad-objective", "K alpha - y", "that is a vector of 2 entries, but this answer is a n"),
        ("lad-objective", "no idea at all", "“idea” is not a symbol"),
        ("lad-prediction", "k(x)", "takes 2 arguments"),
        ("homogeneous-count", "9^9^9", "too large"),
        ("homogeneous-count", "sum_{i=1}^{10^9} i", "over 150,000 steps"),
        ("homogeneous-count", "C(10^15, 10^14)", "over 150,000 steps"),
        ("homogeneous-count", "(" * 10_000, "over 500 characters"),
        ("homogeneous-count", "(" * 100 + "d" + ")" * 100, "nested over 40 deep"),
        ("quadratic-map", "⊗".join("x" * 60), "over 150,000 steps"),
        ("lad-objective", "tr(K^(10^12))", "over 150,000 steps"),
        ("parallelogram", "x^T x\n" * 99, "over 30 lines"),
        ("parallelogram", "LHS\n= 2xy", "Line 2: The shapes do not fit"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_not_called_wrong(questions, box, typed, message):
    (result,) = judged([([typed], questions[box].data)])
    assert result["verdict"] == "unread"
    assert message in result["message"]


def arithmetic(rng, depth):
    """A random expression in a random dialect, and its value by Python's own arithmetic."""
    if not depth:
        n = rng.randint(1, 9)
        return str(n), n
    (a, x), (b, y) = arithmetic(rng, depth - 1), arithmetic(rng, rng.randrange(depth))
    forms, result = rng.choice(
        [
            (["A + B"], x + y),
            (["A - (B)", "A − (B)"], x - y),
            (["(A)*(B)", "(A)(B)", r"(A) \cdot (B)", "(A) × (B)"], x * y),
            (["(A)/(1 + (B)^2)", r"\frac{A}{1 + (B)**2}", "(A) ÷ (1 + (B)²)"], x / (1 + y * y)),
            (["sqrt(abs(A))", "√(|(A)|)", r"\sqrt{\lvert (A) \rvert}"], math.sqrt(abs(x))),
            (["ln(2 + (A)^2)", "np.log(2 + (A)**2)"], math.log(2 + x * x)),
            (["max(A, B)", "np.maximum(A, B)"], max(x, y)),
        ]
    )
    return rng.choice(forms).replace("A", a).replace("B", b), result


def test_random_arithmetic_has_pythons_value():
    rng = random.Random(0)
    cases = [arithmetic(rng, 3) for _ in range(400)]
    cases = [(text, x) for text, x in cases if abs(x) > 1e-6 and not 0 < abs(x - round(x)) < 1e-6]
    results = judged([([text], value("", x, [], 0).data) for text, x in cases])
    assert [c for c, r in zip(cases, results, strict=True) if r["verdict"] != "right"] == []


PIECES = r"""
x y A K X alpha α λ n d p i j k T e 0 1 2 10 0.5 1e9 , , ; ( ) ( ) [ ] { } | ‖ < > = + - *
/ ^ ^ _ _ ! % ' . @ · ² ᵀ ₁ ᵢ sum Σ max norm sqrt exp ln C inv diag where if else for in range to
\frac \binom \sum \begin{cases} \end{cases} \\ & ? : $ … ½ é 😀 constructor <b>""".split()


@pytest.mark.parametrize("seed", range(2))
def test_any_text_gets_a_verdict(questions, seed):
    """Half of the texts are soup, and half are right answers with a piece put in or cut out."""
    rng = random.Random(seed)
    typed = [q.data for q in questions.values() if "samples" in q.data]
    typed += [questions[name].data for name in ("one-sigma", "row-part", "ridge-gram")]

    def spoilt(text):
        if rng.random() < 0.5:
            return rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.randint(1, 9)))
        at = rng.randint(0, len(text))
        return text[:at] + rng.choice(["", *PIECES]) + text[at + rng.randint(0, 2) :]

    attempts = []
    for data in rng.choices(typed, k=1500):
        texts = list(rng.choice(data.get("answers", [["(1, 2/3)"], ["sqrt(2)/2"]])))
        field = rng.randrange(len(texts))
        texts[field] = spoilt(texts[field])
        attempts.append((texts, data))
    results = judged(attempts)  # which raises if the judge does
    assert {result["verdict"] for result in results} >= {"right", "wrong", "unread"}
    assert [r for r in results if "undefined" in r["message"] or "NaN" in r["message"]] == []


def test_any_rotation_of_a_feature_map_is_right(questions):
    rng = np.random.default_rng(0)
    features = ["x1^2", "sqrt(2) x1 x2", "x2^2"]
    attempts = []
    for stretch in [1] * 10 + [1.1] * 10:
        Q = stretch * np.linalg.qr(rng.normal(size=(4, 3)))[0]
        rows = [" + ".join(map("{:.12f} {}".format, row, features, strict=True)) for row in Q]
        attempts.append(([", ".join(rows)], questions["quadratic-map"].data))
    assert [result["verdict"] for result in judged(attempts)] == ["right"] * 10 + ["wrong"] * 10


def test_a_witness_is_right_exactly_when_its_sum_is_negative(questions):
    rng = np.random.default_rng(0)
    cases = [rng.integers(-3, 4, size=(2, rng.integers(2, 5))) for _ in range(200)]
    typed = [[", ".join(map(str, row)) for row in case] for case in cases]
    results = judged([(texts, questions["tent-witness"].data) for texts in typed])
    negative = [bool(c @ (1 - abs(x[:, None] - x)) @ c < 0) for x, c in cases]
    assert [r["verdict"] for r in results] == ["right" if n else "wrong" for n in negative]


@pytest.mark.parametrize("name", ["first", "second"])
def test_model_labelled_answers_get_their_verdict(questions, name):
    """Each set was written by a model that had seen the questions and nothing of the judge."""
    cases = json.loads(Path(__file__).with_name(f"answers-{name}.json").read_text(encoding="utf-8"))
    attempts = [
        (case["typed"], questions[case["box"]].data | {"prompt": questions[case["box"]].prompt})
        for case in cases
    ]
    pairs = list(zip(cases, judged(attempts), strict=True))
    excused = ["1.0e-5"]  # these digits fit a slip too, so the box asks for another
    missed = [c for c, r in pairs if (r["verdict"] == "right") != c["right"]]
    assert [case for case in missed if case["typed"] != excused] == []
    assert sum(r["verdict"] == "unread" for _, r in pairs) <= 2  # wrong, and of the wrong shape
