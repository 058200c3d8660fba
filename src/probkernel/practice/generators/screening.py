"""A test for a rare disease, whose sensitivity and specificity differ."""

from fractions import Fraction

from probkernel.practice.drawing import Dice, Draft, part
from probkernel.practice.markup import chain, dot, equals, frac, number, percent, times
from probkernel.probability import Screening, total_probability

PEOPLE = 100_000
HINTS = (
    "A positive result comes from someone ill or from someone healthy.",
    "What share of the positives in (a) are ill?",
    "How often does the test miss someone who is ill?",
    "Find the chance of two positives for the ill and for the healthy. Only then mix them.",
)


def generate(dice: Dice) -> Draft:
    (per_thousand,) = dice.in_turn([1, 20, 4, 50, 10, 2, 40, 5, 100, 30])
    ill = Fraction(per_thousand, 1000)
    rates = dice.sample([70, 75, 80, 85, 90, 92, 94, 95, 96, 97, 98, 99], 2)
    found, cleared = (Fraction(rate, 100) for rate in rates)
    test = Screening(prevalence=ill, sensitivity=found, specificity=cleared)
    swapped = Screening(prevalence=ill, sensitivity=cleared, specificity=found)
    healthy, missed, alarmed = 1 - ill, 1 - found, 1 - cleared
    prior = {"ill": ill, "healthy": healthy}
    positive = total_probability(prior, {"ill": found, "healthy": alarmed})
    once, despite, twice = test.given("+"), test.given("-"), test.given("++")
    mixed_up = "You swapped the sensitivity and the specificity."

    question = (
        f"A disease affects {percent(ill)} of a population. A test for it has a sensitivity of "
        f"{percent(found)} and a specificity of {percent(cleared)}. A person is picked at random "
        "and tested. Write $D$ for having the disease, $T^+$ for a positive result and $T^-$ for "
        "a negative one."
    )
    overall = part(
        "Find the probability that the test is positive.",
        positive,
        [
            (found * ill, "That counts only the true positives. Add the false ones."),
            (found + alarmed, "You added the two rates. Weight each by the size of its group."),
            (found * ill + cleared * healthy, "The specificity is the rate of true *negatives*."),
        ],
        rf"$P(T^+) {equals(positive)}$. The sensitivity is $P(T^+ \mid D)$ and the specificity is "
        rf"$P(T^- \mid \neg D)$, so "
        rf"$P(T^+ \mid \neg D) = 1 - {number(cleared)} {equals(alarmed)}$. "
        "By the law of total probability,",
        chain(
            "P(T^+)",
            "P(T^+ \\mid D) \\, P(D) \\\\\n&\\quad + P(T^+ \\mid \\neg D) \\, P(\\neg D)",
            dot([found, alarmed], [ill, healthy]),
            result=positive,
            hang=True,
        ),
    )
    if_positive = part(
        "The test is positive. Find the probability that the person has the disease.",
        once,
        [
            (found, r"That is the sensitivity, $P(T^+ \mid D)$: the conditioning is reversed."),
            (found / (found + alarmed), "You ignored the base rate: most people are healthy."),
            (found * ill, r"That is $P(T^+ \cap D)$. Divide it by $P(T^+)$."),
            (swapped.given("+"), mixed_up),
        ],
        rf"$P(D \mid T^+) {equals(once)}$. By Bayes' rule,",
        chain(
            r"P(D \mid T^+)",
            frac(r"P(T^+ \mid D) \, P(D)", "P(T^+)"),
            frac(times(found, ill), number(positive)),
            result=once,
        ),
        f"Or count {PEOPLE:,} people. Of the {int(PEOPLE * ill):,} who are ill, "
        f"{int(PEOPLE * ill * found):,} test positive, and so do "
        f"{int(PEOPLE * healthy * alarmed):,} of the healthy. The share of the positives who are "
        f"ill is ${frac(PEOPLE * ill * found, PEOPLE * positive)}$.",
    )
    if_negative = part(
        "Suppose instead that the test is negative. Find the probability of the disease.",
        despite,
        [
            (missed, r"That is $P(T^- \mid D)$: the conditioning is reversed."),
            (1 - once, r"That is $1 - P(D \mid T^+)$, which negates $D$ and not the result."),
            (1 - despite, "That is the probability that the person is healthy."),
            (swapped.given("-"), mixed_up),
        ],
        rf"$P(D \mid T^-) {equals(despite)}$. The test misses the disease with probability "
        rf"$P(T^- \mid D) = 1 - {number(found)} {equals(missed)}$, so by Bayes' rule",
        chain(
            r"P(D \mid T^-)",
            frac(r"P(T^- \mid D) \, P(D)", "1 - P(T^+)"),
            frac(times(missed, ill), f"1 - {number(positive)}"),
            result=despite,
        ),
    )
    true, false = found**2 * ill, alarmed**2 * healthy
    if_twice = part(
        "Suppose instead that the person is tested twice and both results are positive. The two "
        "results are independent among the ill, and also among the healthy. Find the probability "
        "of the disease.",
        twice,
        [
            (once, "That uses only one result. The second is further evidence."),
            (once**2, "You squared the posterior. Square the two likelihoods instead."),
            (
                true / positive**2,
                "The denominator is not $P(T^+)^2$: the results are independent only within "
                "each group.",
            ),
        ],
        rf"$P(D \mid E) {equals(twice)}$, where $E$ is the event of two positives. Within each "
        "group the probabilities of the two results multiply:",
        chain(r"P(E \cap D)", rf"{number(found)}^2 \cdot {number(ill)}", result=true),
        chain(r"P(E \cap \neg D)", rf"{number(alarmed)}^2 \cdot {number(healthy)}", result=false),
        chain(
            r"P(D \mid E)",
            frac(r"P(E \cap D)", r"P(E \cap D) + P(E \cap \neg D)"),
            frac(number(true), f"{number(true)} + {number(false)}"),
            result=twice,
            hang=True,
        ),
    )
    return question, [overall, if_positive, if_negative, if_twice]
