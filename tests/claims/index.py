import numpy as np
from matplotlib.colors import same_color

from booktools.derivations import separable


def cover(code):
    a = code("lift = ")
    x1, x2, ring = a["x1"], a["x2"], a["ring"]
    plane, y = lambda height: np.c_[x1, height, np.ones(36)], 2 * ring - 1
    lifted = x1**2 + x2**2
    yield "No line separates the disc from the ring", not separable(plane(x2), y)
    yield "its squared distance from the centre, and one does", separable(plane(lifted), y)
    yield "the ring rises above the disc", lifted[ring].min() > lifted[~ring].max()
    inner, outer = sorted(a["ax"].lines[:2], key=lambda dots: np.hypot(*dots.get_data()).max())
    colours = [same_color(inner.get_color(), "C1"), same_color(outer.get_color(), "C0")]
    yield "Orange points in a disc, blue points in a ring", colours


def screening(code):
    """A hundred people, one entry each."""
    a = code("people, ill")
    ill, positive = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [9, 1, 9, 81], axis=1) == 1
    yield "One person in ten is ill", np.isclose(a["ill"], ill.mean())
    right = np.isclose(a["right"], [positive[ill].mean(), (~positive)[~ill].mean()])
    yield "A test is right nine times in ten, whether you are ill or not", right
    yield "That is how likely the result is if you are ill", right[0]
    both = np.isclose(a["ill"] * a["right"], (ill & positive).mean())
    yield "the share of everyone who is ill and tests positive", both
    yield "Count only those who test positive", np.isclose(a["p"], ill[positive].mean())
    yield "are well and test positive", np.isclose(a["false"], sum(~ill & positive))
