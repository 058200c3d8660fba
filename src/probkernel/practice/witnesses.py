"""Show on paper that a function of two whole numbers is no kernel."""

from collections.abc import Callable, Sequence
from itertools import combinations

from probkernel.practice.markup import chain, display, factor, matrix, point

type Function = Callable[[int, int], int]


def witness(k: Function, points: Sequence[int]) -> tuple[list[int], list[int], str]:
    """The simplest counterexample among these points: one or two, their weights, and its text."""
    for x, y in combinations(points, 2):
        if k(x, y) != k(y, x):
            return (
                [x, y],
                [1, 1],
                (
                    f"A kernel is symmetric, but $k({x}, {y}) = {k(x, y)}$ and "
                    f"$k({y}, {x}) = {k(y, x)}$."
                ),
            )
    for x in points:
        if k(x, x) < 0:
            return (
                [x],
                [1],
                (
                    r"A kernel has $k(x, x) = \|\varphi(x)\|^2 \ge 0$ at every point, "
                    f"but $k({x}, {x}) = {k(x, x)} < 0$."
                ),
            )
    x, y, s = next(
        (x, y, s)
        for x, y in combinations(points, 2)
        for s in (-1, 1)
        if k(x, x) + 2 * s * k(x, y) + k(y, y) < 0
    )
    (a, b), (_, d) = K = [[k(u, v) for v in (x, y)] for u in (x, y)]
    sign = "+" if s > 0 else "-"
    paragraphs = [
        rf"Every Gram matrix of a kernel has $c^\top K c \ge 0$ for all $c$. The points ${x}$ "
        f"and ${y}$ give",
        display(f"K = {matrix(K)}"),
        f"and with the weights $c = {point([1, s])}$,",
        chain(
            r"c^\top K c",
            f"K_{{11}} {sign} 2K_{{12}} + K_{{22}}",
            rf"{a} {sign} 2 \cdot {factor(b)} + {d}",
            f"{a + 2 * s * b + d} < 0",
        ),
    ]
    return [x, y], [1, s], "\n\n".join(paragraphs)
