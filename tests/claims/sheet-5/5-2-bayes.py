from numpy import array, isclose, repeat

from booktools.derivations import finite_space, probabilities


def by_counting(code):
    """A thousand people, one entry each."""
    a, b = code("total_probability"), code("p = posterior")
    M, C = (repeat(flags, [50, 450, 5, 495]) == 1 for flags in ([1, 1, 0, 0], [1, 0, 1, 0]))
    yield "That counts only the colour-blind men", isclose(a["both"]["male"], (M & C).mean())
    yield "the chance of a woman", isclose(float(1 - b["p"]), (~M)[C].mean())
    rate = isclose(a["likelihood"]["male"], C[M].mean())
    yield "the share of the men who are colour-blind", rate
    yield "we ask what share of them are men", isclose(float(b["p"]), M[C].mean())
    yield "its denominator is the answer to (a)", isclose(float(a["total"]), C.mean())
    choir, men, women = float(code("choir")["in_choir"]), C[M].sum(), C[~M].sum()
    yield "nine women to every man", isclose(choir, men / (men + 9 * women))
    yield "Few men are colour-blind", a["likelihood"]["male"] < 0.5
    yield "the second by all the colour-blind", isclose(float(b["p"]), (M & C).sum() / C.sum())


def any_population(masses=probabilities(4)):
    P = finite_space(masses + 0.1)["P"]
    M, C = array([[1, 1, 0, 0], [1, 0, 1, 0]]) == 1
    piece = isclose(P(C, M), P(C, given=[M]) * P(M))
    yield "Each piece is a rate within a group times that group's share of everyone", piece
    before, after = P(M) / P(~M), P(M, given=[C]) / P(~M, given=[C])
    multiplies = isclose(after / before, P(C, given=[M]) / P(C, given=[~M]))
    yield "evidence multiplies the odds by the ratio of its chances in the two groups", multiplies
