"""Turns a lab, which is a jupytext notebook, into a page like any other and a file to download.

mkdocs-jupyter makes each lab a page of the site and executes it. Its own HTML would bring a
second style sheet and MathJax, so the executed cells go through the book's Markdown instead.
"""

import logging
import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from booktools import figures
from booktools.cache import cached
from booktools.page import OUTPUT, Page

log = logging.getLogger("mkdocs.booktools")  # a warning here fails the strict build

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
DOWNLOAD = """
[Download this lab as a notebook]({name}){{ .md-button download="{name}" }}

To run it, save it in a copy of the book's repository and type there:

```sh
pip install . pandas scikit-learn jupyterlab
jupyter lab
```
"""
BOOK_LINK = re.compile(r"\[([^][]+)\]\([^):]*\)")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class LabError(Exception):
    """A cell of a lab raised an error."""


def publish(source: str, path: str) -> tuple[str, dict[str, str]]:
    """The Markdown of the lab at `path` in the site, and the files that it links to."""
    try:
        return render(source, path)
    except (LabError, ValueError) as error:
        log.warning("The lab %s fails: %s", path, error)
        return f"# This lab fails\n\n````text\n{error}\n````", {}


@cached
def render(source: str, path: str) -> tuple[str, dict[str, str]]:
    download = PurePosixPath(path).with_suffix(".ipynb")
    introduction, *rest = map(cell_markdown, execute(source).cells)
    page = Page("\n\n".join([introduction, DOWNLOAD.format(name=download.name), *rest]))
    files = {str(download): ipynb(source)}
    edits = {}
    earlier = ""
    for block in page.blocks:
        last = block.output or block.fence
        # The extension would run a `python` fence alone; this one it only highlights.
        shown = page.text[block.fence.start : last.end].replace("python", "{ .python }", 1)
        shown = f'<div class="lab" markdown="1">\n\n{shown}\n\n</div>'
        if block.alt:  # drawn as on any page, by code that runs alone
            whole = replace(block, fence=replace(block.fence, text=earlier + block.code))
            files |= figures.files(whole)
            shown = f"{figures.markup(whole)}\n\n{figures.FOLD}\n\n{shown}\n\n</details>"
        elif "plt.show()" in block.code:
            raise LabError(f"a figure has no alt text:\n{block.code}")
        else:
            earlier += block.code
        edits[replace(block.figure or block.fence, end=last.end)] = shown
    return page.edited(edits), files


def execute(source: str) -> Any:
    """The notebook with its outputs, from a run in a Jupyter kernel."""
    from mkdocs_jupyter.nbconvert2 import get_nbconvert_app
    from nbclient.exceptions import CellExecutionError
    from nbconvert.preprocessors import ExecutePreprocessor

    notebook = read(source)
    app = get_nbconvert_app(execute=True, allow_errors=False)
    app.config.KernelManager.transport_encryption = "auto"  # or each kernel prints a warning
    try:
        ExecutePreprocessor(config=app.config).preprocess(notebook)  # type: ignore[no-untyped-call]
    except CellExecutionError as error:
        raise LabError(TERMINAL_COLOUR.sub("", str(error))) from None
    return notebook


def cell_markdown(cell: Any) -> str:
    if cell.cell_type != "code":
        return str(cell.source)
    printed = "".join(map(output_text, cell.outputs)).rstrip()
    return f"```python\n{cell.source}\n```" + (
        f"\n\n```{OUTPUT}\n{printed}\n```" if printed else ""
    )


def output_text(output: Any) -> str:
    if output.output_type == "execute_result":
        return str(output.data["text/plain"])
    return str(output.text) if output.get("name") == "stdout" else ""


def ipynb(source: str) -> str:
    """The notebook to download. Links into the book would be dead there, so they become text."""
    import jupytext

    notebook = read(source)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = BOOK_LINK.sub(r"\1", cell.source)
    notebook.metadata = {"kernelspec": KERNEL}
    return str(jupytext.writes(notebook, "ipynb"))


def read(source: str) -> Any:
    import jupytext

    return jupytext.reads(source, "py:percent")
