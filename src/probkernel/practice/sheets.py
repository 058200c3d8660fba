"""A sheet of problems as one Markdown document."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from probkernel.practice.kinds import EDITION, KINDS, STANDARD, problem
from probkernel.practice.markup import equals
from probkernel.practice.records import Answer, Problem

DIGITS = "Give each answer exactly, or to at least two significant digits."


def sheet(seed: int, topics: str | Iterable[str] | None = None, solutions: bool = False) -> str:
    """Markdown for `problem(kind, seed)` of each kind in turn.

    Args:
        seed: The number of the sheet.
        topics: Names from `KINDS`, in the order wanted: a list, or one string with commas or
            spaces between them. Case does not matter. The default leaves out the kinds that go
            beyond the two sheets, and "all" includes them.
        solutions: Whether each part is followed by its worked solution.

    Examples:
        >>> [line for line in sheet(7, "ridge, Gram").splitlines() if line[:1] == "#"]
        ['# Practice sheet 7', '## 1. Kernel ridge regression', '## 2. A Gram matrix']
    """
    problems = [problem(kind, seed) for kind in (STANDARD if topics is None else _kinds(topics))]
    blocks = [f"# Practice sheet {seed}" + (": solutions" if solutions else "")]
    blocks.append(bare_answers(problems) if solutions else instructions(problems))
    for position, (title, question, parts) in enumerate(problems, 1):
        blocks += [f"## {position}. {title}", marks(len(parts)), question]
        for letter, part in zip(ascii_lowercase, parts, strict=False):
            blocks.append(f"**({letter})** {part.prompt}")
            if solutions:
                blocks.append(f"*Solution.* {part.solution}")
    return "\n\n".join(blocks) + "\n"


def marks(count: int) -> str:
    return f"*{count} marks*"


def instructions(problems: list[Problem]) -> str:
    """What stands at the top of the student's copy."""
    count = sum(len(problem.parts) for problem in problems)
    line = r"\_" * 28
    return f"Name: {line}\n\nEdition {EDITION}. One mark for each of the {count} parts. {DIGITS}"


def bare_answers(problems: list[Problem]) -> str:
    """What stands at the top of the key."""
    lines = []
    for position, (title, _, parts) in enumerate(problems, 1):
        answers = (f"({a}) {_bare(p.answer)}" for a, p in zip(ascii_lowercase, parts, strict=False))
        lines.append(f"{position}. **{title}** {', '.join(answers)}")
    return "\n".join([f"Edition {EDITION}. The student's copy must say the same.", "", *lines])


def _bare(answer: Answer) -> str:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return f"${equals(answer).removeprefix('= ')}$"


def _kinds(topics: str | Iterable[str]) -> list[str]:
    text = (topics if isinstance(topics, str) else " ".join(map(str, topics))).lower()
    for kind in KINDS:
        text = re.sub(kind.replace("-", r"[_\s]"), kind, text)
    names = re.findall(r"[^\s,;]+", text)
    if not names:
        raise ValueError(f"topics is empty; choose from {', '.join(KINDS)}")
    kinds = (kind for name in names for kind in (KINDS if name == "all" else [name]))
    return list(dict.fromkeys(kinds))
