import random
from fractions import Fraction

import pandas as pd
import pytest

from probkernel.probability import Distribution, Screening, posterior, total_probability

TEST = Screening(prevalence="2%", sensitivity=0.95, specificity=0.9)


def test_exercise_5_2_matches_hypotheses_by_name():
    prior = {"male": 0.5, "female": "50%"}
    likelihood = pd.Series({"female": 0.01, "male": 0.1})
    assert total_probability(prior, likelihood) == Fraction("0.055")
    assert posterior(prior, likelihood) == {"male": Fraction(10, 11), "female": Fraction(1, 11)}


def test_exercise_5_3():
    test = Screening(prevalence=0.01, sensitivity=0.999, specificity=0.999)
    assert (test.given("+"), test.given("-")) == (Fraction(111, 122), Fraction(1, 98902))


def test_screening_agrees_with_counting_people():
    rng = random.Random(0)
    for _ in range(100):
        found, missed, alarmed, cleared = (rng.randrange(1, 1000) for _ in range(4))
        ill, healthy = found + missed, alarmed + cleared
        test = Screening(
            prevalence=ill / (ill + healthy), sensitivity=found / ill, specificity=cleared / healthy
        )
        assert test.given("+") == Fraction(found, found + alarmed)
        assert test.given("-") == Fraction(missed, missed + cleared)


@pytest.mark.parametrize(("positive", "negative"), [(0, 0), (2, 1), (1000, 1500)])
def test_each_result_multiplies_the_odds(positive, negative):
    odds = Fraction(2, 98) * Fraction(95, 10) ** positive * Fraction(5, 90) ** negative
    assert TEST.given("+" * positive + "-" * negative) == odds / (1 + odds)


def test_results_as_people_type_them():
    assert TEST.given("+, −, +") == TEST.given("++-")


def test_a_posterior_is_the_next_prior_however_long_the_run():
    belief = {"fair": 0.5, "bent": 0.5}
    for _ in range(1100):
        belief = posterior(belief, {"fair": 0.5, "bent": "0.99999"})
    assert belief["fair"] == 1 / (1 + Fraction(99999, 50000) ** 1100)
    assert "e-332" in repr(belief)


def test_a_tiny_prevalence_is_not_zero():
    assert Screening(prevalence=1e-20, sensitivity=1, specificity=1).given("+") == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Screening(prevalence=2, sensitivity=95, specificity=90), 'prevalence is 2.*"2%"'),
        (lambda: Screening(prevalence=0, sensitivity=1, specificity=1).given("+"), "probability 0"),
        (lambda: posterior({0: 0, 1: 1}, {0: 0.9, 1: 0}), "evidence has probability 0"),
        (lambda: posterior({"a": 1}, {"A": 1}), r"same hypotheses.*\['a', 'A'\]"),
        (lambda: total_probability({0: 0.1, 1: 0.01}, {0: 0.5, 1: 0.5}), "prior sum to 0.11"),
        (lambda: total_probability({"a": 1}, {"a": 10}), r"likelihood\['a'\] is 10"),
        (lambda: TEST.given("positive"), "results is 'positive'"),
        (lambda: TEST.given("+" * 20_001), "limit"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_densities_have_a_way_in_that_the_error_names():
    prior, density = {"a": 0.5, "b": 0.5}, {"a": 4.4, "b": 2.2}
    for rule in (posterior, total_probability):
        with pytest.raises(ValueError, match="densities=True"):
            rule(prior, density)
        with pytest.raises(ValueError, match="0 or more"):
            rule(prior, {"a": -1, "b": 2}, densities=True)
    assert posterior(prior, density, densities=True)["a"] == Fraction(2, 3)
    assert total_probability(prior, density, densities=True) == Fraction(33, 10)


@pytest.mark.parametrize("weight", [1, 2, 0.5])
def test_weights_have_a_way_in_that_the_error_names(weight):
    flat = dict.fromkeys([0.25, 0.5, 0.75], weight)
    heads = {p: p for p in flat}
    with pytest.raises(ValueError, match=r"Distribution\.from_weights"):
        posterior(flat, heads)
    after = posterior(Distribution.from_weights(flat), heads)
    assert after == {0.25: Fraction(1, 6), 0.5: Fraction(1, 3), 0.75: Fraction(1, 2)}
