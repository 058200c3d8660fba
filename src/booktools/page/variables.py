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
    return variables_of(blocks_at(page, position))


def blocks_at(page: PageSource, position: int) -> tuple[str, ...]:
    """The next block after `position` is asked for a name first, then the nearest before it."""
    before = [block for block in page.blocks if block.fence.start < position]
    after = page.blocks[len(before) :]
    return tuple(block.code for block in [*after[:0:-1], *before, *after[:1]])


def variables_of(blocks: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for code in blocks for name, value in execute_once(code).namespace.items()}


def computed_from(expression: str, variables: dict[str, Any]) -> Any:
    code = f"({expression.strip()})"
    if not any(isinstance(n, ast.Name) and n.id in variables for n in ast.walk(ast.parse(code))):
        raise NameError(f"`{expression.strip()}` uses no variable of the page's code")
    return eval(code, variables)
