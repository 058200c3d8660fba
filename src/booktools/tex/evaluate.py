"""Gives one side of an equation its value, by recursive descent.

SymPy's TeX parser reads arithmetic but no transposes, norms, matrices or conditional
probabilities, and those are where derivations go wrong.
"""

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from booktools.tex import operations as op
from booktools.tex.cursor import Cursor, Unknown, Unreadable
from booktools.tex.tokens import CLOSERS, OPENERS, RELATIONS, Tokens

type Symbols = Mapping[str, Any]

SERIES_TERMS = 60  # where a sum up to ∞ stops
BRACKETS = {"(": ")", "[": "]"}
BARS = {"|", r"\|"}
ACCENTS = {r"\hat", r"\bar", r"\tilde"}
MARKS = {"*": "star", "+": "plus", "-": "minus", r"\perp": "perp", "c": "c"}
RENAMED = {"lambda": "lam", r"\mathbf{1}": "one"}
DIFFERENTIAL = r"\mathrm{d}"
ENDS_A_TERM = CLOSERS | RELATIONS | set(op.EVENTS) | set(op.PRODUCTS)
ENDS_A_TERM |= {"", "+", "-", ",", "&", "^", r"\\", r"\mid", DIFFERENTIAL}


def evaluate(tokens: Tokens, symbols: Symbols) -> Any:
    """The value of `tokens` when each symbol has the value that `symbols` gives it."""
    reader = Reader(tokens, {**op.STANDARD_SYMBOLS, **symbols})
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        value = reader.event()
    reader.expect("")
    return value


def python_name(token: str) -> str:
    r"""\alpha is alpha, \mathbb{E} is E and \operatorname{var} is var."""
    name = re.sub(r"^\\(text|operatorname|math(bb|bf|rm|cal|sf))|[\\{}\s]", "", token)
    return RENAMED.get(token) or RENAMED.get(name, name)


class Reader(Cursor):
    """Each method reads one kind of phrase and returns its value; the loosest binding is first."""

    def __init__(self, tokens: Tokens, symbols: Symbols) -> None:
        super().__init__(tokens)
        self.symbols = symbols
        self.closer = ""  # tells a closing | from an opening one

    def event(self) -> Any:
        value = self.comparison()
        while self.peek() in op.EVENTS:
            value = op.EVENTS[self.take()](value, self.comparison())
        return value

    def comparison(self) -> Any:
        left, holds = self.sum(), None
        while self.peek() in op.COMPARISONS:
            compare, right = op.COMPARISONS[self.take()], self.sum()
            holds = compare(left, right) & (True if holds is None else holds)
            left = right
        return left if holds is None else holds

    def sum(self) -> Any:
        value = 0 if self.peek() in ("+", "-") else self.term()
        while self.peek() in ("+", "-"):
            value = value + self.term() if self.take() == "+" else value - self.term()
        return value

    def term(self) -> Any:
        value = self.factor()
        while self.peek() in op.PRODUCTS or self.operand_follows():
            combine = op.PRODUCTS[self.take()] if self.peek() in op.PRODUCTS else op.multiply
            value = op.plain(combine(value, self.factor()))
        return value

    def operand_follows(self) -> bool:
        return self.peek() not in ENDS_A_TERM and self.peek() != self.closer

    def factor(self) -> Any:
        value = op.plain(self.atom())
        while True:
            if self.accept("^"):
                value = self.raised(value, self.group())
            elif self.accept("_"):
                if isinstance(value, float):  # a product with one entry has become a number
                    value = np.array([value])
                value = self.indexed(value, self.group())
            elif self.accept("!"):
                value = op.factorial(value)
            elif self.accept(r"\%"):
                value = value / 100
            elif callable(value) and self.peek() in BRACKETS:
                arguments, given = self.arguments(BRACKETS[self.take()])
                value = value(*arguments, given=given) if given else value(*arguments)
            elif callable(value) and self.operand_follows():
                value = value(self.factor())
            else:
                return value
            value = op.plain(value)

    def atom(self) -> Any:
        token = self.take()
        if token[0].isdigit():
            return (
                float(token.replace("{,}", "")) if "." in token else int(token.replace("{,}", ""))
            )
        if token in op.REDUCTIONS and self.accept("_"):
            return op.REDUCTIONS[token](self.terms(list(self.bindings())))
        match token:
            case "(" | "[" | "{":
                items, _ = self.arguments(BRACKETS.get(token, "}"))
                return items[0] if len(items) == 1 else np.hstack(items)
            case "|":
                return op.absolute(*self.arguments("|")[0])
            case r"\|":
                (vector,), _ = self.arguments(r"\|")
                return self.symbols["norm"](vector, *([self.value()] if self.accept("_") else []))
            case r"\langle":
                return self.symbols["inner"](*self.arguments(r"\rangle")[0])
            case r"\frac":
                return self.value() / self.value()
            case r"\sqrt":
                return np.sqrt(1.0 * self.value())
            case r"\binom":
                return math.comb(round(self.value()), round(self.value()))
            case r"\neg":
                return np.logical_not(self.factor())
            case r"\int":
                return self.integral()
            case r"\begin":
                return self.matrix()
        return self.symbol(token)

    def value(self) -> Any:
        return evaluate(self.group(), self.symbols)

    def arguments(self, closer: str) -> tuple[list[Any], list[Any]]:
        r"""The values before and after \mid, up to `closer`."""
        outer, self.closer = self.closer, closer
        before = self.items(",")
        after = self.items(",") if self.accept(r"\mid") else []
        self.expect(closer)
        self.closer = outer
        return before, after

    def items(self, separator: str) -> list[Any]:
        items = [self.event()]
        while self.accept(separator):
            items.append(self.event())
        return items

    def matrix(self) -> Any:
        if not "".join(self.group()).endswith(("pmatrix", "bmatrix")):
            raise Unreadable("the only environments with a value are pmatrix and bmatrix")
        rows = [self.items("&")]
        while self.accept(r"\\"):
            rows.append(self.items("&"))
        self.expect(r"\end")
        self.group()
        return np.hstack([row[0] for row in rows]) if len(rows[0]) == 1 else np.block(rows)

    def symbol(self, token: str) -> Any:
        r"""x', \hat y and w^* are x_prime, y_hat and w_star; x_1 is x_1 or else x[0]."""
        name = python_name(token)
        if token in ACCENTS:
            name = f"{python_name(*self.group())}_{name}"
        while self.accept("'"):
            name += "_prime"
        below = self.group() if self.accept("_") else ()
        start = self.position
        mark = MARKS.get("".join(self.group())) if self.accept("^") else None
        if f"{name}_{mark}" in self.symbols:
            name = f"{name}_{mark}"
        else:
            self.position = start
        whole = f"{name}_{''.join(map(python_name, below))}"
        if below and whole in self.symbols:
            return self.symbols[whole]
        if f"{name}_" in self.symbols and any(token.isalpha() for token in below):
            name += "_"  # the points x_i, where x is a point too
        if name not in self.symbols:
            raise Unknown(whole if below else name)
        return self.indexed(op.plain(self.symbols[name]), below)

    def indexed(self, value: Any, below: Tokens) -> Any:
        """K_{ij}, K_{12} and K_{i,j+1} have two subscripts each."""
        if np.ndim(value) == 2 and all(token.isalnum() for token in below):
            below = tuple(",".join("".join(below)))
        for index in Reader(below, self.symbols).items(",") if below else []:
            value = op.subscript(value, index)
        return value

    def raised(self, value: Any, above: Tokens) -> Any:
        if apply := op.SUPERSCRIPTS.get("".join(above)):
            return apply(value)
        return op.power(value, evaluate(above, self.symbols))

    def bindings(self) -> Iterator[Symbols]:
        r"""The values of the indices under a ∑: i = 1 up to n; i \in S; or i \ne j for a set i."""
        below, condition = self.group(), ()
        split = next((i for i, token in enumerate(below) if token in ("=", r"\in")), 0)
        names = [python_name(token) for token in below[:split] if token != ","]
        if self.accept("^"):
            first, last = evaluate(below[split + 1 :], self.symbols), self.value()
            last = SERIES_TERMS if last == math.inf else round(last)
            domains = [range(round(first), last + 1)] * len(names)
        elif below[split] == r"\in":
            domains = [evaluate(below[split + 1 :], self.symbols)] * len(names)
        else:
            named = dict.fromkeys(map(python_name, below))
            runs: dict[str, Any] = {
                n: getattr(value := self.symbols.get(n), "among", value) for n in named
            }
            names = [name for name in named if isinstance(runs[name], range | set)]
            domains = [runs[name] for name in names]
            condition = below if RELATIONS & set(below) else ()  # type: ignore[assignment]
        if not names:
            raise Unreadable(f"no range or set to run over in {' '.join(below)}")
        for values in itertools.product(*domains):
            bound = {**self.symbols, **dict(zip(names, values, strict=True))}
            if not condition or evaluate(condition, bound):
                yield bound

    def terms(self, bindings: list[Symbols]) -> list[Any]:
        """The next term, read once for each binding."""
        if not bindings:
            self.skip_term()
        outer, start, values = self.symbols, self.position, []
        for symbols in bindings:
            self.symbols, self.position = symbols, start
            values.append(self.term())
        self.symbols = outer
        return values

    def skip_term(self) -> None:
        """Pass over the term of an empty sum, whose symbols may have no value."""
        opened: list[str] = []
        while opened or self.operand_follows() or self.peek() in (*op.PRODUCTS, "^"):
            token = self.take()
            if token in ("^", "_"):
                self.group()
            elif token in CLOSERS or (token in BARS and opened[-1:] == [token]):
                opened.pop()
            elif token in OPENERS | BARS:
                opened.append(token)

    def integral(self) -> Any:
        from scipy.integrate import quad

        self.expect("_")
        lower = self.value()
        self.expect("^")
        upper = self.value()
        end = self.tokens.index(DIFFERENTIAL, self.position)
        body, name = self.tokens[self.position : end], python_name(self.tokens[end + 1])
        self.position = end + 2
        return quad(lambda t: evaluate(body, {**self.symbols, name: t}), lower, upper)[0]
