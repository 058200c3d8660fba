"""The problems of the practice page, as one file of HTML for each sheet."""

from functools import cache
from string import ascii_lowercase

from markdown import Markdown

from booktools.cache import cached
from booktools.page.boxes import read_box
from booktools.page.questions import NEXT, Question, question, value
from booktools.site.answer_boxes import box
from booktools.tex.evaluate import evaluate
from booktools.tex.tokens import tokenize
from probkernel.practice import KINDS, Part, problem
from probkernel.practice.records import Evidence

PROMPTS = {
    "map": r"Show it with a feature map $\varphi(x)$: list its coordinates, in terms of $x$.",
    "witness": r"Show it with points, and weights $c$ for which $c^\top K c < 0$.",
}
SEEDS = range(1, 51)
EXTENSIONS = ["booktools.site.extension", "md_in_html", "tables", "smarty"]


@cached
def practice_files(judge: str) -> dict[str, str]:
    """What docs/assets/practice/page.js loads, by path. `judge` is there for the cache."""
    files = {f"assets/practice/sheets/{seed}.html": sheet_html(seed) for seed in SEEDS}
    return files | {"assets/practice/sheets/count.js": f"export default {len(SEEDS)};\n"}


def sheet_html(seed: int) -> str:
    converter = Markdown(extensions=EXTENSIONS)
    sections = []
    for position, kind in enumerate(KINDS, 1):
        title, setting, parts = problem(kind, seed)
        blocks = [f"## {position}. {title}", setting]
        for letter, part in zip(ascii_lowercase, parts, strict=False):
            blocks += part_markdown(part, letter, f"{kind}-{seed}-{letter}")
        html = converter.reset().convert("\n\n".join(blocks))
        sections.append(f'<section data-kind="{kind}">\n{html}\n</section>\n')
    return "".join(sections)


def part_markdown(part: Part, letter: str, name: str) -> list[str]:
    asked = value(f"**({letter})** {part.prompt}", part.answer, list(part.mistakes), part.tolerance)
    evidence = [box(evidence_question(part.evidence), f"{name}-why", True)] if part.evidence else []
    fold = f'<details class="success" markdown="1"><summary>Solution ({letter})</summary>'
    return [box(asked, name), *evidence, fold, part.solution, "</details>"]


@cache
def evidence_question(evidence: Evidence) -> Question:
    """The box that an exercise page would have, with its values from the printed formula."""
    kind, formula, points, answer = evidence
    draw = f"whole({points[0]}, {points[-1]})" if points else "number()"
    lines = [f"{kind} {PROMPTS[kind]}", f"given: x, y = {draw}, {draw}", "expect: k(x, y)"]
    lines += [f"function: {formula}"] * (kind == "witness")
    lines += [f"points: {points}"] * (kind == "witness" and bool(points))
    lines += [f"answer: {NEXT.join(answer)}"]
    tokens = tokenize(formula)
    variables = {"k": lambda x, y: evaluate(tokens, {"x": x, "y": y})}
    return question(read_box("\n".join(lines)), variables)
