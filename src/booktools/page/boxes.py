"""Reads the comment that makes an answer box into its lines, without running any of them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from booktools.cache import digest
from booktools.page.source import PageSource, Span, parse

SAMPLED = {"given", "hidden", "define", "answer", "slip"}
KEYS = {  # of each kind of box
    "ask": set(),
    "formula": SAMPLED | {"expect"},
    "map": SAMPLED | {"expect", "index"},
    "example": SAMPLED | {"field", "list", "need"},
    "witness": SAMPLED | {"expect", "field", "function", "points"},
    "working": SAMPLED | {"from", "to"},
    "proof": {"step", "decoy"},
}
HEAD = re.compile(r"\s*(?P<kind>\w+)(?: +#(?P<id>[a-z][a-z0-9-]*)(?= ))? *(?P<prompt>.*)")
LINE = re.compile(r"\s*(?P<key>[a-z]+)(?P<names>[\w ,-]*): (?P<text>.+)")
GAP = re.compile(r"\{\{(.+?)\}\}(?!\})(?=[^$]*(?:\$[^$]*\$[^$]*)*$)")  # outside maths
MARKS = r"refute|assume|claim|(?:exempt|loose): [^{}]+"
MARK = re.compile(rf"(?<=[$\d])\{{((?:check|refute) \w+|{MARKS}|= [^{{}}]+)\}}")


class Line(NamedTuple):
    """`key names: text => note`."""

    key: str
    names: list[str]
    text: str
    note: str


class Piece(NamedTuple):
    """Words of a box that a reader sees, with each {mark} as a comment."""

    kind: str  # prompt, step, decoy or note
    text: str
    code: str  # in an ask, for the answer or the slip that it belongs to
    offset: int  # in the box's comment


@dataclass(frozen=True)
class BoxSource:
    kind: str
    prompt: str
    lines: list[Line]

    def all(self, *keys: str) -> list[Line]:
        return [line for line in self.lines if line.key in keys]

    def one(self, key: str) -> str:
        if len(found := self.all(key)) != 1:
            raise ValueError(f"a {self.kind} box needs one `{key}:` line, not {len(found)}")
        return found[0].text


def read_box(text: str) -> BoxSource:
    """`text` is what stands between <!-- and -->."""
    first, *rest = filter(str.strip, text.splitlines())
    head = HEAD.fullmatch(first)
    assert head
    kind, prompt = head["kind"], head["prompt"]
    if kind != "ask":
        return BoxSource(kind, prompt, [read_line(line, kind) for line in rest])
    rows = [[part.strip() for part in line.split("=>")] for line in [prompt, *rest]]
    if any(len(row) != 2 for row in rows):
        raise ValueError(
            "each line of an ask comment has one =>: "
            "first `prompt => expression`, then `wrong expression => message`"
        )
    (prompt, answer), *slips = rows
    lines = [Line("answer", [], answer, ""), *(Line("slip", [], *slip) for slip in slips)]
    return BoxSource(kind, prompt, lines)


def read_line(line: str, kind: str) -> Line:
    found = LINE.fullmatch(line)
    if not found or found["key"] not in KEYS[kind]:
        keys = ", ".join(f"`{key}:`" for key in sorted(KEYS[kind]))
        raise ValueError(f"`{line.strip()[:40]}` must start with one of {keys}")
    text, _, note = found["text"].partition("=>")
    if found["key"] in ("slip", "decoy", "need") and not note.strip():
        raise ValueError(f"`{line.strip()[:40]}` needs `=> message`, to say what is wrong")
    names = [name for name in re.findall(r"[\w-]+", found["names"]) if name != "after"]
    return Line(found["key"], names, text.strip(), note.strip())


def boxes(page: PageSource) -> dict[Span, str]:
    """Each box of the page, and its id. An ask that names none gets it from its first line."""
    ids = {}
    seen: Counter[str] = Counter()
    for span in page.comments(*KEYS):
        head = HEAD.match(span.text)
        assert head
        if head["kind"] != "ask" and not head["id"]:
            continue  # a note such as <!-- proof to follow -->
        seen[head[0]] += 1
        ids[span] = head["id"] or f"ask-{digest(head[0], seen[head[0]])[:8]}"
    return ids


def visible_pieces(box: Span) -> list[Piece]:
    """The prompt, the steps, and then each decoy and message."""
    return pieces_of(box.text)


@lru_cache(maxsize=1024)
def pieces_of(text: str) -> list[Piece]:
    try:
        box = read_box(text)
    except ValueError:  # `markup_faults` reports it
        return []
    is_ask = box.kind == "ask"
    shown = [("prompt", box.prompt, box.one("answer") if is_ask else "")]
    shown += [(kind, line.text, "") for kind in ("step", "decoy") for line in box.all(kind)]
    shown += [("note", line.note, line.text * is_ask) for line in box.lines if line.note]
    pieces = []
    for kind, words, code in shown:
        marked = MARK.sub(r"<!--\1-->", GAP.sub("", words))
        pieces.append(Piece(kind, marked, code, text.find(words)))
    return pieces


def prose_in_comments(page: PageSource) -> dict[Span, PageSource]:
    """What a reader sees of each figure and box comment."""
    found = {span: parse(span.text) for span in page.comments("figure")}
    for span in boxes(page):
        found[span] = parse("\n\n".join(piece.text for piece in visible_pieces(span)))
    return found
