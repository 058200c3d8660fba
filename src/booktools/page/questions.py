"""Works out what a box needs to judge an answer, from the page's code.

The keys of `Question.data` are described in docs/assets/ask/judges/result.js.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

from booktools.cache import cached
from booktools.page.boxes import GAP, BoxSource, Line, boxes, read_box
from booktools.page.marking import JUDGE, check_own_answers
from booktools.page.sampling import as_json, assigned, draws
from booktools.page.source import PageSource, Span
from booktools.page.variables import computed_from, variables_at

type Data = dict[str, Any]

SIGNATURE = re.compile(r"(\w+)(?:\(([\w, ]+)\))?")
NEXT = " // "  # between the fields of an answer, or the lines of a working


@dataclass(frozen=True)
class Question:
    """All its texts are Markdown."""

    prompt: str
    data: Data
    slips: list[str]  # what to say of each
    needs: list[str] = field(default_factory=list)  # what to say when each is not met
    labels: list[str] = field(default_factory=list)  # of the fields, if there are several
    steps: dict[str, str] = field(default_factory=dict)  # of a proof, decoys too


def question_of(box: Span, page: PageSource) -> Question:
    """An edit to the page's prose runs no code."""
    kept = sorted([box, *(block.fence for block in page.blocks)], key=lambda span: span.start)
    return only_question("\n\n".join(page.text[span.start : span.end] for span in kept), JUDGE)


@cached
def only_question(text: str, judge: str) -> Question:
    """`judge` is there to make the cache stale when the judge changes."""
    page = PageSource(text)
    (box,) = boxes(page)
    return question(read_box(box.text), variables_at(page, box.start))


def question(box: BoxSource, variables: dict[str, Any]) -> Question:
    if box.kind == "proof":
        return proof(box)
    if box.kind != "ask":
        return sampled(box, variables)
    code, _, tolerance = box.one("answer").partition("±")
    slips = [(computed_from(line.text, variables), line.note) for line in box.all("slip")]
    return value(box.prompt, computed_from(code, variables), slips, float(tolerance or 0))


def value(prompt: str, answer: Any, slips: list[tuple[Any, str]], tolerance: float) -> Question:
    """A question for yes or no, a number, a vector or a matrix."""
    is_choice = isinstance(answer, bool | np.bool_)
    answer, *mistakes = map(bool if is_choice else as_value, [answer, *(x for x, _ in slips)])
    for mistake, (_, why) in zip(mistakes, slips, strict=True):
        if np.shape(mistake) != np.shape(answer):
            raise ValueError(f"the mistake “{why}” has another shape than the answer")
        if np.allclose(mistake, answer, rtol=1e-9, atol=tolerance):
            raise ValueError(f"the mistake “{why}” gives the right answer")
    kind = "choice" if is_choice else "value"
    data = {"kind": kind, "answer": answer, "mistakes": mistakes, "tolerance": tolerance}
    return Question(prompt, data, [why for _, why in slips])


def as_value(x: Any) -> Any:
    sizes = abs(np.asarray(x, dtype=float))
    if ((sizes > 0) & (sizes < 1e-12)).any():  # or a reader who types 0 would be marked wrong
        raise ValueError(f"the answer {x} may be a zero with rounding error; round it")
    return as_json(x)


def proof(box: BoxSource) -> Question:
    lines = box.all("step", "decoy")
    texts = {line.names[0]: line.text for line in lines if line.names}
    if len(texts) < len(lines) or not box.all("step"):
        raise ValueError("a proof needs steps, and each step and decoy a name of its own")
    steps = {line.names[0]: line.names[1:] for line in box.all("step")}
    if unknown := sorted(set(TopologicalSorter(steps).static_order()) - set(steps)):
        raise ValueError(f"a step comes after `{unknown[0]}`, which is no step")
    data = {"kind": "proof", "steps": steps, "decoys": [d.names[0] for d in box.all("decoy")]}
    return Question(box.prompt, data, [d.note for d in box.all("decoy")], steps=texts)


def sampled(box: BoxSource, variables: dict[str, Any]) -> Question:
    """A question whose answer is typed in symbols, and tried at samples."""
    if not box.all("answer"):
        raise ValueError(f"a {box.kind} box needs an `answer:` line with the page's own solution")
    drawn = samples(box, variables)
    data = {
        "kind": box.kind,
        "symbols": assigned([line.text for line in box.all("given")]),
        "samples": drawn,
        "indices": index_of(box)[0],
        "definitions": [definition(line) for line in box.all("define")],
        "answers": [line.text.split(NEXT) for line in box.all("answer")],
        "slips": [line.text.split(NEXT) for line in box.all("slip")],
    }
    data |= KINDS[box.kind](box, data)
    check_own_answers(data)
    labels = [line.note for line in box.all("field", "list") if line.note]
    return Question(
        box.prompt,
        data,
        [line.note for line in box.all("slip")],
        [line.note for line in box.all("need")],
        labels + ["Points", "Weights"] * (box.kind == "witness"),
    )


def samples(box: BoxSource, variables: dict[str, Any]) -> list[Data]:
    """The given values, the hidden ones that the browser needs, and what is expected of them."""
    statements = [line.text for line in box.all("given", "hidden")]
    typed = " ".join(f"{line.text} {line.note}" for line in box.all("need", "define"))
    names = assigned([line.text for line in box.all("given")])
    names += [name for name in assigned(statements) if re.search(rf"\b{name}\b", typed, re.ASCII)]
    expected = " ".join(line.text for line in box.all("expect"))
    for name, code in [("expected", expected), ("indices", index_of(box)[1])]:
        if code:
            statements.append(f"{name} = {code}")
            names.append(name)
    drawn = [{name: as_json(draw[name]) for name in names} for draw in draws(statements, variables)]
    return list({repr(sample): sample for sample in drawn}.values())


def index_of(box: BoxSource) -> tuple[list[str], str]:
    """For `index: j in range(9)`, the names and the Python for their values."""
    if not box.all("index"):
        return [], ""
    names, _, values = box.one("index").partition(" in ")
    return re.findall(r"\w+", names), f"list({values})"


def definition(line: Line) -> Data:
    head, _, body = line.text.partition("=")
    return text_field(head) | {"body": body.strip()}


def text_field(signature: str = "answer", shape: str = "any") -> Data:
    found = SIGNATURE.fullmatch(signature.strip())
    if not found:
        raise ValueError(f"`{signature}` must be a name, or a function such as k(x, y)")
    return {"name": found[1], "parameters": re.findall(r"\w+", found[2] or ""), "shape": shape}


def formula(box: BoxSource, data: Data) -> Data:
    box.one("expect")
    is_number = not any(isinstance(sample["expected"], list) for sample in data["samples"])
    return {"fields": [text_field(shape="number" if is_number else "any")]}


def feature_map(box: BoxSource, data: Data) -> Data:
    box.one("expect")
    if not {"x", "y"} <= set(data["symbols"]):
        raise ValueError("a map box needs two points, x and y, in its `given:` line")
    return {"fields": [text_field()]}


def example(box: BoxSource, data: Data) -> Data:
    shapes = {"field": "number", "list": "list"}
    return {
        "fields": [text_field(line.text, shapes[line.key]) for line in box.all(*shapes)],
        "needs": [
            {"test": need.text, "values": GAP.findall(need.note)} for need in box.all("need")
        ],
    }


def witness(box: BoxSource, data: Data) -> Data:
    kernels = [text_field(line.text, "number") for line in box.all("field")]
    if not kernels:  # the function is ours, so it must be the page's
        as_formula = {"kind": "formula", "answers": [[box.one("function")]], "slips": []}
        check_own_answers(data | formula(box, data) | as_formula)
    points = {"points": as_json(eval(box.one("points"), {}))} if box.all("points") else {}
    return points | {
        "symbols": [],
        "fields": [*kernels, text_field("points", "list"), text_field("weights", "list")],
        "function": box.one("function"),
        "takesVectors": bool(kernels) or isinstance(data["samples"][0]["x"], list),
    }


def working(box: BoxSource, data: Data) -> Data:
    texts = {key: [["\n".join(lines)] for lines in data[key]] for key in ("answers", "slips")}
    return texts | {
        "fields": [text_field(shape="number")],
        "ends": [box.one("from"), box.one("to")],
    }


KINDS: dict[str, Callable[[BoxSource, Data], Data]] = {
    "formula": formula,
    "map": feature_map,
    "example": example,
    "witness": witness,
    "working": working,
}
