import numpy as np
from numpy import allclose, diff, exp, isclose, maximum, minimum
from scipy.optimize import approx_fprime

from booktools.derivations import derivative, generic, gradient, is_convex, number

u = np.arange(-300, 301) / 100
hinge = maximum(0, 1 - u)


def strict(F):
    return diff(F, 2).min() > 1e-12


def lowest(F):
    return u[F.min() + 1e-12 > F]


def slopes(F, at):
    """The subgradients, by their defining inequality."""
    k = abs(u - at).argmin()
    return u[(F[k] + np.outer(u, u - at) <= F + 1e-12).all(axis=1)]


def figures(code):
    a = code("hills")
    hills, bowl, chord = a["hills"], a["bowl"], [ax.lines[1].get_data() for ax in a["axes"]]
    over = [np.interp(0, *ends) for ends in chord]
    yield "its chord passes below the hill between them", over[0] < hills[100]
    yield "Its chord lies above it", over[1] > bowl[100]
    yield "no chord passes below the graph", is_convex(bowl) and not is_convex(hills)
    under = [all(line.get_ydata() <= bowl) for line in a["axes"][1].lines[2:]]
    yield "three dashed lines touch the corner from below", under == [True] * 3
    path = np.array(code("eta = ")["path"])
    yield "Twelve steps of gradient descent", len(path) == 13
    bend = (1 - path[1] / path[0]) / code("eta = ")["eta"]
    safe = [abs(1 - eta * bend).max() < 1 for eta in (0.49, 0.51)]
    yield "has $L = 4$, so step sizes below a half are safe", safe == [True, False]


def sets():
    def whole(inside):
        return np.all(diff(np.flatnonzero(inside)) == 1)

    ball, ring = abs(u) <= 2, abs(abs(u) - 2) <= 1
    yield "A ball is convex, and a ring is not", whole(ball) and not whole(ring)
    yield "An intersection of convex sets is convex", whole(ball & (u > 1))
    yield "A union need not be", not whole(ball | (u > 2.5))
    below = whole(u**2 <= 1) and not whole(u**2 >= 1)
    yield "asks that a convex function stay at or below some level", below


def rules(c=number(0.5, 2), b=generic()):
    F, G, line = (u - 1) ** 2, abs(u), c * u + b
    yield "is convex if no chord passes below its graph", all(F[:-2] + F[2:] >= 2 * F[1:-1])
    yield "Affine functions and norms are convex", is_convex(line) and is_convex(np.hypot(u, line))
    signs = is_convex(F + c * G) and not is_convex(F - c * G)
    yield "a sum of convex functions with non-negative weights", signs
    yield "a maximum of convex functions", is_convex(maximum(F, G)) and not is_convex(minimum(F, G))
    yield (
        "and a convex function of an affine map",
        is_convex(abs(line)) and not is_convex(abs(F - 1)),
    )
    yield "A sum of convex terms is strictly convex as soon as one of them is", strict(F + G)
    broken = not any(map(is_convex, [F - G, F * G, minimum(F, G), exp(-F)]))
    yield "a difference, a product, a minimum or a composition of convex functions", broken
    yield "left of 0, its chords pass below", strict(-(u[u < 0] ** 3))
    yield "$u^4$ is strictly convex", strict(u**4)
    agree = [is_convex(c * u**2 + k * np.cos(u)) == (k <= 2 * c) for k in (0, 2 * c, 3 * c)]
    yield "is convex exactly when its Hessian is positive semidefinite (PSD) everywhere", agree
    yield "positive definite everywhere makes it strictly convex", strict(exp(u)) and not strict(u)
    h = F[300:401]
    before, after = (h[1:-1] - h[0]) / u[301:400], (h[-1] - h[1:-1]) / (1 - u[301:400])
    yield "slope before $t$ is then no more than its average slope after", before <= after
    yield "the slope of $h$ never falls", diff(diff(h)) >= 0
    corners = sum(diff(hinge, 2) > 1e-9)
    yield "It is a maximum of two affine functions", is_convex(hinge) and corners == 1
    one = len(lowest(F + G)) == 1 < len(lowest(hinge))
    yield "A strictly convex function has at most one minimiser", one
    yield "the exponential function has none", exp(u - 1) < exp(u)


def subgradients(y=number(-2, 2), lam=number(0.5, 1.5)):
    yield "lines still touch it from below", len(slopes(hinge, 1)) > 1 > len(slopes(-hinge, 1))
    yield "a convex function lies above its tangents", slopes(u**2 / 4, 1) == 0.5
    yield "No other vector is one", len(slopes(u**2 / 4, 1)) == 1
    F = maximum(-u, 2 * u)
    corner = allclose(slopes(F, 0)[[0, -1]], diff(F)[299:301] * 100)
    yield "all the slopes from the left derivative to the right one", corner
    sums = np.add.outer(slopes(abs(u), 0), slopes(F / 2, 0))
    yield "Add a subgradient of each term", np.isin(sums.round(2), slopes(abs(u) + F / 2, 0))
    floor = [(0 in slopes(hinge, at)) == (at in lowest(hinge)) for at in (0, 1, 2)]
    yield "the definition reads: no $v$ is lower than $u$", floor
    best = lowest((u - y) ** 2 / 2 + lam * abs(u))[0]
    moved = abs(abs(y) - abs(best) - min(lam, abs(y))) < 0.01 and (abs(y) > lam or best == 0)
    yield r"moves towards zero by $\lambda$, and small values become exactly zero", moved
    ridge = lowest((u - 0.4) ** 2 / 2 + lam * u**2)[0]
    yield "Ridge regression only shrinks them", 0 < ridge < 0.4


def descent(B=number(0.5, 2), G=number(0.5, 2), g=generic(5, 2)):
    F, steps = lambda v: np.cosh(v).sum(axis=-1), np.c_[np.cos(2 * u), np.sin(2 * u)]
    best, slope = steps[F(g[0] + steps / 1e6).argmax()], gradient(F, g[0])
    yield "The gradient points straight uphill", best @ slope > 0.999 * np.hypot(*slope)
    nearer = [abs(B - eta * G) < B for eta in (0.01, 9)]
    yield "For a short enough step the first wins", nearer == [True, False]
    eta = np.geomspace(1e-3, 10, 4001)
    terms = [np.array([B**2 / (2 * eta * T), eta * G**2 / 2]) for T in (9, 36)]
    few, many = (pair[:, pair.sum(axis=0).argmin()] for pair in terms)
    yield "The best step size makes the two terms equal", isclose(*few, rtol=0.01)
    yield "To halve the bound takes four times the steps", isclose(sum(few), 2 * sum(many))
    pairs = (g[:, None] + g) / 2
    yield "a minibatch, reduces the noise", pairs.var(axis=(0, 1)) < g.var(axis=0)


def stochastic(code):
    a = code("Nelder-Mead")
    w, X, y, nC = a["w"] * 0.9, a["X"], a["y"], a["n"] * a["C"]
    g = w - nC * (y * (y * (X @ w) < 1))[:, None] * X
    whole = allclose(g.mean(axis=0), approx_fprime(w, a["P"]), atol=1e-5)
    yield r"its expected direction is $g = \frac{1}{n} \sum_i g_i$", whole
    yield "adds a multiple of the point if its margin is too small", whole


def perceptron(X=generic(6, 2), v=generic(2)):
    def run(Z):
        w, alpha = np.zeros(2), np.zeros(len(Z))
        for i in list(range(len(Z))) * 60:
            if Z[i] @ w <= 0:
                w, alpha[i] = w + Z[i], alpha[i] + 1
        return w, alpha

    v = v / np.hypot(*v)
    Z = X * np.sign(X @ v)[:, None] + v / 2
    w, alpha = run(Z)
    yield "The perceptron ends with some separating line", Z @ w > 0
    yield "The weights advance steadily along $v$", v @ w >= alpha.sum() * min(Z @ v) - 1e-9
    two = np.array([[1, 1], [1, -0.5]])
    w = run(two)[0]
    yield "not always the widest", min(two @ w) / np.hypot(*w) < min(two @ [1, 0])
    yield "If there is none, it never stops", run(np.array([v, -v]))[1].sum() == 120
    mistakes = [run(np.array([[1.5, gamma], [-0.5, gamma]]))[1].sum() for gamma in (1, 0.2)]
    yield "a wide strip means few mistakes", mistakes[0] < mistakes[1]


def duality():
    floors = np.array([min(u + a * u**2) for a in (0.5, 5, 25)])
    rising = all(diff(floors) > 0) and -0.02 < floors[-1] < 0
    yield "The floors approach 0, but none touches it", rising
    yield "Each dual value $D(a)$ is a floor under $F$", max(floors) <= min(u[u**2 <= 0])
    met = [max(min(u + a * g) for a in (0.5, 1, 5)) == min(u[g <= 0]) for g in (u**2 - 1, -u, u**2)]
    tight = met == [True, True, False]
    yield "every constraint that is not affine holds as a strict inequality", tight
    yield "the highest floor reaches the least value of $F$", met[0]
    yield "its value is the greatest lower bound of the objective", met[1]
    feasible = np.hypot(1, u) - 1 <= 0
    yield "Then $u_2 = 0$, so the least value is 1", exp(-u[feasible]) == 1
    t = np.arange(1.0, 300)
    floors = [min(exp(-t) + a * (np.hypot(t**3, t) - t**3)) for a in (0, 1, 5)]
    yield "every floor is 0", allclose(floors, 0, atol=0.01)


def smo(code):
    alpha, y, K, r = map(code("can_rise").get, ["alpha", "y", "K", "r"])
    rise, fall = alpha < maximum(0, 10 * y) - 1e-9, alpha > minimum(0, 10 * y) + 1e-9
    settled = max(r[rise]) < min(r[fall]) + 1e-6
    yield r"Here the $\alpha_i$ sum to zero", isclose(alpha.sum(), 0)
    yield r"if $\alpha_i$ is below the top of its interval", settled
    yield "can fall if it is above the bottom", settled
    edge = allclose(y * (K @ alpha + r), 1)
    yield "$r_i$ is the intercept that would put point $i$ on its edge", edge
    q = (K.diagonal()[:, None] - 2 * K + K.diagonal())[np.triu_indices(40, 1)]
    yield "distinct, which for this kernel makes $q$ positive", q > 0


def exercises():
    h = np.log1p(exp(-u))
    first = derivative(lambda m: np.log(1 + exp(-m)))(u)
    yield "That is the first derivative", allclose(first, -1 / (1 + exp(u)))
    yield "The first derivative is negative, but it rises", max(first) < 0 < min(diff(first))
    yield "The second derivative of $h$ is positive, so $h$ is convex", strict(h)
    yield "Negation is convex, and it turns a bowl upside down", is_convex(-u) and not is_convex(-h)
    F = minimum(abs(u), 1)
    yield "a minimum of two convex functions, is not convex", not is_convex(F)
    yield "the function is the absolute value, which is convex", is_convex(F[abs(u) <= 1])
    yield "the midpoint of a chord refutes it", F[400] > (F[300] + F[500]) / 2
    P = [u**2 / 2 + C * maximum(0, 1 - 2 * u) for C in (0.1, 1)]
    yield "The graph of $P$ has one corner", sum(diff(P[1], 2) > 1e-3) == 1
    before = lowest(P[0]) == 0.2 and lowest(P[1]) == 0.5
    yield "That holds only before the corner", before
    yield "That is the minimiser, and the least value", min(u[u**2 <= 4]) == -2
    prices = np.arange(1, 15) / 2
    D = [[min(u + a * (u**2 - r**2)) for a in prices] for r in (1, 0.5, 0.1)]
    yield "As $r$ shrinks, the price grows without limit", prices[np.argmax(D, 1)] == [0.5, 1, 5]


def by_hand(code):
    a = code("passes")
    alpha, y, K, passes = map(a.get, ["alpha", "y", "K", "passes"])
    wrong = abs(diff([0 * y, *passes], axis=0))
    yield "In the first pass every visit is a mistake", wrong[0] == 1
    yield "In the next two only the middle point is", wrong[1:].tolist() == [[0, 1, 0]] * 2
    yield "the fourth pass is clean", len(passes) == 3 and min(y * (K @ alpha)) > 0
    yield "Those are the counts of mistakes", abs(alpha) == wrong.sum(axis=0)
    yield "Each coefficient carries the sign of its label", np.sign(alpha) == y
    yield "That is after one pass", passes[0] == y
    yield "A margin of exactly 0 is a mistake too", min(y * (K @ passes[1])) == 0
    yield "the number of mistakes made. The bound is larger", wrong.sum() < a["bound"]
    F = np.array([a["x"] ** 0, 2**0.5 * a["x"], a["x"] ** 2])
    yield "The diagonal of $K$ holds the squared lengths", allclose(K.diagonal(), sum(F**2))
    gamma = min(y * (F @ alpha @ F)) / np.linalg.norm(F @ alpha)
    bound = isclose(a["bound"], 4 / gamma**2)
    yield "is the least margin divided by the length of the weights", bound
