"""The problems of the practice page, as one file of HTML for each sheet."""

from functools import cache, partial
from string import ascii_lowercase

from markdown import Markdown

from booktools.cache import cached, digest
from booktools.page.boxes import read_box
from booktools.page.questions import NEXT, Question, question, value
from booktools.site.answer_boxes import box
from booktools.tex.evaluate import evaluate
from booktools.tex.tokens import tokenize
from probkernel.practice import EDITION, KINDS, Part, Problem, problem
from probkernel.practice.kinds import STANDARD
from probkernel.practice.records import Evidence
from probkernel.practice.sheets import bare_answers, instructions, marks

LEARN = {  # the section that teaches each kind
    "joint": "lessons/1-probability.md#moments",
    "bayes": "lessons/1-probability.md#conditioning",
    "screening": "lessons/1-probability.md#conditioning",
    "normal": "lessons/1-probability.md#the-normal-distribution",
    "dimension": "lessons/3-feature-maps.md#cost",
    "feature-map": "lessons/3-feature-maps.md#kernels",
    "kernel-or-not": "lessons/3-feature-maps.md#new-kernels",
    "gram": "lessons/3-feature-maps.md#common-kernels",
    "ridge": "lessons/4-kernel-ridge.md#kernel-ridge",
    "least-norm": "lessons/2-linear-algebra.md#row-and-null-space",
    "kernelize": "lessons/5-representer.md#recipe",
    "representer": "lessons/5-representer.md#theorem",
    "svm": "lessons/6-svm.md#support-vectors",
    "likelihood": "lessons/8-estimating.md#likelihood",
    "threshold": "lessons/8-estimating.md#bayes-classifier",
    "normal-pair": "lessons/9-covariance.md#conditioning",
}
OBJECTIVE = (
    "n = whole(2, 4); alpha, y = vector(n), vector(n); K = (lambda F: F @ F.T)(matrix(n, 3))"
)
PROMPTS = {
    "formula": "Check your formula for $J$ too, for any $n$. Write `sum_i` for a sum over $i$.",
    "map": r"Show it with a feature map $\varphi(x)$: list its coordinates, in terms of $x$.",
    "witness": r"Show it with points, and weights $c$ for which $c^\top K c < 0$.",
}
SEEDS = range(1, 51)
EXTENSIONS = ["booktools.site.extension", "attr_list", "md_in_html", "tables", "smarty"]


@cached
def practice_files(judge: str) -> dict[str, str]:
    """What docs/assets/practice/page.js loads, by path. `judge` is there for the cache."""
    return {f"assets/practice/sheets/{seed}.html": sheet_html(seed) for seed in SEEDS}


def sheet_html(seed: int) -> str:
    converter = Markdown(extensions=EXTENSIONS)

    def element(tag: str, attributes: str, *blocks: str) -> str:
        html = converter.reset().convert("\n\n".join(blocks))
        return f"<{tag} {attributes}>\n{html}\n</{tag}>\n"

    problems = {kind: problem(kind, seed) for kind in KINDS}
    standard = [problems[kind] for kind in STANDARD]
    html = element("header", 'class="for-student"', instructions(standard))
    html += element("header", 'class="for-key"', bare_answers(standard))
    for position, (kind, (title, setting, parts)) in enumerate(problems.items(), 1):
        blocks = [f"## {position}. {title}", f"{marks(len(parts))}\n{{ .marks }}", setting]
        for letter, part in zip(ascii_lowercase, parts, strict=False):
            blocks += part_markdown(part, kind, seed, letter)
        attributes = f'data-kind="{kind}" data-numbers="{numbers_digest(problems[kind])}"'
        attributes += ' data-beyond=""' * KINDS[kind].beyond
        html += element("section", attributes, *blocks)
    return html


def numbers_digest(problem: Problem) -> str:
    """A seed's numbers change only with the edition, so no rewording can hide a reader's work."""
    return digest(EDITION, [part.answer for part in problem.parts])[:8]


def part_markdown(part: Part, kind: str, seed: int, letter: str) -> list[str]:
    name, key = f"{kind}-{seed}-{letter}", f"{kind}-{letter}"
    asked = value(f"**({letter})** {part.prompt}", part.answer, list(part.mistakes), part.tolerance)
    blocks = [box(asked, name, key)]
    if part.evidence:
        # After a yes or no it waits for the verdict, which it would otherwise give away.
        classes = "evidence follow-up" if isinstance(part.answer, bool) else "evidence"
        blocks.append(box(evidence_question(part.evidence), f"{name}-why", f"{key}-why", classes))
    for style, title, text in [("tip", "Hint", part.hint), ("success", "Solution", part.solution)]:
        fold = f'<details class="{style}" markdown="1"><summary>{title} ({letter})</summary>'
        blocks += [fold, text, "</details>"]
    return blocks


@cache
def evidence_question(evidence: Evidence) -> Question:
    """The box that an exercise page would have, with its values from the printed formula."""
    kind, formula, points, answer = evidence
    draw = f"whole({points[0]}, {points[-1]})" if points else "number()"
    given = OBJECTIVE if kind == "formula" else f"x, y = {draw}, {draw}"
    lines = [f"{kind} {PROMPTS[kind]}", f"given: {given}", "expect: printed(globals())"]
    lines += [f"function: {formula}"] * (kind == "witness")
    lines += [f"points: {points}"] * (kind == "witness" and bool(points))
    lines += [f"answer: {NEXT.join(answer)}"]
    variables = {"printed": partial(evaluate, tokenize(formula))}
    return question(read_box("\n".join(lines)), variables)
