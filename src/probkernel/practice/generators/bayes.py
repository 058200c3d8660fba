"""Three causes and one effect: total probability, then Bayes' rule in both directions."""

from fractions import Fraction
from typing import NamedTuple

from probkernel.practice.drawing import Dice, Draft, part
from probkernel.practice.markup import chain, dot, equals, frac, number, percent, table, times
from probkernel.probability import posterior, total_probability

HINTS = (
    "Imagine a thousand of them. How many are in each row, and how many of those are in $A$?",
    "What share of the sum in (a) comes from this row?",
    "Turn each rate into the rate of the opposite event, and do as in (a) and (b).",
)


class Story(NamedTuple):
    setting: str
    header: tuple[str, str, str]
    causes: tuple[str, str, str]
    item: str
    effect: str
    no_effect: str
    comes_from: str


STORIES = [
    Story(
        "A factory makes bolts on three machines. The table gives each machine's share of the "
        "bolts, and what percentage of its bolts are faulty.",
        ("Machine", "Share", "Faulty"),
        ("the old machine", "the new machine", "the hired machine"),
        "bolt",
        "is faulty",
        "is not faulty",
        "comes from",
    ),
    Story(
        "A shop sends its parcels in three ways. The table gives each one's share of the parcels, "
        "and what percentage of those parcels are late.",
        ("Sent by", "Share", "Late"),
        ("road", "rail", "air"),
        "parcel",
        "is late",
        "is not late",
        "goes by",
    ),
    Story(
        "A company gets email at three addresses. The table gives each address's share of the "
        "messages, and what percentage of its messages are spam.",
        ("Address", "Share", "Spam"),
        ("sales", "support", "accounts"),
        "message",
        "is spam",
        "is not spam",
        "is sent to",
    ),
    Story(
        "A grocer buys apples from three orchards. The table gives each orchard's share of the "
        "apples, and what percentage of its apples are bruised.",
        ("Orchard", "Share", "Bruised"),
        ("the hill", "the valley", "the coast"),
        "apple",
        "is bruised",
        "is not bruised",
        "comes from",
    ),
]


def generate(dice: Dice) -> Draft:
    (story,) = dice.in_turn(STORIES)
    prior = dict(enumerate(dice.tenths(3), 1))
    rates = dice.sample([1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30], 3)
    rate = {i: Fraction(r, 100) for i, r in enumerate(rates, 1)}
    cause = dict(enumerate(story.causes, 1))
    i, m = dice.sample(prior, 2)

    p = total_probability(prior, rate)
    after = posterior(prior, rate)
    otherwise = posterior(prior, {b: 1 - r for b, r in rate.items()})[m]
    not_updated = "That is the share before the evidence. Update it by Bayes' rule."

    rows = [[f"$H_{b}$: {cause[b]}", percent(prior[b]), percent(rate[b])] for b in prior]
    question = (
        f"{story.setting} One {story.item} is picked at random. Write $A$ for the event that it "
        f"{story.effect}, and $H_i$ for the event that it belongs to row $i$."
        f"\n\n{table(story.header, rows)}"
    )
    overall = part(
        f"Find the probability that the {story.item} {story.effect}.",
        p,
        [
            (sum(rate.values(), Fraction(0)), "You added the rates. Weight each by its share."),
            (sum(rate.values(), Fraction(0)) / 3, "You averaged the rates, but the shares differ."),
        ],
        f"$P(A) {equals(p)}$. Exactly one of $H_1$, $H_2$ and $H_3$ happens, so by the law of "
        "total probability",
        chain(
            "P(A)",
            r"\sum_i P(A \mid H_i) \, P(H_i)",
            dot(rate.values(), prior.values(), 2),
            result=p,
        ),
    )
    seen = rf"P(H_{i} \mid A)"
    blame = part(
        f"The {story.item} {story.effect}. Find the probability that it {story.comes_from} "
        f"{cause[i]}.",
        after[i],
        [
            (rate[i], rf"That is $P(A \mid H_{i})$: the conditioning is reversed."),
            (rate[i] * prior[i], rf"That is $P(A \cap H_{i})$. Divide it by $P(A)$."),
            (rate[i] / sum(rate.values()), "You compared the rates and ignored the shares."),
            (prior[i], not_updated),
        ],
        f"${seen} {equals(after[i])}$. By Bayes' rule, with $P(A)$ from (a),",
        chain(
            seen,
            frac(rf"P(A \mid H_{i}) \, P(H_{i})", "P(A)"),
            frac(times(rate[i], prior[i]), number(p)),
            result=after[i],
        ),
        f"Or count: of 1000 {story.item}s we expect ${number(1000 * p)}$ to be in $A$, and "
        f"${number(1000 * rate[i] * prior[i])}$ of those to be in $H_{i}$.",
    )
    unseen = rf"P(H_{m} \mid \neg A)"
    clear = part(
        f"Suppose instead that the {story.item} {story.no_effect}. Find the probability that it "
        f"{story.comes_from} {cause[m]}.",
        otherwise,
        [
            (1 - rate[m], rf"That is $P(\neg A \mid H_{m})$: the conditioning is reversed."),
            (1 - after[m], rf"That is $1 - P(H_{m} \mid A)$, which negates $H_{m}$ and not $A$."),
            ((1 - rate[m]) * prior[m], rf"That is $P(\neg A \cap H_{m})$. Divide by $P(\neg A)$."),
            (prior[m], not_updated),
        ],
        rf"${unseen} {equals(otherwise)}$. Use Bayes' rule again, now with the evidence $\neg A$:",
        chain(
            unseen,
            frac(rf"P(\neg A \mid H_{m}) \, P(H_{m})", r"P(\neg A)"),
            frac(rf"(1 - {number(rate[m])}) \cdot {number(prior[m])}", f"1 - {number(p)}"),
            result=otherwise,
            hang=True,
        ),
    )
    return question, [overall, blame, clear]
