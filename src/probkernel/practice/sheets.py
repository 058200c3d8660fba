"""A sheet of problems as one Markdown document."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from probkernel.practice.kinds import KINDS, problem


def sheet(seed: int, topics: str | Iterable[str] | None = None, solutions: bool = False) -> str:
    """Markdown for `problem(kind, seed)` of each kind in turn.

    Args:
        seed: The number of the sheet.
        topics: Names from `KINDS`, in the order wanted: a list, or one string with commas or
            spaces between them. Case does not matter. The default is every kind.
        solutions: Whether each part is followed by its worked solution.

    Examples:
        >>> sheet(7, "ridge, Bayes").splitlines()[:3]
        ['# Practice sheet 7', '', '## 1. Kernel ridge regression']
    """
    problems = [problem(kind, seed) for kind in (KINDS if topics is None else _kinds(topics))]
    blocks = [f"# Practice sheet {seed}" + (": solutions" if solutions else "")]
    for position, (title, question, parts) in enumerate(problems, 1):
        blocks += [f"## {position}. {title}", question]
        for letter, part in zip(ascii_lowercase, parts, strict=False):
            blocks.append(f"**({letter})** {part.prompt}")
            if solutions:
                blocks.append(f"*Solution.* {part.solution}")
    return "\n\n".join(blocks) + "\n"


def _kinds(topics: str | Iterable[str]) -> list[str]:
    text = (topics if isinstance(topics, str) else " ".join(map(str, topics))).lower()
    for kind in KINDS:
        text = re.sub(kind.replace("-", r"[_\s]"), kind, text)
    names = re.findall(r"[^\s,;]+", text)
    if not names:
        raise ValueError(f"topics is empty; choose from {', '.join(KINDS)}")
    return list(dict.fromkeys(names))
