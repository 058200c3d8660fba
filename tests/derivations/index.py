from itertools import permutations

import numpy as np

from booktools import ROOT
from booktools.page.execution import execute
from booktools.page.sliders import frames
from booktools.page.source import read


def fewest_mistakes(points, labels):
    """Some best line passes through two points, and a nudge puts those on their own sides."""
    counts = []
    for i, j in permutations(range(len(points)), 2):
        side = ((points - points[i]) / (points[j] - points[i])).imag > 0
        counts.append(np.delete(side != labels, [i, j]).sum())
    return min(counts)


def test_the_figure_shows_a_best_line_and_only_the_lift_separates():
    shown = []
    for code in frames(read(ROOT / "docs" / "index.md").blocks[0].code).values():
        v = execute(code.partition("fig, ax")[0]).namespace
        shown.append(v["wrong"][v["i"], v["j"]])
        assert shown[-1] == fewest_mistakes(v["x1"] + 1j * v["height"], v["ring"])
    assert shown[0] > shown[-1] == 0
