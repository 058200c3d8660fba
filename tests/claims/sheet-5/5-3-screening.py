from numpy import allclose, isclose, repeat

from probkernel import Screening


def people(*counts):
    return (repeat(flags, counts) == 1 for flags in ([1, 1, 0, 0], [1, 0, 1, 0]))


def unequal_rates(code):
    (D, T), test = people(900, 100, 4950, 94050), code("swapped")["cheap"]
    sensitivity, specificity = float(test.sensitivity), float(test.specificity)
    yield "is the share of the ill who test positive", isclose(sensitivity, T[D].mean())
    yield "is the share of the healthy who test negative", isclose(specificity, (~T)[~D].mean())
    yield "test misses. That is a rate among the ill", isclose(1 - sensitivity, (~T)[D].mean())
    even = Screening(prevalence="50%", sensitivity="90%", specificity="95%").given("+")
    right = isclose(float(even), T[D].mean() / (T[D].mean() + T[~D].mean()))
    yield "That would be right if half of the population were ill", right


def hiv(code):
    (D, T), c = people(999, 1, 99, 98901), code("true_positive")
    alarm = isclose(float(1 - c["after_positive"]), (~D)[T].mean())
    yield "the chance that this positive result is a false alarm", alarm
    yield "counts all positive results, true and false", isclose(c["positive"], T.mean())
    errors = [1 - c["sensitivity"], 1 - c["specificity"]]
    yield "errs on one in a thousand of each group", allclose(errors, 0.001)
    healthy = float(1 - code("true_negative")["after_negative"])
    yield "the chance of being healthy", isclose(healthy, (~D)[~T].mean())
    yield "just one of them is ill", isclose((1 - healthy) * sum(~T), 1)
    by_the_ill = isclose((D & T).sum() / D.sum(), c["sensitivity"])
    yield "the right side by the 1,000 who are ill", by_the_ill
    unweighted = T[D].mean() / (T[D].mean() + T[~D].mean())
    yield "both mistakes give the same number", isclose(unweighted, T[D].mean())


def prevalence(code):
    rare, c = code('"+-"')["rare"], code("geomspace")
    yield "the ill are as rare as the test's errors", rare.prevalence == 1 - rare.specificity
    curve = c["ill_if_positive"]
    climbs = allclose(curve(c["grid"][[0, -1]]), [0, 1], atol=0.05)
    yield "climbs from near zero to near one", climbs
    yield "passes one half at a prevalence of one in a thousand", isclose(curve(0.001), 0.5)
    again = isclose(curve(curve(0.001)), float(rare.given("++")))
    yield "the answer after the first test is the base rate for the second", again
    cancel = rare.given("+-") == rare.prevalence
    yield "a positive and a negative cancel, and leave us at the prevalence", cancel
