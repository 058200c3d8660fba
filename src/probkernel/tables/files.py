"""Turns a file into rows: chardet reads encodings, csv dialects, and calamine workbooks."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import chardet
from python_calamine import CalamineError, CalamineWorkbook

from probkernel.tables.cells import Rows, read_cell

MAX_BYTES = 20_000_000
MAX_CELLS = 2_000_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods begin, and .xls
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SEPARATORS = "\t;|,"
_SAVE = "Save the sheet as .xlsx or as CSV UTF-8."
_SHORTEN = "Save a few thousand of the rows as a new file."


class Sheet(NamedTuple):
    name: str
    rows: Rows
    separator: str = ""


def read_sheets(path: Path, target: str) -> list[Sheet]:
    """The sheets of a workbook, or the one sheet of a text file with a column named `target`."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB. {_SHORTEN}")
    try:
        if data.startswith(_WORKBOOKS):
            return _workbook(data, path.name)
        return [_text(data, path.name, target)]
    except (CalamineError, csv.Error) as error:
        raise ValueError(f"{path.name} cannot be read: {error}. {_SAVE}") from None


def as_rows(contents: Iterable[Sequence[object]]) -> Rows:
    """The rows that are not empty."""
    rows = ((i, list(map(read_cell, row))) for i, row in enumerate(contents, 1))
    return {i: row for i, row in rows if any(cell.text for cell in row)}


def _check_size(cells: int, name: str) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"{name} is over the limit of {MAX_CELLS:,} cells. {_SHORTEN}")


def _workbook(data: bytes, name: str) -> list[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [book.get_sheet_by_name(title, load_merged_cells=False) for title in book.sheet_names]
    _check_size(sum((s.end[0] + 1) * (s.end[1] + 1) for s in sheets if s.end), name)
    return [
        Sheet(f"{name}, sheet {sheet.name!r}", as_rows(sheet.to_python(skip_empty_area=False)))
        for sheet in sheets
    ]


def _text(data: bytes, name: str, target: str) -> Sheet:
    encoding = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError(f"{name} is neither text nor a workbook. {_SAVE}")
    text = re.sub(r"\r+\n|\r", "\n", data.decode(encoding, "replace").lstrip("\ufeff"))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    dialect = sniffer.sniff(*_line_of_names(text, target))
    _check_size(text.count(dialect.delimiter) + text.count("\n"), name)
    contents = list(csv.reader(io.StringIO(text), dialect, doublequote=True, skipinitialspace=True))
    _refuse_open_quotes(contents, dialect.delimiter)
    return Sheet(name, as_rows(contents), dialect.delimiter)


def _line_of_names(text: str, target: str) -> tuple[str, str]:
    """The line that names `target`, and the marks beside the name. Titles mislead a sniffer."""
    name = r"\s+".join(map(re.escape, target.split())).replace('"', '"+')
    pad, mark = r"""(?:[^\S\t\n]|["'])*+""", f"[{_SEPARATORS}]"
    pattern = rf"(?:^|({mark})){pad}{name}{pad}(?:$|({mark}))"
    text = unicodedata.normalize("NFC", text)
    found = [m for m in re.finditer(pattern, text, re.IGNORECASE | re.MULTILINE) if any(m.groups())]
    if not found:
        raise no_such_column(target, text[:300])
    # A title or a footnote may name it too, but the table stands under the right line.
    ends = [m.start() for m in found[1:]] + [len(text)]
    match, _ = max(zip(found, ends, strict=True), key=lambda pair: pair[1] - pair[0].end())
    before, after = (
        text[: match.start()].rpartition("\n")[2],
        text[match.end() :].partition("\n")[0],
    )
    return (before + match[0] + after).replace("\n", " "), "".join(match.groups(""))


def no_such_column(target: str, beginning: str) -> ValueError:
    return ValueError(
        f"No column is named {target!r}. Set TARGET to one of the names, which must stand in one "
        "row with commas, semicolons or tabs between them. If they look garbled, save the sheet "
        f"as .xlsx. The file begins:\n{beginning}"
    )


def _refuse_open_quotes(contents: list[list[str]], separator: str) -> None:
    """A stray quotation mark turns the rows after it into one cell."""
    for i, row in enumerate(contents, 1):
        for line in (line for cell in row if "\n" in cell for line in cell.split("\n")):
            if sum(read_cell(part).is_number for part in line.split(separator)) > 1:
                raise ValueError(
                    f"Row {i} opens a quotation mark and does not close it. Delete it."
                )
