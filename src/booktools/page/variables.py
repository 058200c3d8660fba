"""Evaluates an expression in a comment with the variables of the page's Python blocks."""

import ast
from functools import cache
from typing import Any

from booktools.page.execution import execute
from booktools.page.source import PageSource

execute_once = cache(execute)


def computed(expression: str, page: PageSource, position: int) -> Any:
    """The next block after `position` is asked for a name first, then the nearest before it."""
    before = [block for block in page.blocks if block.fence.start < position]
    after = page.blocks[len(before) :]
    names: dict[str, Any] = {}
    for block in [*after[:0:-1], *before, *after[:1]]:
        names |= execute_once(block.code).namespace
    code = f"({expression.strip()})"
    if not any(isinstance(n, ast.Name) and n.id in names for n in ast.walk(ast.parse(code))):
        raise NameError(f"`{expression.strip()}` uses no variable of the page's code")
    return eval(code, names)
