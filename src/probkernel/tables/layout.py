"""Finds the table in a sheet: its row of names, its columns, and the notes around it."""

import re
from itertools import takewhile
from statistics import mode
from typing import NamedTuple

from probkernel.tables.cells import EMPTY, Cell, Rows

_CREDIT = re.compile(r"\W*(sources?|notes?|quelle) ?:", re.IGNORECASE)
_LABELS = re.compile(r".*(id|name|nr|no|number)\.?", re.IGNORECASE)


class Span(NamedTuple):
    """The number of the row of names, and those of the rows that stand under it."""

    head: int
    body: list[int]


def position(name: str, row: list[Cell]) -> int | None:
    """Where `name` stands in `row`, in other capitals if need be."""
    found = [j for j, cell in enumerate(row) if cell.text.lower() == name.lower()]
    return min(found, key=lambda j: row[j].text != name, default=None)


def longest_span(rows: Rows, target: str) -> Span:
    """The longest table with a column `target`. A title or a footnote may name it too."""
    spans, column = [Span(0, [])], None
    for i, row in rows.items():
        is_data = column is not None and column < len(row) and row[column].is_number
        j = None if is_data or len(row) < 2 else position(target, row)
        if j is None or row == rows.get(spans[-1].head):
            spans[-1].body.append(i)
        else:
            spans.append(Span(i, []))
            column = j
    return max(spans[1:], key=lambda span: len(span.body), default=Span(0, []))


def other_tables(names: list[Cell], rows: Rows, target: int) -> list[int]:
    """The rows from a gap and a new row of names, until `names` stands again."""
    found, last, inside = [], 0, True
    for i, row in rows.items():
        if row == names:
            last, inside = 0, True
        elif any(cell.is_number for cell in row):
            last = i
        elif last and any(k not in rows for k in range(last, i)):
            inside &= not (row[target].is_words and sum(cell.is_words for cell in row) > 1)
        if not inside:
            found.append(i)
    return found


def aligned(names: list[Cell], rows: Rows) -> tuple[list[Cell], Rows]:
    """The names and the rows at one length. A row whose cells may have shifted is refused."""
    data = {i: row for i, row in rows.items() if sum(cell.is_number for cell in row) > 1}
    usual = mode(map(len, data.values())) if data else 0
    if usual == len(names) + 1 and _has_row_names(names, list(data.values())):
        names = [EMPTY, *names]
    width = len(names)
    rows = {i: (row + [EMPTY] * width)[:width] for i, row in rows.items()}
    ends_blank = any(not rows[i][-1].text for i in data)
    for i, row in data.items():
        spills = any(cell.text for cell in row[width:])
        may_have_shifted = len(row) > max(usual, width) and ends_blank and rows[i][-1].text
        if (spills or may_have_shifted) and not _CREDIT.match(row[0].text):
            raise ValueError(
                f"Row {i} has {len(row)} cells, but there are {width} names. Name every column, "
                'and put quotation marks around a cell that holds the separator, as in "1,5".'
            )
    return names, rows


def _has_row_names(names: list[Cell], data: list[list[Cell]]) -> bool:
    """R writes a label or a count before each row, and no name above them."""
    first = [row[0] for row in data]
    counts = all(cell.text.isdigit() for cell in first) and first == sorted(
        first, key=lambda cell: cell.point
    )
    return (
        (counts or all(cell.is_words for cell in first))
        and len(set(first)) == len(first)
        and sum(bool(row[-1].text) for row in data) > len(data) / 2
        and not _LABELS.fullmatch(names[0].text)
    )


def numeric_columns(rows: Rows) -> list[int]:
    """The columns in which words do not outnumber numbers."""
    data = [row for row in rows.values() if any(cell.is_number for cell in row)]
    return [
        j
        for j, column in enumerate(zip(*data, strict=True))
        if sum(c.is_number for c in column) >= max(1, sum(c.is_words for c in column))
    ]


def notes(names: list[Cell], rows: Rows) -> list[int]:
    """The rows that hold no case: units, headings, footnotes, and the names again."""
    numeric = numeric_columns(rows)
    numbering = list(range(1, len(names) + 1))  # as printed tables have under their names

    def is_wordy(i: int) -> bool:
        cells = [rows[i][j] for j in numeric]
        return sum(cell.is_words for cell in cells) >= sum(cell.is_number for cell in cells)

    def is_note(row: list[Cell]) -> bool:
        no_number = not any(row[j].is_number for j in numeric)
        return no_number or row == names or bool(_CREDIT.match(row[0].text))

    found = {i for i, row in rows.items() if is_note(row)}
    rest = [i for i in rows if i not in found]
    if rest and len(names) > 2 and [abs(c.point) for c in rows[rest[0]]] == numbering:
        found.add(rest.pop(0))
    return sorted({*found, *takewhile(is_wordy, rest), *takewhile(is_wordy, reversed(rest))})
