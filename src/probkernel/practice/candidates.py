"""Functions of two numbers, in pairs: a kernel and a look-alike that is none."""

from math import comb, isqrt

from probkernel.practice.drawing import Dice, yes_or_no
from probkernel.practice.markup import point, scaled, total
from probkernel.practice.records import Evidence, Part
from probkernel.practice.witnesses import Function, witness

REALS = r"\mathbb{R}"
WHOLE = r"\{1, 2, \dots, 9\}"
RESTRICTED = {WHOLE: range(1, 10)}
LINEAR = r"The linear kernel $xy$ has the feature map $\varphi(x) = x$."

type Pair = tuple[Part, Part]


def _prompt(formula: str, domain: str) -> str:
    return f"Is $k(x, y) = {formula}$ a kernel on ${domain}$?"


def _kernel(formula: str, features: list[str], slip: str, proof: str, domain: str = REALS) -> Part:
    """`features` is empty if no finite map exists."""
    evidence = Evidence("map", formula, RESTRICTED.get(domain), (", ".join(features),))
    part = yes_or_no(_prompt(formula, domain), True, slip, proof)
    return part._replace(evidence=evidence) if features else part


def _look_alike(formula: str, k: Function, slip: str, domain: str = REALS) -> Part:
    points, weights, text = witness(k, RESTRICTED.get(domain, range(10)))
    evidence = Evidence("witness", formula, RESTRICTED.get(domain), (point(points), point(weights)))
    return yes_or_no(_prompt(formula, domain), False, slip, text)._replace(evidence=evidence)


def _constant(c: int) -> str:
    root = isqrt(c) if isqrt(c) ** 2 == c else rf"\sqrt{{{c}}}"
    return rf"The constant ${c}$ is a kernel, with the feature map $\varphi(x) = {root}$."


def _powers(dice: Dice) -> Pair:
    c, p = dice.pick(range(1, 6)), dice.pick([2, 3, 4])
    return _kernel(
        f"(xy + {c})^{p}",
        [f"sqrt({comb(p, j) * c ** (p - j)}) x^{j}" for j in range(p + 1)],
        "Build it up from $xy$ and a constant, by the rules for sums and powers.",
        f"{LINEAR} {_constant(c)} So their sum is a kernel, and so is a whole power of that sum.",
    ), _look_alike(
        f"(xy - {c})^{p}",
        lambda x, y: (x * y - c) ** p,
        f"The rule for powers needs a kernel to start from, and $xy - {c}$ is not one. Try the "
        "points $0$ and $1$.",
    )


def _combinations(dice: Dice) -> Pair:
    a, b = dice.picks(range(1, 6), 2)
    p = dice.pick([2, 3])
    terms = scaled(a, "xy"), scaled(b, f"(xy)^{p}")
    return _kernel(
        " + ".join(terms),
        [f"sqrt({a}) x", f"sqrt({b}) x^{p}"],
        "A kernel may take negative values off the diagonal. Try the rules for sums and powers.",
        f"{LINEAR} Its power $(xy)^{p}$ is a kernel too, and so is any combination of the two "
        "with positive weights.",
    ), _look_alike(
        " - ".join(terms),
        lambda x, y: a * x * y - b * (x * y) ** p,
        "Both terms are kernels, but a difference of kernels need not be one. Try $k(x, x)$.",
    )


def _differences(dice: Dice) -> Pair:
    c = dice.pick(range(1, 6))
    return _kernel(
        f"(xy + {c})^2 - {2 * c}xy",
        ["x^2", str(c)],
        "A difference of kernels can still be a kernel. Multiply it out.",
        rf"Multiplied out, it is $x^2 y^2 + {c**2}$. That is $\varphi(x)^\top \varphi(y)$ for "
        rf"$\varphi(x) = (x^2, {c})$. So a difference of kernels can be a kernel.",
    ), _look_alike(
        f"(xy + {c})^2 - {c**2 + 1}",
        lambda x, y: (x * y + c) ** 2 - (c**2 + 1),
        "There is no rule for subtracting a constant. Try $k(x, x)$ at a small $x$.",
    )


def _products(dice: Dice) -> Pair:
    c = dice.pick(range(1, 8))
    return _kernel(
        f"(x - {c})(y - {c})",
        [f"x - {c}"],
        "A kernel may take negative values off the diagonal. Look for a feature map.",
        rf"It is $\varphi(x) \, \varphi(y)$ for the feature map $\varphi(x) = x - {c}$, which has "
        "a single coordinate.",
    ), _look_alike(
        f"(x + {c})(y - {c})",
        lambda x, y: (x + c) * (y - c),
        "The two factors are different functions. Is $k(x, y) = k(y, x)$?",
    )


def _squares(dice: Dice) -> Pair:
    c = dice.pick(range(1, 8))
    return _kernel(
        f"(x + y)^2 - (x - y)^2 + {c}",
        ["2x", f"sqrt({c})"],
        "Neither square is a kernel, but that settles nothing. Multiply it out.",
        f"Multiplied out, it is $4xy + {c}$. {LINEAR} {_constant(c)} A combination of kernels "
        "with positive weights is a kernel.",
    ), _look_alike(
        f"(x - y)^2 + {c}",
        lambda x, y: (x - y) ** 2 + c,
        "Being symmetric and positive is not enough. Try the Gram matrix of two points.",
    )


def _extremes(dice: Dice) -> Pair:
    a, c = dice.pick([1, 2, 3]), dice.pick(range(1, 6))
    return _kernel(
        total([scaled(a, r"\min(x, y)"), str(c)]),
        [f"sqrt({c})", *(f"sqrt({a}) 1[x >= {i}]" for i in RESTRICTED[WHOLE])],
        r"$\min(x, y)$ counts the whole numbers from 1 up that exceed neither $x$ nor $y$.",
        r"Let coordinate $i$ of $\varphi(x)$ be $1$ if $i \le x$ and $0$ otherwise, for $i$ from "
        r"$1$ to $9$. Then $\varphi(x)^\top \varphi(y)$ counts the $i$ that exceed neither $x$ "
        r"nor $y$. There are $\min(x, y)$ of them, so $\min(x, y)$ is a kernel. "
        f"{_constant(c)} A combination of kernels with positive weights is a kernel.",
        WHOLE,
    ), _look_alike(
        total([scaled(a, r"\max(x, y)"), str(c)]),
        lambda x, y: a * max(x, y) + c,
        r"The proof for $\min$ does not carry over to $\max$. Try the Gram matrix of two points.",
        WHOLE,
    )


def _distances(dice: Dice) -> Pair:
    c = dice.pick(range(1, 5))
    return _kernel(
        rf"{c} + \exp(-(x - y)^2/2)",
        [],
        "The second term is the RBF kernel. Use the rule for sums.",
        rf"The second term is the RBF kernel with $\sigma = 1$. {_constant(c)} A sum of kernels "
        "is a kernel.",
    ), _look_alike(
        f"{c} - |x - y|",
        lambda x, y: c - abs(x - y),
        "Points that are close together give no counterexample. Try two that are far apart.",
    )


PAIRS = [_powers, _combinations, _differences, _products, _squares, _extremes, _distances]
