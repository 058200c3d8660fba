"""MkDocs hooks: they finish the labs, and add generated files and one generated page."""

from collections.abc import Mapping
from contextlib import suppress

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from booktools import cache
from booktools.page.marking import JUDGE
from booktools.page.source import parse
from booktools.site import figures, labs, outline, printing
from booktools.site.downloads import download_files
from booktools.site.font import maths_font
from booktools.site.practice import practice_files

builds_every_page = True


def on_startup(command: str, dirty: bool) -> None:
    global builds_every_page
    builds_every_page = not dirty


def on_config(config: MkDocsConfig) -> None:
    labs.configure(config.plugins["mkdocs-jupyter"].config)


def on_files(files: Files, config: MkDocsConfig) -> None:
    add(download_files(config.extra), files, config)
    add({"assets/maths.woff2": maths_font()}, files, config)
    add({printing.PATH: printing.INTRODUCTION.format_map(config)}, files, config)
    if "practice.md" in files.src_uris:
        add(practice_files(JUDGE), files, config)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    if page.file.src_uri.endswith(".py"):
        markdown, lab_files = labs.publish(markdown, page.file.content_string, page.file.src_uri)
        add(lab_files, files, config)
    for block in parse(markdown.rstrip()).blocks:
        if block.alt:
            with suppress(ValueError):  # reported when the page is rendered
                add(figures.files(block), files, config)
    return markdown


def on_env(env: object, config: MkDocsConfig, files: Files) -> None:
    pages = [file.page for file in files.documentation_pages() if file.page]
    add({outline.PATH: outline.outline(pages)}, files, config)


@event_priority(-20)  # after the search has read the page
def on_page_context(context: object, page: Page, nav: Navigation, **_: object) -> None:
    if page.file.src_uri == printing.PATH:  # by now every other page has its HTML
        page.content = f"{page.content}{printing.whole_book(nav.pages, page.url)}"


def on_post_build(config: MkDocsConfig) -> None:
    if builds_every_page:
        cache.drop_unused()


def add(generated: Mapping[str, str | bytes], files: Files, config: MkDocsConfig) -> None:
    for path, content in generated.items():
        if path not in files.src_uris:
            files.append(File.generated(config, path, content=content))
