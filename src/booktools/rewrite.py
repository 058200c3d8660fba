"""Rewrites stale Output fences: `python -m booktools.rewrite [page or folder ...]`."""

import argparse
import sys
from pathlib import Path
from textwrap import indent

from booktools.checks.blocks import trimmed
from booktools.page.execution import execute, short_traceback
from booktools.page.source import OUTPUT, PageSource, Span, read


def rewritten(page: PageSource) -> str:
    """The page with each block's Output fence added, updated or removed."""
    edits = {}
    for block in page.blocks:
        result = execute(block.code)
        if result.error:
            first_line = page.line(block.fence.start) + 1
            raise ValueError(short_traceback(result.error, block.code, first_line))
        lines = trimmed(result.output)
        fence = "\n".join(["", "", f"```{OUTPUT}", *lines, "```"]) if lines else ""
        source = page.text[block.fence.start : block.fence.end]
        old = Span("fence", "", block.fence.end, (block.output or block.fence).end)
        edits[old] = indent(fence, source[: len(source) - len(source.lstrip())])
    return page.edited(edits)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m booktools.rewrite", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[Path("docs"), Path("README.md")])
    for path in parser.parse_args().paths:
        for file in sorted(path.rglob("*.md")) if path.is_dir() else [path]:
            try:
                page = read(file)
                text = rewritten(page)
            except (OSError, ValueError) as error:
                sys.exit(f"{file} is unchanged:\n{error}")
            if text != page.text:
                file.write_text(text, encoding="utf-8")
                print(f"rewrote {file}")


if __name__ == "__main__":
    main()
