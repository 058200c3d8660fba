"""Evaluates an expression in a comment with the variables of the page's Python blocks."""

import ast
from functools import cache
from typing import Any

from booktools.page.execution import execute
from booktools.page.source import PageSource

execute_once = cache(execute)


def computed(expression: str, page: PageSource, position: int) -> Any:
    return computed_from(expression, variables_at(page, position))


def variables_at(page: PageSource, position: int) -> dict[str, Any]:
    """The next block after `position` is asked for a name first, then the nearest before it."""
    before = [block for block in page.blocks if block.fence.start < position]
    after = page.blocks[len(before) :]
    variables: dict[str, Any] = {}
    for block in [*after[:0:-1], *before, *after[:1]]:
        variables |= execute_once(block.code).namespace
    return variables


def computed_from(expression: str, variables: dict[str, Any]) -> Any:
    code = f"({expression.strip()})"
    if not any(isinstance(n, ast.Name) and n.id in variables for n in ast.walk(ast.parse(code))):
        raise NameError(f"`{expression.strip()}` uses no variable of the page's code")
    return eval(code, variables)
