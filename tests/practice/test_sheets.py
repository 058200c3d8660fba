import hashlib

import numpy as np
import pytest

from probkernel.practice import KINDS, problem, sheet


def test_a_seed_gives_the_same_problems_everywhere():
    """Sheets are shared by seed. If you reword a problem on purpose, put the new digest here."""
    text = repr([problem(kind, seed) for kind in KINDS for seed in (*range(50), 10**15 - 1)])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0acc9250c7e83ec2"


def test_a_sheet_holds_each_problem_and_only_the_key_holds_solutions():
    student, key = sheet(7), sheet(7, solutions=True)
    for kind in KINDS:
        title, question, parts = problem(kind, 7)
        for text in (title, question, *(part.prompt for part in parts)):
            assert text in student
            assert text in key
        for part in parts:
            assert part.solution in key
            assert part.solution not in student


@pytest.mark.parametrize(
    "topics",
    [
        "least-norm,bayes",
        " Least Norm,  BAYES, ",
        "least_norm bayes least-norm",
        ("least", "norm,", "bayes"),
    ],
)
def test_topics_as_people_type_them(topics):
    headings = [line for line in sheet(3, topics).splitlines() if line.startswith("## ")]
    assert headings == ["## 1. The solution of least norm", f"## 2. {KINDS['bayes'].title}"]


def test_a_numpy_seed_is_the_same_seed():
    assert sheet(np.int64(7), "ridge") == sheet(7, "ridge")


@pytest.mark.parametrize("seed", [-1, 1.5, "7", None, True, 10**15])
def test_a_bad_seed(seed):
    with pytest.raises(ValueError, match=r"seed is .*whole number"):
        problem("joint", seed)


@pytest.mark.parametrize("topics", ["svm", "", [], ","])
def test_bad_topics_list_the_good_ones(topics):
    with pytest.raises(ValueError, match="choose from joint, bayes"):
        sheet(1, topics)
