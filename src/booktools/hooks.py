"""MkDocs hooks: they only add generated files to the site."""

from contextlib import suppress

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from booktools import figures, labs
from booktools.font import maths_font
from booktools.page import Page
from booktools.runtime import runtime_files


def on_files(files: Files, config: MkDocsConfig) -> Files:
    generated: dict[str, str | bytes] = {"assets/maths.woff2": maths_font()}
    generated |= runtime_files(config.extra["pyodide_url"])
    for file in files.documentation_pages():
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
