"""Rules 1 and 2: every Python block runs alone and prints its Output fence."""

import ast
import difflib
import re
import sys
from collections.abc import Iterator

from booktools.page.execution import short_traceback
from booktools.page.sliders import SLIDER, frames
from booktools.page.source import OUTPUT, Block, PageSource
from booktools.page.variables import execute_once

INSTALLED = {"probkernel", "numpy", "scipy", "matplotlib", *sys.stdlib_module_names}
OTHER_FENCES = {"sh", "console", "text", "markdown", "yaml", "toml", OUTPUT}


def block_faults(block: Block, page: PageSource) -> Iterator[str]:
    result = execute_once(block.code)
    if result.error:
        yield short_traceback(result.error, block.code, page.line(block.fence.start) + 1)
        return
    for module in sorted(imports(block.code) - INSTALLED):
        yield f"imports {module}, which does not come with the package"
    expected = block.output.text if block.output else ""
    if trimmed(result.output) != trimmed(expected):
        diff = difflib.unified_diff(
            trimmed(expected), trimmed(result.output), "Output fence", "printed", lineterm=""
        )
        yield "\n".join(["prints something else; `python -m booktools.rewrite` updates it", *diff])
    if len(result.figures) != bool(block.alt):
        yield "a block draws one figure if <!--figure its alt text --> is above it, else none"
    if SLIDER.search(block.code):
        for value, code in frames(block.code).items():
            if error := execute_once(code).error:
                yield f"with the slider at {value}: {error!r}"


def fence_faults(page: PageSource, teaching: bool) -> Iterator[tuple[int, str]]:
    """Fences and comments that would escape `block_faults`."""
    attached = {span for block in page.blocks for span in (block.fence, block.output, block.figure)}
    for span in page.fences + page.comments("figure"):
        if span in attached:
            if teaching and re.search(r"#(?! slider:).*\d[./]\d", span.text):
                yield span.start, "nothing checks a number in a code comment. Print it"
        elif span.info == OUTPUT or span.kind == "comment":
            yield span.start, "this must touch the python fence that it belongs to"
        elif teaching or span.info not in OTHER_FENCES:
            yield span.start, f"a fence marked `{span.info}` is not run. Mark it just `python`"


def imports(code: str) -> set[str]:
    nodes = list(ast.walk(ast.parse(code)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.split(".")[0] for name in names}


def trimmed(output: str) -> list[str]:
    return [line.rstrip() for line in output.rstrip().splitlines()]
