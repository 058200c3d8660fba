"""MkDocs hooks: they only add generated files and one generated page to the site."""

from contextlib import suppress

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure import pages
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation

from booktools import figures, labs, printing
from booktools.font import maths_font
from booktools.page import Page
from booktools.practice import practice_files
from booktools.runtime import runtime_files


def on_files(files: Files, config: MkDocsConfig) -> Files:
    generated: dict[str, str | bytes] = {"assets/maths.woff2": maths_font()}
    generated |= runtime_files(config.extra["pyodide_url"])
    generated[printing.PATH] = printing.INTRODUCTION.format_map(config)
    for file in files.documentation_pages():
        if file.src_uri == "practice.md":
            generated |= practice_files()
        if file.src_uri.endswith(".py"):
            file.content_string, lab_files = labs.publish(file.content_string, file.src_uri)
            generated |= lab_files
            continue
        for block in Page(file.content_string).blocks:
            if block.figure:
                with suppress(ValueError):  # reported when the page is rendered
                    generated |= figures.files(block)
    for path, content in generated.items():
        files.append(File.generated(config, path, content=content))
    return files


@event_priority(-20)  # after the search has read the page
def on_page_context(context: object, page: pages.Page, nav: Navigation, **_: object) -> None:
    if page.file.src_uri == printing.PATH:  # by now every other page has its HTML
        page.content = f"{page.content}{printing.whole_book(nav.pages, page.url)}"
