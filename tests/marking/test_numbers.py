"""Numbers, vectors and matrices as people type them, before the judge that the browser uses."""

import math

import pytest

from booktools.page.marking import judged
from booktools.page.questions import value

RIGHT, WRONG, UNREAD = "Right.", "Not right.", "Unread"
CUT = "Right. You cut"
MORE, EXACT = "More digits", "Close, but this answer must"
ROUNDING, UNEQUAL = "Close, but not right to", "Close, but not equal"

# For each answer: how the message starts, and what is typed, with | between the attempts.
CASES = {
    10 / 11: {
        RIGHT: "10/11|50/55| 10 / 11 |0.909|0,909|.91|,91|0. 91|0·91|90.9 %|91%|90,9%|91 per cent"
        "|≈ 0.91|=10/11|~.91|about 0.91|p = 0.91|0.91.|+0.91|9.1e-1|0.05/0.055|1 - 1/11|10÷11"
        r"|10 in 11|$\frac{10}{11}$|０．９１|0.9090...|0.9090…|0.909 091|0.90909090909090909091"
        "|10/11 (0.909)|0.909 (10/11)|10/11 (≈ 91%)|0.91 or 91%|ten out of 11",
        "Read as a decimal. Right.": "10/11 ≈ 0.909",
        CUT: "0.909090|0.9090|90.90%",
        MORE: "0.9|90%|1|9e-1",
        ROUNDING: "0.90|0.910|0.92",
        UNEQUAL: "909/1000|91/100",
        "If that is a percentage": "90.9|91",
        WRONG: "0.8|0.95|-0.91|0|9.1|0.91%",
        "Read as 1.1. Not": "11/10",
        "Read as a decimal. Not": "10/11 = 0.5",
        UNREAD: "dunno|0.9.1|1 2|10:11|>= 0.91|(10/11|10/|/|.|-|%|=|NaN|Infinity|0.91 or 0.1|1 > 0",
        "That has no value: it divides by 0": "1/0|0/0",
        "That has no value: it takes a root": "√(-1)",
        "That is too large": "9^9^9|1000!",
        "There is no answer yet": "|  ",
        "That is over 500 characters": "9" * 100_000,
    },
    1 / 98_902: {
        RIGHT: "1/98902|1/98 902|1/98'902|1.0e-5|1.01E-05|1,01e−5|1.01 × 10^-5|1.01x10^(-5)"
        r"|1.01·10⁻⁵|1.01*10**-5|1.01 \times 10^{-5}|0.0000101|0.000 010 1|0.00101%",
        "Read as 0.000010111. Right.": "1/98,902|1/98.902|1 in 98,902",
        MORE: "1e-5|0.00001|0|0.001%",
        WRONG: "1.01e-4|1.01e5",
    },
    1e-5: {RIGHT: "1e-5|10^-5|0.00001|0.001%|1/100000", WRONG: "1.2e-5"},
    -0.025: {RIGHT: "-0.025|−0.025|– 0,025|-1/40|1/-40|−2.5%|-0.02500|minus .025", WRONG: "0.025"},
    0.4875: {RIGHT: "0.487|0.488|0.49|39/80", ROUNDING: "0.48|0.4876", MORE: "0.5", WRONG: "0"},
    0.1 + 0.2: {RIGHT: "0.3|0.30|30%|3/10"},
    0.0996: {RIGHT: "0.10|0.100|1.0e-1", MORE: "0.1"},
    1.5: {RIGHT: "1.5|1,5|1 1/2|1½|3/2|1.50", "Read as a decimal. Right.": "1,500|1.500"},
    121.4: {RIGHT: "121|120|1.2e2", MORE: "100", ROUNDING: "122|121.0", WRONG: "120.0"},
    math.sqrt(8): {RIGHT: "2√2|2 sqrt 2|2*sqrt(2)|√8|8^(1/2)|2.83|2.8", UNEQUAL: "17/6"},
    math.exp(-0.5): {RIGHT: "exp(-1/2)|e^-0.5|1/√e|0.61"},
    3 * math.e / (3 * math.e + 1): {
        RIGHT: "0.75e/(0.75e+0.25)",
        "Read as 0.890768. Right.": "3e/(3e+1)",
    },
    1 / (2 * math.pi): {"Read as 0.159155. Right.": "1/2pi"},
    math.pi / 2: {"Read as 1.5708. Right.": "1/2pi"},
    0: {RIGHT: "0|-0|0.0|0/5|0%|0.3 - 3 * 0.1", WRONG: "0.01|1e-20"},
    math.log(2) / 2: {
        RIGHT: r"ln(2)/2|(ln 2)/2|ln2/2|\frac{\ln 2}{2}|np.log(2)/2|0.347 hours|0.35h"
    },
    math.sqrt(2 / math.log(4)): {RIGHT: "sqrt(2/ln 4)|σ < 1.2|0 < sigma < 1.2011|σ ≤ 1.20"},
    220: {RIGHT: r"C(12,3)|12!/(3!9!)|12C3|12 choose 3|\binom{12}{3}|comb(12, 3)|220 features"},
    2e6: {RIGHT: "2 million|2·10⁶"},
    110: {RIGHT: "1.1 × 10^2"},
    -4: {RIGHT: "-2^2|-2²|(-4)"},
    286: {RIGHT: "286|286.0|286.|2.86e2|572/2", WRONG: "290|2.9e2|300", EXACT: "287|286.1"},
    2.9999999999999996: {RIGHT: "3|3.0|√3·√3"},
    1: {"Read as a decimal. Right.": "1,000|1.000"},
    1000: {"Read as a decimal. Right.": "1,000|1.000", RIGHT: "1 000|1e3|10^3"},
    7: {"Read as a decimal, or as a decimal. Not right.": "1,000"},
    100_000: {"Read as a decimal. Right.": "100,000", RIGHT: "1,00,000|100\u202f000"},
    1_234_567.5: {RIGHT: "1,234,567.5|1.234.567,5"},
    10**12: {RIGHT: "1,000,000,000,000", EXACT: "1,000,000,000,001"},
}


def asking(answer, slips=(), tolerance=0):
    data = value("", answer, [(slip, "") for slip in slips], tolerance).data
    return data | {"prompt": "The number of features, or hours"}


def said(result):
    readings = [reading.get("value", "a decimal") for reading in result.get("readings", [])]
    return f"Read as {', or as '.join(readings)}. " * bool(readings) + result["message"]


def is_as_expected(result, start):
    if start == UNREAD:
        return result["verdict"] == "unread"
    if start == RIGHT:
        return said(result) == RIGHT
    return said(result).startswith(start) and (result["verdict"] == "right") == (RIGHT in start)


def test_numbers_are_understood_as_people_type_them():
    cases = [
        (typed, answer, start)
        for answer, outcomes in CASES.items()
        for start, attempts in outcomes.items()
        for typed in attempts.split("|")
    ]
    results = judged([([typed], asking(answer)) for typed, answer, _ in cases])
    pairs = zip(cases, results, strict=True)
    assert [(case, said(r)) for case, r in pairs if not is_as_expected(r, case[2])] == []


def test_a_power_of_ten_is_right_only_where_two_digits_round_to_it():
    cases = [("10", 9.8), ("0.10", 0.096), ("10", 9.96), ("0.10", 0.0996), ("10", 10.4)]
    results = judged([([typed], asking(answer)) for typed, answer in cases])
    assert [result["verdict"] for result in results] == ["almost"] * 2 + ["right"] * 3


def test_every_right_rounding_is_accepted_and_its_neighbours_are_not():
    answers = [(-1) ** n * math.sqrt(n + 0.5) * 10.0 ** (n % 11 - 7) for n in range(200)]
    right, wrong = [], []
    for answer in answers:
        for places in range(1, 6):
            mantissa, exponent = f"{answer:.{places}e}".split("e")
            if abs(rounded := float(f"{mantissa}e{exponent}")) != 1:
                right.append(([f"{mantissa}e{exponent}"], asking(answer)))
            for step in (-1, 1):
                beside = float(mantissa) + step * 10**-places
                typed = f"{beside:.{places}f}e{exponent}"
                is_cut = places > 1 and abs(float(typed)) < abs(answer) < abs(rounded)
                if abs(beside) >= 1 and abs(float(mantissa)) > 1:
                    (right if is_cut else wrong).append(([typed], asking(answer)))
    assert {result["verdict"] for result in judged(right)} == {"right"}
    assert "right" not in {result["verdict"] for result in judged(wrong)}


@pytest.mark.parametrize(
    ("answer", "verdict", "attempts"),
    [
        ([2, -1], "right", "(2, -1)|2,-1|2 -1|[2; -1]|(2, −1)ᵀ|a = (4/2, -1)|np.array([2, -1])"),
        ([2, -1], "wrong", "(-1, 2)|2 1"),
        ([2, -1], "unread", "2|(2, -1, 0)|(2, x)"),
        ([2 / 3, 0.5], "right", "0.67, 1/2|(0,667; 0,5)|(4, 3)/6"),
        ([2 / 3, 0.5], "almost", "0.7, 0.5"),
        (
            [[1, 2], [3, 4]],
            "right",
            r"1, 2; 3, 4|[1 2; 3 4]|[[1,2],[3,4]]|\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}",
        ),
        ([[1, 2], [3, 4]], "wrong", "1, 3; 2, 4"),
        ([[1, 2], [3, 4]], "unread", "1, 2, 3, 4|1, 2; 3"),
    ],
)
def test_vectors_and_matrices(answer, verdict, attempts):
    results = judged([([typed], asking(answer)) for typed in attempts.split("|")])
    assert [result["verdict"] for result in results] == [verdict] * len(results)
