"""Reads a sheet as a table of numbers, and keeps account of all that it leaves out."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from probkernel.tables import columns, layout
from probkernel.tables.cells import Cell, Rows, tidy
from probkernel.tables.files import Sheet, as_rows, no_such_column, read_sheets
from probkernel.tables.totals import totals

MIN_ROWS = 20
_LISTED = 8
_ROW = re.compile(r"row (\d+)", re.IGNORECASE)


@dataclass
class Table:
    """What `read_table` read and what it left out. Print it to see both.

    Attributes:
        source: The file's name, and the sheet's.
        target: The name of the target, as the file spells it.
        numbers: The table, with no blanks. Its rows are numbered as in the spreadsheet.
        rows_left_out: The reason for each row, by its number. Empty rows are not listed.
        columns_left_out: The reason for each column, by its name.
        sheets_left_out: The workbook's other sheets.
    """

    source: str
    target: str
    numbers: pd.DataFrame = field(default_factory=pd.DataFrame)
    rows_left_out: dict[int, str] = field(default_factory=dict)
    columns_left_out: dict[str, str] = field(default_factory=dict)
    sheets_left_out: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        n, d = self.numbers.shape
        lines = [f"Read {n} rows and {d} columns from {self.source}."]
        lines += [f"Left out {name}." for name in self.sheets_left_out]
        lines += [f"Left out {name!r}, which {why}." for name, why in self.columns_left_out.items()]
        by_reason = defaultdict(list)
        for i, why in sorted(self.rows_left_out.items()):
            by_reason[why].append(str(i))
        for why, rows in by_reason.items():
            more = f" and {len(rows) - _LISTED} more" if len(rows) > _LISTED else ""
            listed = f"row{'s' * (len(rows) > 1)} {', '.join(rows[:_LISTED])}{more}"
            lines.append(f"Left out {listed}: {why}.")
        if n and d:
            ranges = self.numbers.agg(["min", "median", "max"]).T
            lines.append(ranges.to_string(float_format="{:.8g}".format))
        return "\n".join(lines)


def read_table(
    source: str | PathLike[str] | pd.DataFrame,
    target: str,
    decimal: str | None = None,
    keep: Iterable[str] = (),
) -> Table:
    """Read the numbers in a sheet, to predict the column `target` from the others.

    It leaves out titles, notes, totals and rows with a blank, and columns of words, dates or IDs.
    Amounts may have a currency or a common unit, and `15%` is 0.15. In a workbook it takes the
    longest table that has the target.

    Args:
        source: A workbook (`.xlsx`, `.xls`, `.ods`), a DataFrame, or a text file in UTF-8, UTF-16
            or Windows-1252 with commas, semicolons, tabs or bars between its cells. A file may
            have at most 20 MB and 2,000,000 cells.
        target: The name above a column, in any capitals.
        decimal: `"."` or `","`, for a file whose cells leave the decimal mark in doubt.
        keep: Columns to use although they look like IDs or dates, or are mostly blank. `"row 17"`
            keeps a row that looks like a total.

    Raises:
        ValueError: If the file could be read in two ways, has a stray word among numbers, or has
            fewer than 20 full rows or two columns of numbers. The message names the settings as
            Lab 2 does, in capitals.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'DECIMAL is {decimal!r}. Set it to "." or "," or None.')
    target = tidy(str(target))
    sheets = _sheets(source, target)
    spans = [(sheet, layout.longest_span(sheet.rows, target)) for sheet in sheets]
    sheet, span = max(spans, key=lambda pair: (len(pair[1].body), pair[1].head))
    if not span.head:
        lines = [row for sheet in sheets for row in list(sheet.rows.values())[:4]]
        raise no_such_column(target, "\n".join(map(_excerpt, lines)))

    head, rows = layout.aligned(sheet.rows[span.head], {i: sheet.rows[i] for i in span.body})
    names = _names(head, rows)
    keep = [keep] if isinstance(keep, str) else list(keep)
    cases = {name: int(row[1]) for name in keep if (row := _ROW.fullmatch(str(name)))}
    wanted = [_column(name, head) for name in (target, *keep) if name not in cases]
    table = Table(sheet.name, names[wanted[0]])
    table.sheets_left_out = [other.name for other in sheets if other.rows and other is not sheet]
    for i in layout.other_tables(head, rows, wanted[0]):
        del rows[i]
    table.rows_left_out = dict.fromkeys(sheet.rows.keys() - {span.head, *rows}, "outside the table")
    if layout.numeric_columns(rows):
        for i in layout.notes(head, rows):
            table.rows_left_out[i] = f"not data ({_excerpt(rows.pop(i))})"

    width = max(j for j, name in enumerate(names) if name) + 1
    named = {i: row[:width] for i, row in rows.items()}  # without any jottings in the margin
    numeric = layout.numeric_columns(named)
    mark = decimal or columns.decimal_mark([_cells(rows, j) for j in numeric], sheet.separator)
    if wanted[0] in numeric:
        values = np.column_stack([columns.as_numbers(_cells(rows, j), mark) for j in numeric])
        for i in totals(named, numeric, values, numeric.index(wanted[0])):
            if i not in cases.values():
                table.rows_left_out[i] = "a total or other summary"
                del rows[i]

    _fill(table, names, rows, mark, wanted)
    if len(table.numbers) < MIN_ROWS or table.numbers.shape[1] < 2:
        raise ValueError(
            f"We need {MIN_ROWS} full rows and two columns of numbers, but have "
            f"{len(table.numbers)} rows of {list(table.numbers)}.\n{table}"
        )
    return table


def _sheets(source: str | PathLike[str] | pd.DataFrame, target: str) -> list[Sheet]:
    if isinstance(source, pd.DataFrame):
        return [Sheet("the data frame", as_rows([list(source), *source.itertuples(index=False)]))]
    return read_sheets(Path(source).expanduser(), target)


def _excerpt(row: list[Cell]) -> str:
    text = ", ".join(cell.text for cell in row if cell.text)
    return textwrap.shorten(text, 60, placeholder="…")


def _cells(rows: Rows, j: int) -> columns.Column:
    return {i: row[j] for i, row in rows.items()}


def _names(head: list[Cell], rows: Rows) -> list[str]:
    names = [cell.text for cell in head]
    uses = Counter(n for j, n in enumerate(names) if n and any(r[j].text for r in rows.values()))
    if twice := [name for name, count in uses.items() if count > 1]:
        raise ValueError(f"Give each column its own name: {twice}")
    return names


def _column(name: str, head: list[Cell]) -> int:
    j = layout.position(tidy(str(name)), head)
    if j is None:
        raise ValueError(f"KEEP has {name!r}, but the names are {[cell.text for cell in head]}.")
    return j


def _fill(table: Table, names: list[str], rows: Rows, mark: str, wanted: list[int]) -> None:
    """Give `table` the usable columns, less the rows that are blank in one of them."""
    usable = {}
    for j, name in enumerate(names):
        column = _cells(rows, j)
        if not (reason := columns.flaw(name, column, mark, j in wanted)):
            usable[name] = columns.as_numbers(column, mark)
        elif j == wanted[0]:
            classes = any(cell.text.isalpha() for cell in column.values())
            advice = (
                "For classes, see KernelSVM in Lab 1" if classes else "We need numbers below it"
            )
            raise ValueError(f"The target {name!r} {reason}. {advice}.")
        elif name or any(cell.text for cell in column.values()):
            table.columns_left_out[name or f"column {j + 1}"] = reason
    numbers = pd.DataFrame(usable, index=list(rows))
    blank = numbers.isna()
    for i, name in blank[blank.any(axis=1)].idxmax(axis=1).items():
        table.rows_left_out[i] = f"no value for {name!r}"
    table.numbers = numbers.dropna()
