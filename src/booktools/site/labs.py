"""Finishes the page of a lab that mkdocs-jupyter has run, and makes its notebook to download."""

import html
import os
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import jupytext
from mkdocs_jupyter.config import settings
from nbformat.v4 import new_code_cell

from booktools import WHEEL
from booktools.cache import SOURCES, cached
from booktools.page.source import PageSource
from booktools.site import figures

JUPYTER = str(Path(__file__).with_name("jupyter"))  # our template and nbconvert settings
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
DOWNLOAD = """
[Download this lab as a notebook]({name}){{ .md-button download="{name}" }}
[Download the package](/{wheel}){{ .md-button download="{wheel}" }}

Save both files in one folder, and open the notebook in Jupyter with Python 3.14 or later. Its first
cell installs what it needs. If you have no Jupyter, [get it](/reference/running.md#labs) first.
"""
INSTALL = f"""\
# Run this cell once. It needs Python 3.14 or later and, in the
# notebook's folder, the package that this lab's page offers.
%pip install -q "{WHEEL}[tables]" scikit-learn"""
BOOK_LINK = re.compile(r"\[([^][]+)\]\([^):]*\)")


def configure(plugin: Any) -> None:
    """Give the plugin our template, and a cache that a change to our code makes stale."""
    settings.templates_dir = JUPYTER  # its `custom_template` option would turn the cache off
    os.environ["JUPYTER_CONFIG_PATH"] = JUPYTER
    plugin["highlight_extra_classes"] = SOURCES  # part of the cache's key, and unused by us


@cached
def publish(executed: str, source: str, path: str) -> tuple[str, dict[str, str]]:
    """The Markdown of the lab at `path` in the site, and the files that it links to."""
    notebook = PurePosixPath(path).with_suffix(".ipynb")
    page = PageSource(html.unescape(executed))
    files = {str(notebook): ipynb(source)}
    edits = {page.comments("download")[0]: DOWNLOAD.format(name=notebook.name, wheel=WHEEL)}
    earlier = ""
    for block in page.blocks:
        last = block.output or block.fence
        # The extension would run a `python` fence alone; this one it only highlights.
        shown = page.text[block.fence.start : last.end].replace("python", "{ .python }", 1)
        shown = f'<div class="lab" markdown="1">\n\n{shown}\n\n</div>'
        if block.alt:  # drawn for both themes as on any page, by code that runs alone
            whole = replace(block, fence=replace(block.fence, text=earlier + block.code))
            files |= figures.files(whole)
            shown = f"{figures.markup(whole)}\n\n{figures.FOLD}\n\n{shown}\n\n</details>"
        elif block.lacks_alt:
            continue  # as it stands, the extension reports it
        else:
            earlier += block.code
        edits[replace(block.figure or block.fence, end=last.end)] = shown
    return page.edited(edits), files


def ipynb(source: str) -> str:
    """The notebook to download. Links into the book would be dead there, so they become text."""
    notebook = jupytext.reads(source, "py:percent")
    notebook.cells.insert(0, new_code_cell(INSTALL))  # type: ignore[no-untyped-call]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = BOOK_LINK.sub(r"\1", cell.source)
    notebook.metadata = {"kernelspec": KERNEL}
    return str(jupytext.writes(notebook, "ipynb"))
