"""Under a `given`, sentences are checked: each way of being wrong, and its sound twin."""

import pytest

from booktools.checks.rules import page_faults
from booktools.page.source import PageSource

DERIVATIONS = r"""
import numpy as np
from booktools.derivations import array, extends, finite_space, index, number, psd

def pair(x=array(2), y=array(2), t=number(-2, 2), i=index(2)):
    K = np.array([[1, t], [t, 1]])
    return locals()

@extends(pair)
def angle(x, y):
    return {"words": {"they are orthogonal": abs(x @ y) < 1e-9}}

@extends(pair)
def top(K):
    return {"words": {"the trace is": np.trace(K)}, "mentioned": [K[0].sum()]}

def ridge(K=psd(2), lam=number(-1, 2), c=array(2)):
    return {"I": np.eye(2)}

def points(x_=array(3, 2), x=array(2), i=index(3)):
    return {"m": x_.mean(axis=0)}

def side(n=index(5)):
    return {"words": {"gaps": len(np.diff(np.arange(n)))}}

def die():
    return finite_space(np.ones(6) / 6) | {"X": np.arange(1, 7), "random": ["X"]}
"""
CODE = "\n\n```python\nx, n = [3, 4], 5\n```\n"


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    (root / "tests" / "derivations").mkdir(parents=True)
    (root / "tests" / "derivations" / "index.py").write_text(DERIVATIONS)

    def run(scope, text):
        page = PageSource(f"# A page\n\n<!--given {scope}-->\n\n{text}{CODE}")
        return "\n".join(page_faults(page, root / "docs" / "index.md"))

    return run


@pytest.mark.parametrize(
    ("scope", "text", "old", "new", "message"),
    [
        ("pair", r"So $x^\top y = y^\top x$.", "y^\\top x", "y^\\top y", "is false for x = "),
        ("pair", r"So $x^\top y = \sum_i x_i y_i$.", "y_i", "z_i", "no value for z_i"),
        ("points", r"So $3m = \sum_i x_i$, and $x_1 + x_2 = x^\top (1, 1)$.", "3m", "2m", "false"),
        ("pair", r"So $(x + y - x)_1 = y_1$. See $x + y - x$.", "y - x$", "y$", "nothing checks"),
        ("pair", r"So $K^\top = K$.", r"^\top", "", "the same thing on both sides"),
        (
            "pair",
            r"Look at $x^\top K x$. So $x^\top K x = x^\top K^\top x$.",
            r"^\top",
            "",
            "shapes",
        ),
        (
            "pair",
            r"Look at $x^\top y$: $x^\top y = y^\top x$.",
            r"^\top",
            "",
            "nothing checks $x y$",
        ),
        ("pair", r"If $x \ne 0$, then $\|x\| > 0$.", r"\ne 0", r"\ne 1", "different shapes"),
        ("pair", r"So $t^2 \ge 0$ and $t = t + 0$.", "$ and $", r" \iff ", "both directions"),
        # Tightness
        ("pair", r"So $2 x^\top y \le \|x\|^2 + \|y\|^2$.", r"\le", "<", "is false"),
        ("pair", r"So $2 x^\top y \le \|x\|^2 + \|y\|^2$.", "2 x", "x", "a worse bound"),
        ("pair", r"So $t < 3$.", "<", r"\le", "a worse bound"),
        ("pair", r"So $t \le 3$<!--loose: it is enough-->.", "3", "1", "is false"),
        # Assumptions pin, pick and define
        ("pair", r"If $t = 1$, then $\det K = 0$.", "t = 1", "t = 2", "We assumed $t = 2$"),
        ("pair", r"If $t = 1$, then $\det K = 0$.", "t = 1", "t = 1/3", "is false"),
        ("pair", r"If $t > 0$, then $1/t > 0$.", "t > 0$, t", r"t \ge 0$, t", "undefined"),
        ("pair", r"So $\|x\| > 0$ unless $x = 0$.", "x = 0", "y = 0", "is false"),
        ("pair", r"Let $w = x + y$. So $w - x = y$.", "x + y", "x - y", "is false"),
        ("pair", r"Let $f(u) = 2u$. So $f(x) = x + x$.", "2u", "3u", "is false"),
        ("pair", r"Let $t > 0$. So $|t| = t$.", "So", "∎ So", "is false"),
        ("pair", r"If $t > 0$, we know $|t| = t$. Then $t + |t| = 2t$.", "Then", "And", "false"),
        ("pair", r"$x = (1, 0)$ gives $x^\top K x = 1$.", "(1, 0)", "(2, 0)", "is false"),
        ("pair", r"Let $t^2 = t \cdot t$.", r"t \cdot t", "2t", "nothing that is checked depends"),
        ("pair", r"If $t > 1$, then $t > 0$.", "t > 1", "t > 2", "no sample of `pair` has"),
        # Cases, boundaries and both directions
        ("pair", r"If $t \le 0$, then $|t| = -t$. Otherwise $t/t = 1$.", r"\le", "<", "undefined"),
        ("pair", r"$K$ is PSD exactly when $|t| \le 1$.", r"\le", "<", "is false"),
        ("pair", r"$K$ is PSD exactly when $|t| \le 1$.", r"|t|", "t", "is false"),
        ("pair", r"$\det K = 0$ if and only if $t = 1$ or $t = -1$.", " or $t = -1$", "", "false"),
        ("pair", r"So $t^2 \ge 0$, with equality only if $t = 0$.", "t = 0", "t = 1", "is false"),
        ("pair", r"So $t = 1$ only if $t > 0$.", "only if", "exactly when", "is false"),
        ("pair", r"So $|t| = t$ for $t \ge 0$, and $|t| = -t$ for $t < 0$.", "-t", "t", "false"),
        ("pair", r"If $t = 1$, then $t^2 = t$; if $t = 2$, then $t^2 = 2t$.", "2t", "t", "false"),
        ("pair", r"So $|t| \ge t$, and for $t > 0$ we get $|t| = t$.", r"\ge", "=", "is false"),
        # Words
        ("angle", r"If they are orthogonal, $x^\top y = 0$.", "are orth", "are not orth", "words"),
        ("pair", r"Entry $i$ of $x + y$ is $x_i + y_i$.", "+ y_i", "- y_i", "is false"),
        ("ridge", r"So $c^\top K c$ is never negative.", "never negative", "positive", "false"),
        ("top", "Here the trace is 2, and one eigenvalue $1 + t$.", "is 2", "is 3", "is false"),
        ("top", "Here the trace is 2, and one eigenvalue $1 + t$.", "1 + t", "2 + t", "nothing"),
        ("die", "The event $X = 6$ has $P(X = 6) = 1/6$.", "$X = 6$", "$X = 7$", "no outcome"),
        ("side", "It has $n - 1$ gaps.", "$n - 1$", "$n$", "is false"),
        ("pair", r"Look at $\sum_j q_j$.", r"\sum_j", r"\sum_i", "which its term lacks"),
        # Numbers
        ("code", r"So $\|x\| = 5$.", "5", "6", "is false"),
        ("code", "**Answer:** 5<!--= n --> of them.", "<!--= n -->", "", "the result 5"),
        ("code", "The length is 5<!--= n -->.", "<!--= n -->", "", "the result 5"),
        ("pair", r"So $t < 3$.", "3", "2.5", "nothing checks 2.5"),
        (
            "code",
            r"So $n^2 = 25$, and we need 25 of them.",
            "need 25",
            "need 52",
            "nothing checks 52",
        ),
        ("pair", r"So $t$ is at most $|t|$.", "$t$ is", "its value is", "nothing checks “at most"),
        # Theorems
        (
            "ridge",
            r"**Theorem.** Let $\lambda > 0$. Then $K + \lambda I$ is invertible.",
            "invertible",
            "symmetric",
            "holds on every sample without",
        ),
        (
            "ridge",
            r"**Theorem.** For convenience let $\lambda > 0$. Then $\lambda \cdot 1 = \lambda$.",
            "For convenience let",
            "Let",
            "for convenience",
        ),
        # Marks
        ("pair", r"Not $\|x + y\| = \|x\|$<!--refute-->.", " + y", "", "but it holds"),
        (
            "pair",
            "So $q = 1 + z$<!--exempt: it is a name-->.",
            "<!--exempt: it is a name-->",
            "",
            "z",
        ),
        ("pair", "So $t^2 = 1$, as $t = 1$<!--assume-->.", "<!--assume-->", "", "is false"),
        # Boxes
        (
            "pair",
            "<!--ask $\\|x\\|$ for $x = (3, 4)$ => n\nn * n => That is $x^\\top x$.\n-->",
            "(3, 4)",
            "(4, 4)",
            "the box has [5.0]",
        ),
        (
            "pair",
            "<!--ask $\\|x\\|$ for $x = (3, 4)$ => n\nn * n => That is $x^\\top x$.\n-->",
            "x^\\top x",
            "x_1 + x_2",
            "the box has [25.0]",
        ),
        (
            "pair",
            "<!--proof #p Prove it.\nstep a: Put $w = Kx$.\nstep b after a: $w_1 = x_1 + t x_2$.\n"
            "decoy c: $w = x${refute}. => Only if $t = 0$ do we get $w = x$.\n-->",
            "t x_2",
            "x_2",
            "index.md:7: ",
        ),
    ],
)
def test_one_slip_fails_the_page(faults, scope, text, old, new, message):
    assert faults(scope, text) == ""
    assert old in text
    assert message in faults(scope, text.replace(old, new, 1))


def test_a_fault_names_the_line_the_formula_and_the_values(faults):
    assert faults("pair", "Now\nif $t = 2$, then $t^2 = 5$.").endswith(
        "index.md:6: $t^2 = 5$ is false for t = 2.0: t^{2} is 4.0, but 5 is 5. We assumed $t = 2$."
    )


def test_a_missing_function_is_named(faults):
    assert "has no function absent" in faults("absent", "So $x = x$.")


def test_a_mark_must_touch_a_formula(faults):
    assert "must touch a formula" in faults("pair", "Nothing here.\n\n<!--exempt: why not-->")
