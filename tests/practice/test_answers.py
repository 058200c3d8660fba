"""Solve 1,000 problems of each kind from their printed words alone, without the package."""

import math
import re
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from statistics import NormalDist

import numpy as np
import pytest
import sympy
from scipy import stats
from scipy.integrate import quad
from scipy.optimize import brentq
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


def slope(f, x):
    """By a complex step, which is good to the last digit."""
    return f(x + 1e-30j).imag / 1e-30


def peak(f, highest):
    return brentq(lambda x: slope(f, x), 1e-6, highest - 1e-6, xtol=1e-14)


@cache
def printed_density(tex):
    tex = tex.replace("/x!", "").replace(r"\theta", " t ").replace("e^", " E^")
    return function(tex.replace("{", "(").replace("}", ")"), "t x")


def likelihood(question, prompts):
    (at,), sample = numbers(prompts[0]), np.array(numbers(question.rpartition(" are ")[2]))
    if "normal" in question:
        return normal_sample(sample, at, *find(r"variance \$#", question), prompts)
    prior = printed_density(re.search(r"proportional to \$(.*?)\$", prompts[3])[1])
    if "uniform" in question:
        return uniform_sample(sample, at, prior, prompts)
    if "coin" in question:
        n, heads = map(int, sample)
        sample, density = np.arange(n) < heads, lambda t, x: np.where(x, t, 1 - t)
    else:
        density = printed_density(re.search(r"(?:probability|density) \$(.*?)\$", question)[1])

    def log_likelihood(t):
        return np.log(density(t, sample)).sum()

    highest = 20 if re.search("Poisson|exponential", question) else 1
    best, (k,) = peak(log_likelihood, highest), numbers(prompts[2]) or [0]
    chances = {
        "coin": lambda: stats.binom.pmf(0, k, best),
        "geometric": lambda: stats.geom.sf(k, best),
        "Poisson": lambda: stats.poisson.sf(k, best),
        "exponential": lambda: stats.expon.sf(k, scale=1 / best),
    }
    (chance,) = (f() for family, f in chances.items() if family in question)
    with_prior = peak(lambda t: log_likelihood(t) + np.log(prior(t, 0)), highest)
    return [slope(log_likelihood, at), best, chance, with_prior]


def log_normal(x, mean, variance):
    return -((x - mean) ** 2) / (2 * variance) - np.log(2 * np.pi * variance) / 2


def normal_sample(sample, at, variance, prompts):
    def log_likelihood(mean, variance=variance):
        return log_normal(sample, mean, variance).sum()

    prior, best = find(r"mean \$#\$ and variance \$#", prompts[3]), peak(log_likelihood, 100)
    return [
        slope(log_likelihood, at),
        best,
        peak(lambda v: log_likelihood(best, v), 100),
        peak(lambda t: log_likelihood(t) + log_normal(t, *prior), 100),
    ]


def uniform_sample(sample, at, prior, prompts):
    """The maxima are at edges, so a grid finds them."""
    grid, (floor,) = np.arange(1, 400) / 8, find(r"\\ge #", prompts[3])
    heights = stats.uniform.pdf(sample[:, None], scale=grid).prod(axis=0)
    best = grid[heights.argmax()]
    return [
        slope(lambda t: np.log(t ** -len(sample)), at),
        best,
        stats.uniform.sf(*numbers(prompts[2]), scale=best),
        grid[np.argmax(heights * prior(grid, 0) * (grid >= floor))],
    ]


def area(f, a, b):
    return quad(f, a, b, epsabs=0, epsrel=1e-11)[0]


def read_from_the_table(question, z):
    rows = np.reshape(numbers(question[question.index("| :-:") :]), (-1, 2))
    assert rows[:, 1] == pytest.approx(ndtr(rows[:, 0]), abs=5e-5)
    return rows[abs(rows[:, 0] - z).argmin(), 1]


@cache
def two_classes(question):
    """Their densities, priors and weights, and the point at which the weighted densities cross."""
    p, *means, variance = find(r"ty \$#.*mean \$#.* and \$#.*variance \$#", question)
    costs = find(r"costs \$#.*and \$#", question) if "other way" in question else [1, 1]
    f = [NormalDist(mean, math.sqrt(variance)) for mean in means]
    w = np.multiply(costs, [1 - p, p])
    t = brentq(lambda x: w[0] * f[0].pdf(x) - w[1] * f[1].pdf(x), *means, xtol=1e-13)
    return f, [1 - p, p], w, t


def threshold(question, prompts):
    f, priors, w, t = two_classes(question)
    joint = np.multiply(priors, [each.pdf(*find("X = #", prompts[0])) for each in f])
    far = 10 * f[0].stdev
    errors = [area(f[0].pdf, t, t + far), area(f[1].pdf, t - far, t)]
    return [joint[1] / joint.sum(), t, errors[0], w @ errors]


def test_a_thresholds_errors_are_right_when_worked_from_its_table():
    for _, question, parts in problems("threshold"):
        f, _, w, t = two_classes(question)
        errors = [1 - read_from_the_table(question, abs(each.zscore(t))) for each in f]
        for part, read in zip(parts[2:], [errors[0], w @ errors], strict=True):
            assert abs(read - part.answer) < part.tolerance < part.answer / 100


def normal_pair(question, prompts):
    """From slices through the joint density."""
    given = numbers(question.partition("The table")[0])
    if "matrix" in question:
        means, (covariance,) = given[:2], matrices(question)
    elif "correlation" in question:
        means, spreads, rho = given[:2], np.diag(given[2:4]), given[4]
        covariance = spreads @ [[1, rho], [rho, 1]] @ spreads
    else:
        mix = np.array([[1, 1], [1, 0]])  # from signal and noise to X and Y
        means, covariance = mix @ given[::2], mix @ np.diag(given[1::2]) @ mix.T
    (p, q), (_, r) = np.linalg.inv(covariance).tolist()

    def density(y, x):
        u, v = x - means[0], y - means[1]
        return np.exp(-(p * u * u + 2 * q * u * v + r * v * v) / 2)

    c, x = numbers(prompts[3])
    assert numbers(prompts[1]) == numbers(prompts[2]) == [x]
    reach = 15 * math.sqrt(covariance[1, 1])
    ys, step = np.linspace(means[1] - reach, means[1] + reach, 401, retstep=True)
    mean, next_mean = (np.average(ys, weights=density(ys, at)) for at in (x, x + 1))
    variance = np.average((ys - mean) ** 2, weights=density(ys, x))
    tail = area(lambda y: density(y, x), c, ys[-1]) / (step * density(ys, x).sum())
    assert abs(1 - read_from_the_table(question, (c - mean) / math.sqrt(variance)) - tail) < 5e-5
    return [next_mean - mean, mean, variance, tail]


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
        ("likelihood", r"(coin|geometric|Poisson|exponential|normal|uniform)", 6),
        ("threshold", r"probability (\S+)", 11),
        ("threshold", r"costs (.*?)\. ", 10),
        ("normal-pair", r"(matrix|correlation \S+|variance \S+ A sensor.*)", 13),
    ],
)
def test_drawing_again_rules_out_no_setting(kind, pattern, count):
    assert len({re.search(pattern, p.question)[1] for p in problems(kind)}) == count
