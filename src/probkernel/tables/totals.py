"""Finds the rows that sum up other rows, by their arithmetic and by their labels."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np

from probkernel.tables.cells import Rows

_WORDS = (
    r"(sub|grand)?[- ]?totals?|sum|Σ|overall|mean|average|avg|median|std|st ?dev|count|"
    r"(min|max)(imum)?|\w*summe|(ins)?gesamt|\w*ergebnis|mittelwert|moyenne"
)
_LABEL = re.compile(rf"\W*({_WORDS}|sd|n|range|variance|(25|50|75)%)\W*", re.IGNORECASE)
_IN_LABEL = re.compile(rf"\b({_WORDS})\b", re.IGNORECASE)
_PLAINLY = re.compile(r"\b(sub|grand)[- ]?total|\w total$", re.IGNORECASE)
_ALSO_NAMES = ("Max", "Min", "SD", "N")
_ROUNDING = 1e-3  # by which a total may differ from the sum of the figures shown
_FOOT = 5  # rows that may stand together under a table: the sum, the mean and so on
_RUN = 1000  # rows that a mean among the data may cover
_GROUPS = 30  # subtotals that a larger one may cover, short of the grand total


def totals(rows: Rows, numeric: list[int], values: np.ndarray, target: int) -> list[int]:
    """The numbers of such rows. `values` has their `numeric` columns, of which `target` is one."""
    texts = [
        [cell.text for j, cell in enumerate(row) if j not in numeric or not cell.is_number]
        for row in rows.values()
    ]
    hinted = np.array([any(map(_IN_LABEL.search, row)) for row in texts])
    left = np.flatnonzero(~_labelled(rows, numeric, texts))
    sums = _Sums(values, hinted, target)
    left = left[: sums.foot(left)]
    for _ in ("below their rows", "above them"):
        left = np.setdiff1d(left, sums.subtotals(left), assume_unique=True)[::-1]
    left = left[: sums.foot(left)]  # a grand total may add up only once the subtotals are gone
    return [int(i) for i in np.delete(list(rows), left)]


def _labelled(rows: Rows, numeric: list[int], texts: list[list[str]]) -> np.ndarray:
    """Rows whose label is enough. Among the data, "Total" may be a firm and "Average" a grade."""
    found = np.array(
        [
            any(map(_PLAINLY.search, words))
            or any(_IN_LABEL.search(row[j].text) for j in numeric if not row[j].is_number)
            for row, words in zip(rows.values(), texts, strict=True)
        ]
    )
    uses = Counter(text for row in texts for text in row)

    def label(i: int) -> str:
        return next((t for t in texts[i] if uses[t] == 1 and _LABEL.fullmatch(t)), "")

    for order in (range(len(rows)), reversed(range(len(rows)))):
        edge = list(takewhile(label, order))
        if len(edge) > 1 or (edge and label(edge[0]) not in _ALSO_NAMES):
            found[edge] = True
    return found & (found.sum() <= len(rows) / 2)  # in a table of totals, they are the cases


class _Sums:
    """Compares rows with the sums and the means of others."""

    def __init__(self, values: np.ndarray, hinted: np.ndarray, target: int) -> None:
        self.values, self.hinted, self.target = np.nan_to_num(values), hinted, target
        self.counted = ~np.isnan(values)
        self.filled = self.counted.sum(axis=1)
        self.step = np.array([np.diff(np.unique(c)).min(initial=np.inf) for c in self.values.T])

    def foot(self, rows: np.ndarray) -> int:
        """How many of `rows` come before a block of statistics at the end."""
        end = len(rows)
        for start in range(len(rows) - 1, max(len(rows) - _FOOT - 1, _FOOT), -1):
            above = self.values[rows[:start]]
            total, largest = above.sum(axis=0), abs(above).max(axis=0)
            if (start == end - 1 and self.is_mean(rows[start], rows[:start])) or (
                end == len(rows)
                and any(self.is_sum(i, total, largest, at_foot=True) for i in rows[start:])
            ):
                end = start
        return end

    def subtotals(self, rows: np.ndarray) -> list[int]:
        """The rows that sum up those since the start, or since a row that may have been a total."""
        found: list[int] = []
        data: list[int] = []
        starts = np.zeros(1, int)  # where in `data` each of the running sums began
        sums = np.zeros((1, self.values.shape[1]))
        largest, group = np.zeros_like(sums[0]), 0
        for i in rows:
            row = self.values[i]
            near = (abs(sums - row) < _ROUNDING * abs(row)).any(axis=1)
            near &= (len(data) - starts > 1) | self.hinted[i]
            is_total = any(self.is_sum(i, total, largest) for total in sums[near]) or (
                self.hinted[i] and len(data) - group > 1 and self.is_mean(i, data[group:][-_RUN:])
            )
            if is_total:
                found.append(i)
                group = len(data)
            else:
                data.append(i)
                sums += row
                largest = np.maximum(largest, abs(row))
            if is_total or self.hinted[i] or len(data) == 1:
                starts = np.r_[0, starts[1:][-_GROUPS:], len(data)]
                sums = np.vstack([sums[0], sums[1:][-_GROUPS:], np.zeros_like(row)])
        return found

    def is_sum(self, i: int, total: np.ndarray, largest: np.ndarray, at_foot: bool = False) -> bool:
        """Small whole numbers often add up by chance, so we ask for two signs that it is meant."""
        size, miss = abs(self.values[i]), abs(self.values[i] - total)
        agree = miss < _ROUNDING * size
        mostly = agree.sum() > self.filled[i] / 2
        if not (mostly or agree[self.target] or (self.hinted[i] and agree.any())):
            return False
        chance = np.minimum(np.maximum(miss, self.step)[agree] / size[agree], 1).prod()
        signs = [
            self.hinted[i],
            chance < _ROUNDING,
            (size > 2 * largest)[agree].all(),
            mostly or (at_foot and agree[self.target]),
        ]
        return sum(map(bool, signs)) > 1

    def is_mean(self, i: int, rows: np.ndarray | list[int]) -> bool:
        """Whether row `i` is far nearer to the mean of `rows` than a case would be."""
        counted, above = self.counted[rows], self.values[rows]
        n = np.maximum(counted.sum(axis=0), 1)
        mean = above.sum(axis=0) / n
        miss, spread = abs(self.values[i] - mean), (abs(above - mean) * counted).sum(axis=0) / n
        agree = (miss < 0.03 * spread) & self.counted[i]
        by_design = self.hinted[i] or (miss[agree] / spread[agree]).prod() < _ROUNDING**2
        return bool(by_design and agree[self.target] and agree.sum() > max(self.filled[i] / 2, 1))
