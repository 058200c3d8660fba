"""Runs the page rules under pytest: one test for each Python block, and one for the rest."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from markdown_it import MarkdownIt
from pytest_markdown_docs._runners import DefaultRunner, register_runner
from pytest_markdown_docs.definitions import FenceTestDefinition

from booktools.checks.blocks import block_faults
from booktools.checks.rules import page_faults
from booktools.page.source import markdown_parser, read


class PageFault(Exception):
    """A page breaks a rule."""


@pytest.hookimpl(tryfirst=True)
def pytest_markdown_docs_markdown_it() -> MarkdownIt:
    return markdown_parser()


@register_runner(default=True)
class BlockRunner(DefaultRunner):
    def runtest(self, test: FenceTestDefinition, args: Any, *, asyncio_runner: Any = None) -> None:
        page = read(test.source_path)
        for block in page.blocks:
            at = page.line(block.fence.start)
            if at == test.start_line and (faults := list(block_faults(block, page))):
                raise PageFault("\n".join(f"{test.source_path}:{at}: {f}" for f in faults))

    def repr_failure(self, test: FenceTestDefinition, excinfo: Any, style: Any = None) -> str:
        return str(excinfo.value)


class ProseItem(pytest.Item):
    def runtest(self) -> None:
        if faults := page_faults(read(self.path), self.path):
            pytest.fail("\n".join(faults), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"


class ProseFile(pytest.File):
    def collect(self) -> Iterator[ProseItem]:
        try:
            read(self.path)
        except ValueError as error:
            raise self.CollectError(error) from None
        yield ProseItem.from_parent(self, name="prose")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ProseFile | None:
    return ProseFile.from_parent(parent, path=file_path) if file_path.suffix == ".md" else None
