import numpy as np
from numpy.polynomial import Polynomial as Curve
from scipy.linalg import norm, null_space
from scipy.optimize import minimize

from booktools.derivations import (
    array,
    derivative,
    extends,
    feature_map,
    generic,
    gradient,
    index,
    number,
    one_of,
)
from probkernel import KernelRidge, Polynomial

KERNEL = Polynomial(2, c=1)  # has six features in two dimensions
SHAPE = one_of("square", "square", "root", "constant", "falling")
GRID = np.linspace(0, 1, 65)


def one_point(code, r=one_of(1, 4)):
    x, w, u = np.array([code["x_1"]]), code["w"], np.linalg.lstsq([code["x_1"]], [5])[0]
    v, loss = w - u, (x @ w - 5) ** 2
    words = {"also predicts": x @ u, "They are a minimiser": bool(norm(w) <= r and loss == 0)}
    return locals() | {"words": words | {"with the loss": loss, "$u$ beats $w$": norm(u) < norm(w)}}


def split(X=array(3, 2), w=array(6), c=generic(3), in_span=one_of(0, 0, 1), i=index(3), n=3):
    """Inputs may repeat. Some weights are in S, and then c is in the null space of K."""
    k, varphi, x_ = KERNEL, feature_map(KERNEL), X
    F, K = k.features(X), k.gram(X)
    outside, null = null_space(F, 1e-10), null_space(F.T, 1e-10)
    u, v = np.linalg.lstsq(F, F @ w, 1e-10)[0], outside @ outside.T @ w
    w, v, c = (u, 0 * v, null @ null.T @ c) if in_span else (w, v, c)
    p, f, is_outside = F @ w, lambda x: w @ varphi(x), norm(v) > 1e-9
    return locals() | {"p(w)": p, "p(u)": F @ u}


@extends(split)
def choices(y=generic(3), lam=number(0.2, 0.9), shape=SHAPE, ripple=one_of(0, 2)):
    """A loss that need not be convex, and penalties on both sides of each hypothesis."""
    L, level = lambda p: np.sum((p - y) ** 2 + ripple * np.sin(p)), lambda t: 1.0
    R = {"square": lambda t: lam * t**2, "root": np.sqrt, "falling": lambda t: np.exp(-t)}
    words = {"$R$ never decreases": shape != "falling", "$R$ is constant": shape == "constant"}
    rising = ["$R$ is strictly increasing", "$R$ be strictly increasing", "strictly increasing $R$"]
    words |= dict.fromkeys(rising, shape in ("square", "root"))
    words["$R$ is strictly decreasing"] = shape == "falling"
    words["ridge regression"] = shape == "square" and not ripple
    return locals() | {"R": R.get(shape, level)}


@extends(choices)
def downhill(F, L, R, w, p, y, lam, i, alpha=generic(3), h=generic(6), t=number(0.3, 0.8)):
    penalty, J = lambda w: R(np.sqrt(w @ w)), lambda w: L(F @ w) + penalty(w)
    g, s = gradient(J, w), gradient(L, p)
    words = {"$i$ changes by": (F @ (w + h) - p)[i - 1], "$J$ changes by about": g @ h}
    words |= {"penalty changes by about": gradient(penalty, w) @ h, "the predictions are then": p}
    x, error, squared = h[:2], p[0] - y[0], derivative(lambda p: (p - y[0]) ** 2)(p[0])
    words["twice the error, taken as prediction minus target"] = np.isclose(squared / 2, error)
    words["a small step against $g$ goes downhill"] = J(w - 1e-6 * g) < J(w)
    return locals() | {"words": words | {"subtracting a multiple of": s + 2 * lam * alpha}}


@extends(downhill)
def objective(F, L, R, J, w, u, v, c, t, i, f, x, is_outside, b=generic(), peeks=one_of(0, 0, 9)):
    """The loss of Theorem 2 sometimes peeks at the weights themselves."""
    r, saving = max(norm(w), t), R(norm(w)) - R(norm(u))
    with_b = lambda w: L(F @ w + b) + peeks * w[0] + R(norm(w))
    words = {"$w$ is not in $S$": is_outside, "$u$ is shorter than $w$": norm(u) < norm(w) - 1e-12}
    words["every minimiser is in $S$"] = not is_outside or J(u) < J(w) - 1e-9
    words |= {"the loss depend only on": not peeks, "the numbers": (F @ w + b)[i - 1]}
    words["makes the loss plus the penalty smaller"] = with_b(u) < with_b(w) - 1e-9
    words["the penalty of $u$ is at most that of $w$"] = saving > -1e-12
    words["that is zero at every training input"] = np.allclose(F @ v, 0)
    words |= {"the same loss": np.isclose(L(F @ u), L(F @ w)), "smaller penalty": saving > 0}
    words["$\\alpha + c$ describe the same"] = norm(c @ F) < 1e-9
    words["$S$ has at most $n$ dimensions"] = np.linalg.matrix_rank(F) <= len(F)
    return locals() | {"words": words | {"The part $v$ adds": f(x) - KERNEL.features([x])[0] @ u}}


def existence(code, w=number(-4, 4), lam=one_of(-1, 0, 0.1, 1), p=generic(), t=generic()):
    x, L, R, grid = [1], lambda p: 1 / np.exp(p), lambda t: lam * t * t, np.arange(-40, 41)
    y, ridge = round(w), KernelRidge(code["k"], code["lam"]).fit(code["x"], code["y"]).predict([2])
    J = lambda w: abs(w - y) + R(w)  # unlike L, this loss can reach 0
    words = {"a larger weight is always better": np.all(np.diff(L(grid)) < 0)}
    words["a minimiser does exist"] = (L(grid) + R(grid)).argmin() < len(grid) - 1
    words["Squared errors pull the curve much closer"] = ridge[0] > 2 * code["exact"][2]
    return locals() | {"words": words | {"The middle target,": code["y"][2]}}


def test_intercept(X=generic(3, 2), y=generic(3), start=generic(7)):
    F = KERNEL.features(X)
    best = minimize(lambda z: np.hypot(1, F @ z[1:] + z[0] - y).sum() + z[1:] @ z[1:], start).x
    assert np.allclose(best[1:] @ null_space(F), 0, atol=1e-4)


@extends(split)
def exact_fit(F, K, w, u, p, null, is_outside, miss=one_of(0, 0, 1), noise=generic(3)):
    """If inputs repeat, then Kα = y has many solutions or none. We take any of them."""
    y = p + miss * noise
    alpha, error = np.linalg.lstsq(K, y, 1e-12)[0] + null.sum(axis=1), norm(F @ u - y)
    words = {"some $w$ fits the targets exactly": not miss, "$u$ is an exact fit": error < 1e-9}
    words["it is longer than $u$ unless it is $u$"] = norm(w) > norm(u) or not is_outside
    words["exactly one exact fit lies in $S$"] = np.allclose(K @ alpha, y)
    words["it is shorter than all the others"] = not is_outside or norm(alpha @ F) < norm(w)
    words["$u - \\tilde u$ predicts zero"] = np.allclose(alpha @ F, u)
    return locals()


def absolute_penalty(t=number()):
    x, target = np.array([[2, 1]]), 5
    J = lambda *w: (x @ np.ravel(w) - target) ** 2 + abs(np.ravel(w)).sum()
    w = np.array([t * x[0] @ x[0] / 2, 0])
    words = {"$S$ predicts": t * x[0] @ x[0], "pays the penalty": abs(t * x).sum()}
    words |= {"and the target": target, "the origin, loses to $(2, 0)$": J(0, 0)[0] > J(2, 0)[0]}
    return locals() | {"words": words | {"more cheaply": J(w)[0] < J(t * x)[0]}}


def in_numbers(code):
    x, w, u, p, alpha = (code[name] for name in ("X", "w", "u", "p", "alpha"))
    words = {"(b) by": code["saved"], "$w$ predict": p, "not": np.sum(alpha**2)}
    words |= {"Subtract it from": w @ w, "the new input": np.eye(3)[0]}
    return locals() | {"K": code["K"], "v": w - u, "p(w)": p}


@extends(split)
def ball(F, w, u, i, j=index(3), alpha=generic(3)):
    """A best centre is at least as good as its projection, which is all that the proof uses."""
    J = lambda w: max(np.sum((features - w) ** 2) for features in F)
    words = dict.fromkeys(["$w$ is a best centre", "no centre beats $w$, this"], J(w) < J(u) + 1e-9)
    words |= {"inner product with $w$ is": F[i - 1] @ w, "$w$ is in $S$": np.allclose(w, u)}
    gain = norm(F - w, axis=1) ** 2 - norm(F - u, axis=1) ** 2
    words["Every squared distance is larger by the same amount"] = np.allclose(gain, abs(gain[0]))
    words |= {"a centre closer": min(gain) > -1e-9, "a strict improvement": J(u) < J(w) - 1e-9}
    return locals()


def quadratics(kernel):
    """The inner product of polynomials in a kernel's space, from their values at three points."""
    nodes = np.array([-1.0, 0, 1])
    G = np.linalg.pinv(kernel.gram(nodes), rtol=1e-10)
    section = lambda x: Curve(np.polyfit(nodes, kernel.gram(nodes, [x])[:, 0], 2)[::-1])
    return (lambda f, g: f(nodes) @ G @ g(nodes)), section


def geometry(product):
    """Functions get this inner product, and vectors keep the dot product."""
    inner = lambda f, g: product(f, g) if callable(f) else f @ g
    return {"inner": inner, "norm": lambda f: np.sqrt(max(inner(f, f), 0))}


def function_space(abc=array(3), x=number(), z=number(), kind=one_of(0, 1, 2)):
    """Cauchy–Schwarz is tight when f is a section, or a difference of two."""
    product, section = quadratics(KERNEL)
    f = [Curve(abc), 2 * section(x), 2 * (section(x) - section(z))][kind]
    a, b, c = np.append(f.coef, [0, 0])[:3]
    k = k_1 = k_2 = KERNEL
    varphi = feature_map(KERNEL)
    w = u = np.linalg.solve(KERNEL.features([1, 2, 3]), f(np.arange(1, 4)))
    words = {"is the length of the shortest": np.isclose(product(f, f), w @ w)}
    words |= {"the RKHS of": x * z, "On the real line,": KERNEL(x, z)}
    dots = {r"k(x, \cdot)": section(x), r"k(z, \cdot)": section(z)}
    dots |= {r"k_1(x, \cdot)": section(x), r"k_2(z, \cdot)": section(z)}
    return locals() | geometry(product) | dots


def steepness(f, g):
    """The min kernel's inner product, from the differences on two grids, extrapolated."""
    fine, coarse = (np.diff(f(t)) @ np.diff(g(t)) / t[1] for t in (GRID, GRID[::2]))
    return (4 * fine - coarse) / 3


def slopes(p=array(2), q=generic(2), x=one_of(0, 0.25, 0.5, 1), z=number(0, 1), t=number(0, 1)):
    f, g, k = Curve([0, *p]), Curve([0, *q]), np.minimum
    f_prime, g_prime, lifted = f.deriv(), g.deriv(), lambda t: f(t) + q[0]
    nodes = np.array([0, 0.25, 0.5, 1])
    joined = lambda t: np.interp(t, nodes, lifted(nodes))
    cost = lifted(nodes) @ np.linalg.solve(1 + k.outer(nodes, nodes), lifted(nodes))
    words = {"just joins the dots": steepness(joined, joined) <= steepness(f, f) + 1e-9}
    words["adds $f(0)^2$"] = np.isclose(cost, joined(0) ** 2 + steepness(joined, joined))
    words["So the kernel"] = 1 + min(x, z)
    return locals() | geometry(steepness) | {r"k(x, \cdot)": lambda t: k(x, t)}


def sum_space(line=array(2), rest=array(3), x=number(), best=one_of(False, True)):
    """The two spaces share the lines. Splitting a section into its two parts is the best split."""
    k_1, k_2 = Polynomial(1, c=1), KERNEL
    (first, section_1), (second, section_2) = quadratics(k_1), quadratics(k_2)
    f_1, f_2 = (section_1(x), section_2(x)) if best else (Curve(line), Curve(rest))
    f, k, z = f_1 + f_2, k_1 + k_2, rest[0]
    both, _ = quadratics(k)
    norm = lambda g: (first if g is f_1 else second if g is f_2 else both)(g, g) ** 0.5
    gap = norm(f_1) ** 2 + norm(f_2) ** 2 - norm(f) ** 2
    words = {"the best split gives equality": not best or abs(gap) < 1e-7, "a pair predicts": f(x)}
    return locals()


def best_function(x_=generic(2), y=generic(2), x=number(), i=index(2), lam=one_of(0.3, 2)):
    """The best of all quadratics, by least squares on their coefficients."""
    product, section = quadratics(KERNEL)
    powers = [Curve.basis(degree) for degree in range(3)]
    V, n, K = np.vander(x_, 3, increasing=True), 2, KERNEL.gram(x_)
    penalty = lam * np.array([[product(f, g) for g in powers] for f in powers])
    f, k = Curve(np.linalg.solve(V.T @ V + penalty, V.T @ y)), KERNEL
    alpha, R = np.linalg.solve(K, f(x_)), lambda t: lam * t**2
    words = {"minimises the loss plus": f.coef @ penalty @ f.coef}
    return locals() | geometry(product) | {r"k(x_i, \cdot)": section(x_[i - 1])}


def function_norms(
    code, x=one_of(0, 0.25, 1), z=one_of(0, 0.25, 0.5), a=number(), s=number(), tight=one_of(0, 1)
):
    k, alpha, K = np.minimum, code["alpha"], code["K"]
    f = lambda t: np.interp(t, [0, 0.5, 1], [0, 1, 0.5])
    section = lambda x: k(x, GRID)
    g = (lambda t: 2 * (k(x, t) - k(z, t))) if tight else Curve([0, a, s])
    values = lambda f: f(GRID) if callable(f) else f
    inner = lambda f, g: np.diff(values(f)) @ np.diff(values(g)) / GRID[1]
    norm, nodes = lambda f: inner(f, f) ** 0.5, np.array([0.3, 0.7, 1])
    shared = a * a * nodes @ np.linalg.solve(np.outer(nodes, nodes) + k.outer(nodes, nodes), nodes)
    words = {"(b)": shared, "of the line": a * x}
    words |= {"is a line": s * x, "which leaves": a * x - s * x}
    words |= {"The slope is": 2 * f(0.5), "the first half and": 2 * (f(1) - f(0.5))}
    mentioned = [x * z + min(x, z)]
    return locals() | {r"k(x, \cdot)": section(x), r"k(z, \cdot)": section(z)}
