"""The package's own source, for a page to show without retyping it."""

import ast
import inspect
import pkgutil
import textwrap

from booktools.page.source import PageSource, Span


def listings(page: PageSource) -> list[Span]:
    """The comments such as <!--source probkernel.RBF.matrix-->."""
    return [span for span in page.comments("source") if "probkernel." in span.text]


def listing(comment: Span) -> str:
    """The Markdown for one. It is folded if the comment says so, and has no Run button."""
    _, *names = comment.text.split()
    code = "\n\n".join(source_of(name) for name in names if name != "folded")
    if "folded" not in names:
        return f'```py3 title="From the package"\n{code}\n```'
    fold = '<details class="figure-code" markdown="1" data-search-exclude="">'
    return f"{fold}<summary>Source</summary>\n\n```py3\n{code}\n```\n\n</details>"


def source_of(name: str) -> str:
    """The code of a function or method, or of a class less its docstrings."""
    found = pkgutil.resolve_name(name)
    code = textwrap.dedent(inspect.getsource(found))
    lines = code.splitlines()
    holders = (ast.ClassDef, ast.FunctionDef)
    nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, holders)]
    for node in sorted(nodes, key=lambda node: -node.lineno):
        text = ast.get_docstring(node) or ""
        if "\n" in text and len(node.body) > 1:  # one line states the formula, so it stays
            start, end = node.body[0].lineno - 1, node.body[0].end_lineno or 0
            del lines[start : end + (not lines[end].strip())]
    return "\n".join(lines)
