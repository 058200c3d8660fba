"""Solve 1,000 problems of each kind from their printed words alone, without the package."""

import math
import re
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
import sympy
from scipy.special import ndtr
from sklearn.svm import SVC
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

from booktools.checks.rules import arithmetic_faults
from booktools.tex.evaluate import evaluate
from booktools.tex.mathml import to_mathml
from booktools.tex.tokens import tokenize
from probkernel.practice import KINDS, problem

NUMBER = r"-?\d+(?:\.\d+)?"


@cache
def problems(kind):
    return [problem(kind, seed) for seed in range(1000)]


def numbers(text):
    return [float(found) for found in re.findall(NUMBER, text)]


def find(pattern, text):
    """The numbers that stand at each # of the pattern."""
    return [float(found) for found in re.search(pattern.replace("#", f"({NUMBER})"), text).groups()]


def matrices(text):
    bodies = re.findall(r"begin\{pmatrix\}(.*?)\\end", text)
    return [np.array([numbers(row) for row in body.split(r"\\")]) for body in bodies]


@cache
def expression(tex):
    """A printed formula for SymPy, in which t is the inner product of x and y."""
    for pattern, python in [
        (r"x\^\\top y", "t"),
        (r"\|(.*)\|", r"Abs(\1)"),
        (r"\\sqrt\{(\d+)\}", r"sqrt(\1)"),
        (r"\\(min|max)", lambda found: " " + found[1].title()),
        (r"x([yz])", r"x \1"),
        (r"\\,|\\", " "),
        (r"\^", "**"),
    ]:
        tex = re.sub(pattern, python, tex)
    return parse_expr(
        tex.strip(), transformations=(*standard_transformations, implicit_multiplication)
    )


@cache
def function(tex, arguments):
    return sympy.lambdify(sympy.symbols(arguments), expression(tex))


def kernel(text, arguments):
    return function(re.search(r"k\(x, [yz]\) = (.*?)\$", text)[1], arguments)


def joint(question, prompts):
    header, _, *rows = (numbers(line) for line in question.splitlines() if line.startswith("|"))
    hundredths = np.rint(100 * np.array(rows)[:, 1:]).astype(int)
    people = np.repeat(list(product([row[0] for row in rows], header)), hundredths.ravel(), axis=0)
    X, Y = people.T
    assert len(people) == 100
    (value,), (x, y) = numbers(prompts[0]), numbers(prompts[1])
    return [
        np.mean(np.equal(Y, value)),
        np.mean(X[np.equal(Y, y)] == x),
        Y.mean(),
        Y.var(),
        np.cov(X, Y, bias=True)[0, 1],
        np.corrcoef(X, Y)[0, 1],
        bool(np.linalg.matrix_rank(hundredths) == 1),
    ]


def bayes(question, prompts):
    rows = re.findall(r"\$: (.*) \| (\d+)% \| (\d+)%", question)
    hit = {cause: int(share) * int(rate) for cause, share, rate in rows}
    miss = {cause: int(share) * (100 - int(rate)) for cause, share, rate in rows}
    assert sum(hit.values()) + sum(miss.values()) == 10_000
    first, second = (next(c for c in hit if prompt.endswith(f" {c}.")) for prompt in prompts[1:])
    return [
        sum(hit.values()) / 10_000,
        hit[first] / sum(hit.values()),
        miss[second] / sum(miss.values()),
    ]


def screening(question, prompts):
    ill, sensitivity, specificity = find(
        "#% of a.* sensitivity of #%.* specificity of #%", question
    )
    # Rows are ill and healthy; the other two axes are the results of two tests, + before −.
    result = np.array([[sensitivity, 100 - sensitivity], [100 - specificity, specificity]]) / 100
    p = np.einsum("d,da,db->dab", [ill / 100, 1 - ill / 100], result, result)
    return [
        p[:, 0].sum(),
        p[0, 0].sum() / p[:, 0].sum(),
        p[0, 1].sum() / p[:, 1].sum(),
        p[0, 0, 0] / p[:, 0, 0].sum(),
    ]


def normal(question, prompts):
    mean, variance = find(r"mean \$#\$ and variance \$#", question)
    z, c, a, b = (np.array(numbers(" ".join(prompts))) - mean) / math.sqrt(variance)
    table = dict(np.reshape(numbers(question[question.index("| :-:") :]), (-1, 2)).tolist())
    assert list(table.values()) == pytest.approx(ndtr(list(table)), abs=5e-5)
    answers = [ndtr(-c), ndtr(b) - ndtr(a)]
    assert [1 - table[c], table[b] + table[-a] - 1] == pytest.approx(answers, abs=5e-5)
    return [z, *answers]


@cache
def monomials(d, degree):
    return sum(1 for _ in combinations_with_replacement(range(d), degree))


def dimension(question, prompts):
    n, d = map(int, numbers(question))
    (p,), (_, q) = numbers(prompts[0]), numbers(prompts[1])
    return [monomials(d, int(p)), sum(monomials(d, j) for j in range(int(q) + 1)), n * n]


@cache
def completed_map(question):
    """The constant that makes the printed map fit the printed kernel, and the map with it."""
    a, t, *variables = sympy.symbols("a t x_1 x_2 y_1 y_2")
    x_1, x_2, y_1, y_2 = variables
    k = expression(re.search(r"k\(x, y\) = (.*?)\$", question)[1]).subs(t, x_1 * y_1 + x_2 * y_2)
    phi = [expression(tex) for tex in re.search(r"x\}(.*)\\end", question)[1].split(r"\\")]
    gap = sum(f * f.subs({x_1: y_1, x_2: y_2}) for f in phi) - k
    solutions = sympy.solve(sympy.Poly(gap, variables).coeffs(), a, dict=True)
    (value,) = (solution[a] for solution in solutions if solution[a] > 0)
    return float(value), sympy.lambdify([x_1, x_2], [f.subs(a, value) for f in phi])


def feature_map(question, prompts):
    a, phi = completed_map(question)
    *x, position, _ = numbers(prompts[1])
    u, v = np.array(phi(*x)), np.array(phi(*numbers(prompts[2])))
    return [a, u[int(position) - 1], u @ v, (u - v) @ (u - v)]


@cache
def looks_like_a_kernel(prompt):
    points = np.linspace(-8, 8, 33) if r"\mathbb{R}" in prompt else np.arange(1.0, 10)
    K = np.vectorize(kernel(prompt, "x y"))(points[:, None], points)
    return bool(np.allclose(K, K.T) and np.linalg.eigvalsh(K)[0] > -1e-13 * abs(K).max())


def kernel_or_not(question, prompts):
    return [looks_like_a_kernel(prompt) for prompt in prompts]


def gram(question, prompts):
    X = np.array([find(rf"x_{i} = \(#, #\)", question) for i in (1, 2, 3)])
    K = kernel(question, "t")(X @ X.T)
    a, b, c = (tuple(int(i) - 1 for i in re.search(r"K_\{(\d+)", prompts[n])[1]) for n in (0, 1, 3))
    w = np.array(numbers(prompts[2]))
    (sigma,) = find("sigma = #", prompts[3])
    return [K[a], K[b], w @ K @ w, math.exp(-(math.dist(*X[list(c)]) ** 2) / (2 * sigma**2))]


def ridge(question, prompts):
    *x, y_1, y_2, lam = find(r"x_1 = #.*x_2 = #.*y = \(#, #\).*lambda = #", question)
    k = kernel(question, "x z")
    K = np.array([[k(u, v) for v in x] for u in x])
    # With K = LLᵀ the printed objective is one sum of squares.
    stacked = np.vstack([K, math.sqrt(lam) * np.linalg.cholesky(K).T])
    alpha = np.linalg.lstsq(stacked, [y_1, y_2, 0, 0])[0]
    i, *zs = numbers(" ".join(prompts))
    return [alpha[int(i) - 1], *(alpha @ [k(u, z) for u in x] for z in zs)]


def least_norm(question, prompts):
    X, y = matrices(question)
    # The least-norm solution is the one orthogonal to the null space.
    w = np.linalg.solve([*X, np.cross(*X)], [*y.ravel(), 0])
    (j,), v = numbers(prompts[0]), numbers(prompts[2])
    return [w[int(j) - 1], w @ w, np.array_equal(X @ v, y.ravel())]


def printed_objective(text, **symbols):
    return evaluate(tokenize(re.search(r"J &?= (.*?)(\\end|\$)", text, re.DOTALL)[1]), symbols)


def kernelize(question, prompts):
    """In the weights themselves, with features that have the printed Gram matrix."""
    *y, a_1, a_2 = find(r"y = \(#, #\).*alpha = \(#, #\)", question)
    F = np.linalg.cholesky(*matrices(question))
    w = np.array([a_1, a_2]) @ F
    (i,), k_z = numbers(prompts[0]), find(r"z\) = #.*z\) = #", prompts[3])
    J = printed_objective(question, n=2, p=F @ w, y=np.array(y), w=w)
    return [(F @ w)[int(i) - 1], w @ w, J, w @ np.linalg.solve(F, k_z)]


def representer(question, prompts):
    """The theorem covers an objective if projecting never raises it."""
    x, w = np.array(find(r"x_1 = \(#, #\)", question)), find(r"w = \(#, #\)", prompts[0])
    projection = np.outer(x, x) / (x @ x)
    across = np.array([x[1], -x[0]]) / np.linalg.norm(x)
    trials = [t * x / (x @ x) + s * across for t in (-2, 0.5, 3) for s in (-0.3, 0.1, 0.3)]

    def is_covered(prompt):
        rises = (
            printed_objective(prompt, w=projection @ v, p=v @ x)
            > printed_objective(prompt, w=v, p=v @ x) + 1e-9
            for v in trials
        )
        return not any(rises)

    return [np.sum((projection @ w) ** 2), *map(is_covered, prompts[1:])]


def svm(question, prompts):
    rows = np.array([numbers(line) for line in question.splitlines() if re.match(r"\| \$\d", line)])
    X, y = rows[:, 1:3], rows[:, 3]
    model = SVC(kernel="linear", C=find("C = #", question)[0], tol=1e-9).fit(X, y)
    exact = [Fraction(v).limit_denominator(100) for v in [*model.coef_[0], *model.intercept_]]
    a = Fraction(abs(model.dual_coef_).max()).limit_denominator(100)
    *w, b = map(float, exact)
    printed = re.search(r"w = (.*?)\$ and \$b = (.*?)\$", question).groups()
    assert np.hstack([evaluate(tokenize(tex), {}) for tex in printed]) == pytest.approx([*w, b])
    i, j = (int(numbers(prompt)[0]) - 1 for prompt in prompts[:2])
    is_support = j in model.support_[abs(model.dual_coef_[0]) > 1e-6]
    return [y[i] * (X[i] @ w + b), bool(is_support), a, 2 / np.linalg.norm(w)]


def test_the_kernelized_formula_has_the_value_of_the_objective():
    for _, question, parts in problems("kernelize"):
        *y, a_1, a_2 = find(r"y = \(#, #\).*alpha = \(#, #\)", question)
        symbols = {"n": 2, "y": y, "alpha": [a_1, a_2], "K": matrices(question)[0]}
        assert evaluate(tokenize(parts[2].evidence.formula), symbols) == parts[2].answer


def two_digits(x):
    return float(f"{float(x):.1e}")


@pytest.mark.parametrize("kind", KINDS)
def test_answers_agree_with_an_independent_calculation(kind):
    solve = globals()[kind.replace("-", "_")]
    for seed, (_, question, parts) in enumerate(problems(kind)):
        expected = solve(question, [part.prompt for part in parts])
        for part, value in zip(parts, expected, strict=True):
            assert isinstance(part.answer, bool) == isinstance(value, bool)
            assert float(part.answer) == pytest.approx(float(value), rel=1e-9, abs=1e-12), (
                seed,
                part.prompt,
            )


@pytest.mark.parametrize("kind", KINDS)
def test_solutions_open_with_the_answer(kind):
    for part in {part for p in problems(kind) for part in p.parts}:
        if isinstance(part.answer, bool):
            assert part.solution.startswith("Yes." if part.answer else "No.")
            continue
        opening = part.solution.split("$")[1]
        stated = re.search(rf"{NUMBER}$", opening)[0]
        slack = 0.5 * 10 ** -len(stated.partition(".")[2]) if r"\approx" in opening else 0
        assert abs(Fraction(stated) - part.answer) <= slack, part.solution


@pytest.mark.parametrize("kind", KINDS)
def test_all_tex_renders_and_its_arithmetic_holds(kind):
    texts = {p.question for p in problems(kind)}
    for part in (part for p in problems(kind) for part in p.parts):
        texts |= {part.prompt, part.solution, *(mistake.reason for mistake in part.mistakes)}
    formulas = set()
    for text in texts:
        assert not re.search(r"[^\n]\n?\$\$\n?[^\n]", text.replace("\n\n", "\n\n\n")), text
        formulas.update(re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", text))
    for formula in formulas:
        assert "<math" in to_mathml(formula.strip("$"), formula.startswith("$$"))
        assert arithmetic_faults(formula) == []


@pytest.mark.parametrize("kind", KINDS)
def test_no_mistake_looks_like_the_answer_or_like_another(kind):
    for part in (part for p in problems(kind) for part in p.parts):
        values = [part.answer, *(mistake.value for mistake in part.mistakes)]
        assert {type(value) for value in values} <= {Fraction, float, bool}
        assert len(set(map(two_digits, values))) == len(values) > 1, part


@pytest.mark.parametrize("kind", KINDS)
def test_there_are_many_variants_and_both_yes_and_no(kind):
    assert len(set(problems(kind))) > 550
    for parts in zip(*(p.parts for p in problems(kind)), strict=True):
        if isinstance(parts[0].answer, bool):
            assert 200 < sum(part.answer for part in parts) < 800


def test_some_joint_tables_are_uncorrelated_yet_dependent():
    ends = [(p.parts[4].answer == 0, p.parts[6].answer) for p in problems("joint")]
    assert min(map(ends.count, [(True, True), (True, False), (False, False)])) > 100


def test_witnesses_are_values_of_the_printed_function():
    for part in {part for p in problems("kernel-or-not") for part in p.parts if not part.answer}:
        k = kernel(part.prompt, "x y")
        quoted = re.findall(rf"k\(({NUMBER}), ({NUMBER})\) = ({NUMBER})", part.solution)
        if quoted:
            assert all(k(int(x), int(y)) == int(value) for x, y, value in quoted)
            (x, y, value), *swapped = quoted
            if swapped:
                assert swapped[0][:2] == (y, x)
                assert swapped[0][2] != value
            else:
                assert x == y
                assert int(value) < 0
        else:
            points = find(r"points \$#\$ and \$#", part.solution)
            (K,), c = matrices(part.solution), find(r"c = \(#, #\)", part.solution)
            assert K.tolist() == [[k(x, y) for y in points] for x in points]
            assert c @ K @ c < 0


def test_proofs_multiply_out_and_factorise_the_printed_function():
    x, y = sympy.symbols("x y")
    expansions = maps = 0
    for part in {part for p in problems("kernel-or-not") for part in p.parts if part.answer}:
        k = kernel(part.prompt, "x y")
        if found := re.search(r"Multiplied out, it is \$(.*?)\$", part.solution):
            assert sympy.expand(k(x, y) - expression(found[1])) == 0
            expansions += 1
        if found := re.search(r"\(y\)\$ for .*?\\varphi\(x\) = \(?(.*?)\)?\$", part.solution):
            phi = [expression(tex) for tex in found[1].split(",")]
            assert sympy.expand(k(x, y) - sum(f * f.subs(x, y) for f in phi)) == 0
            maps += 1
    assert min(expansions, maps) > 10


@pytest.mark.parametrize("kind", KINDS)
def test_formulas_are_written_as_a_person_would(kind):
    clumsy = re.compile(r"[-+] -|(?<![\d.^_])1[xyz(]|\^1\b|\(\d+\)\^|\\frac\{[^{}]*\}\{1\}")
    for _, question, parts in problems(kind):
        for text in (question, *(part.prompt + part.solution for part in parts)):
            assert not clumsy.search(text), text


@pytest.mark.parametrize(
    ("kind", "pattern", "count"),
    [
        ("bayes", r"One (\w+)", 4),
        ("screening", r"affects (\S+)", 10),
        ("normal", r"variance (\S+)", 7),
        ("feature-map", r"(?s)k\(x, y\) = (.*)", 14),
        ("gram", r"k\(x, y\) = (.*?)\$", 7),
        ("ridge", r"k\(x, z\) = (.*?)\$", 5),
    ],
)
def test_drawing_again_rules_out_no_setting(kind, pattern, count):
    assert len({re.search(pattern, p.question)[1] for p in problems(kind)}) == count
