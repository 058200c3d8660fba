from functools import partial
from math import isclose

from booktools.derivations import finite_space, probabilities, require


def any_test(people=probabilities(4)):
    """The groups are ill and positive, ill and negative, healthy and positive, and the rest."""
    require(all(people))
    D, healthy, T_plus, T_minus = [1, 1, 0, 0], [0, 0, 1, 1], [1, 0, 1, 0], [0, 1, 0, 1]
    P = finite_space(people)["P"]
    words = {"sensitivity": P(T_plus, given=[D]), "specificity": P(T_minus, given=[healthy])}
    words |= {"a population of whom": P(D), "one positive in": 1 / P(healthy, given=[T_plus])}
    words["In the table of (a),"] = sum(people) * P(T_minus)
    words |= {"rather than": P(T_minus, given=[D]), "it rewrites": P(T_minus, given=[healthy])}
    words |= {"That share": P(D), "it meets": P(healthy) / P(D), "two rates by": P(D)}
    words |= {"left side divides by the": sum(people) * P(T_plus), "has divided by": P(T_minus)}
    words["from the sensitivity"] = isclose(words["rather than"], 1 - words["sensitivity"])
    words["Most positives are false alarms"] = P(healthy, given=[T_plus]) > 0.5
    words["cut the risk about a thousandfold"] = 900 < P(D) / P(D, given=[T_minus]) < 1100
    mentioned = [sum(people) * P(healthy), sum(people) * P(healthy, T_plus)]
    return locals()


hiv = partial(any_test, people=[999, 1, 99, 98901])
cheap = partial(any_test, people=[900, 100, 4950, 94050])
