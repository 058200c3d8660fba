"""Reads the columns as numbers, and says which are of no use to a model."""

import math
import re

import numpy as np

from probkernel.tables.cells import MONEY, Cell

type Column = dict[int, Cell]  # by the number of the row

_ID = re.compile(r"(?i:^(nr|no)\.?$|^unnamed: \d+$|(^|[\W_])id([\W_]|$))|[a-z]I[Dd]$")
_PERHAPS_ID = re.compile(r"(^|[ _.-])(no|nr|number|#)\.?$|nummer$", re.IGNORECASE)
_DATE = re.compile(
    r"(?i:(^|[\W_])(date|day|week|month|timestamp|born|dob)([\W_]|$)|datum)|Date|^date[A-Z]"
)
_PERHAPS_DATE = re.compile(r"(ed|[ _](at|on)|time|sold|start|end)$", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"[0-3]?\d\.[01]?\d\.?")
_YEAR_MONTH_DAY = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_CODES_FOR_BLANK = (-999, -9999)


def decimal_mark(columns: list[Column], separator: str) -> str:
    """The mark that the cells use, if they leave no doubt: 1,234 alone could be read either way."""
    points, commas, either, settled = [], [], [], False
    for column in columns:
        cells = [cell for cell in column.values() if cell.is_number]
        own_points = [cell.text for cell in cells if math.isnan(cell.comma)]
        own_commas = [cell.text for cell in cells if math.isnan(cell.point)]
        own_either = [cell.text for cell in cells if abs(cell.point - cell.comma) > 0]
        for sure, other in ((own_points, ","), (own_commas, ".")):
            slips = [text for text in own_either if other in text]
            if sure and slips and not any(other in text for text in sure):
                raise _doubt(f"both {sure[0]!r} and {slips[0]!r}")
        dates = separator != "," and all(_DAY_AND_MONTH.fullmatch(cell.text) for cell in cells)
        settled |= bool(own_points or own_commas) and not dates
        points += own_points
        commas += own_commas
        either += own_either
    if points and commas:
        raise _doubt(f"both {points[0]!r} and {commas[0]!r}")
    doubtful = [text for text in either if separator != "," or "," in text]
    if doubtful and not settled:
        raise _doubt(f"{doubtful[0]!r}, which may mean thousands")
    return "," if commas else "."


def _doubt(what: str) -> ValueError:
    return ValueError(f'The file has {what}. Set DECIMAL to its decimal mark: "." or ",".')


def as_numbers(column: Column, mark: str) -> np.ndarray:
    """The values, with NaN for words and blanks, and for -999 where nothing else is negative."""
    values = np.array([cell.value(mark) for cell in column.values()])
    codes = np.isin(values, _CODES_FOR_BLANK)
    return values if (values[~codes] < 0).any() else np.where(codes, np.nan, values)


def flaw(name: str, column: Column, mark: str, wanted: bool) -> str:
    """Why the column is left out, if it is. One that is `wanted` need only hold varying numbers."""
    values = as_numbers(column, mark)
    values = values[~np.isnan(values)]
    words = {
        i: cell.text
        for i, cell in column.items()
        if math.isnan(cell.value(mark)) and (cell.is_number or cell.is_words)
    }
    if not name:
        return "has no name"
    if not words and not values.size:
        return "is empty"
    if len(words) > values.size:
        amounts = all(re.search(r"\d", text) for text in words.values())
        advice = ". If they are amounts, format the column as General and save again" * amounts
        return f"has cells like {next(iter(words.values()))!r}{advice}"
    if not wanted and _is_id(name, values):
        return "looks like an ID (see KEEP)"
    if not wanted and _is_dates(name, values):
        return "looks like dates saved as numbers (see KEEP)"
    for i, text in words.items():
        raise ValueError(
            f"Row {i} has {text!r} for {name!r}. Leave it blank or give a plain number, "
            f"like 1234{mark}5."
        )
    _refuse_mixed_units(name, column)
    if values.min() == values.max():
        return "never changes"
    if not wanted and values.size < len(column) / 2:
        return "is mostly blank (see KEEP)"
    return ""


def _is_id(name: str, values: np.ndarray) -> bool:
    steps = np.diff(np.sort(values))
    distinct = steps.all() and not (values % 1).any()
    counts = (steps == 1).sum() > 0.75 * values.size
    return bool(counts or _ID.search(name) or (distinct and _PERHAPS_ID.search(name)))


def _is_dates(name: str, values: np.ndarray) -> bool:
    """Days since 1900, seconds since 1970, or 20240131. The name decides which years we believe."""
    first, last = 2000, 2035
    if _DATE.search(name):
        first, last = 1920, 2100
    elif _PERHAPS_DATE.search(name):
        first, last = 1970, 2040
    elif not (values % 10).any():
        return False
    seconds = values[values > 1e8] / (365.25 * 86_400)
    return any(
        years.size == values.size and first <= years.min() and years.max() < last
        for years in (1900 + values / 365.25, 1970 + seconds)
    ) or all(_YEAR_MONTH_DAY.fullmatch(f"{value:.15g}") for value in values)


def _refuse_mixed_units(name: str, column: Column) -> None:
    """Only a currency's sign may be left off some of the cells."""
    units = {cell.unit: i for i, cell in column.items() if cell.is_number and cell.point != 0}
    if all(re.fullmatch(MONEY, unit) for unit in units if unit):
        units.pop("", None)
    if len(units) > 1:
        first, second, *_ = (f"{column[i].text!r} in row {i}" for i in units.values())
        raise ValueError(f"{name!r} has {first} and {second}. Give the whole column in one unit.")
