import numpy as np
from scipy.optimize import linprog

from booktools import ROOT
from booktools.page.execution import execute
from booktools.page.sliders import frames
from booktools.page.source import read


def test_the_figure_reports_no_mistake_exactly_when_some_line_separates():
    separable = []
    for code in frames(read(ROOT / "docs" / "index.md").blocks[0].code).values():
        v = execute(code).namespace
        rows = np.c_[v["x1"], v["height"], np.ones(36)] * np.where(v["ring"], 1, -1)[:, None]
        separable.append(linprog([0, 0, 0], -rows, -np.ones(36), bounds=(None, None)).success)
        assert separable[-1] == (v["wrong"].min() == 0)
    assert separable[-1] and not separable[0]
