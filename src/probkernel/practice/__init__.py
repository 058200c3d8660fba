"""The book's exercises with new numbers: one problem, or a sheet of them, from a seed.

Within an `EDITION`, the same seed gives the same problem on every machine and every version of
Python. All text is Markdown, with TeX between `$` or `$$`.
"""

from probkernel.practice.kinds import EDITION, KINDS, Kind, problem
from probkernel.practice.records import Mistake, Part, Problem
from probkernel.practice.sheets import sheet

__all__ = ["EDITION", "KINDS", "Kind", "Mistake", "Part", "Problem", "problem", "sheet"]
