import hashlib
import re
from itertools import pairwise

import numpy as np
import pytest

from probkernel.practice import EDITION, KINDS, problem, sheet

BEYOND = ["likelihood", "threshold", "normal-pair"]
STANDARD = [kind for kind in KINDS if kind not in BEYOND]


@pytest.mark.parametrize(
    ("kinds", "digest"), [(STANDARD, "e915851ef292d699"), (BEYOND, "766456539ddf8d30")]
)
def test_a_seed_gives_the_same_problems_everywhere(kinds, digest):
    """Sheets are shared by seed. After a rewording, put the new digest here.

    If numbers change, raise EDITION too.
    """
    text = repr([problem(kind, seed) for kind in kinds for seed in (*range(50), 10**15 - 1)])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_a_sheet_holds_each_problem_and_only_the_key_holds_solutions():
    student, key = sheet(7, "all"), sheet(7, "all", solutions=True)
    for kind in KINDS:
        title, question, parts = problem(kind, 7)
        for text in (title, question, *(part.prompt for part in parts)):
            assert text in student
            assert text in key
        for part in parts:
            assert part.solution in key
            assert part.solution not in student


def test_a_sheet_goes_beyond_the_books_two_only_on_request():
    assert len(STANDARD) == 13
    assert sheet(7) == sheet(7, STANDARD)
    assert sheet(7, "All") == sheet(7, STANDARD + BEYOND)
    assert re.findall("## .*", sheet(7, "normal pair, normal")) == [
        "## 1. Conditioning a normal pair",
        "## 2. Normal probabilities",
    ]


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


def test_both_copies_name_the_edition_and_the_key_opens_with_the_answers():
    student, key = sheet(7, "screening"), sheet(7, "screening", solutions=True)
    assert f"Edition {EDITION}. One mark for each of the 4 parts." in student
    top = key.partition("## 1.")[0]
    assert f"Edition {EDITION}." in top
    bare = [float(number) for number in re.findall(r"([\d.]+)\$", top)]
    assert bare == pytest.approx([part.answer for part in problem("screening", 7).parts], rel=1e-3)


@pytest.mark.parametrize("kind", KINDS)
def test_neighbours_never_repeat_a_question_and_every_part_has_a_hint(kind):
    for one, other in pairwise(problem(kind, seed) for seed in range(60)):
        asked = [{(p.question, part.prompt) for part in p.parts} for p in (one, other)]
        assert asked[0].isdisjoint(asked[1])
        assert all(part.hint for part in one.parts)


def test_at_most_a_third_of_the_tables_are_uncorrelated_and_never_two_in_a_row():
    zeros = [problem("joint", seed).parts[4].answer == 0 for seed in range(1, 51)]
    assert sum(zeros) <= 17
    assert (True, True) not in pairwise(zeros)


def test_a_numpy_seed_is_the_same_seed():
    assert sheet(np.int64(7), "ridge") == sheet(7, "ridge")


@pytest.mark.parametrize("seed", [-1, 1.5, "7", None, True, 10**15])
def test_a_bad_seed(seed):
    with pytest.raises(ValueError, match=r"seed is .*whole number"):
        problem("joint", seed)


@pytest.mark.parametrize("topics", ["lasso", "", [], ","])
def test_bad_topics_list_the_good_ones(topics):
    with pytest.raises(ValueError, match="choose from joint, bayes"):
        sheet(1, topics)
