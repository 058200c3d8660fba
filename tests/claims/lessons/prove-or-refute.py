import numpy as np
from numpy import allclose, cos, isclose, maximum, minimum

from booktools.derivations import generic, is_psd, rank

LINE = np.linspace(-3, 3, 13)


def refuting():
    x, y = np.ix_(LINE, LINE)
    swapped = x * y**2 != y * x**2
    yield "swapping the inputs 1 and 2 changes its value", swapped[LINE == 1, LINE == 2]
    either = is_psd((1 + x * y) ** 2 - x * y) and not is_psd(x * y - 1)
    yield "difference of kernels, which may or may not be a kernel", either
    rows = [max, lambda x, y: abs(x - y), lambda x, y: np.tanh(x * y)]
    broken = [k(1, 2) ** 2 > k(1, 1) * k(2, 2) for k in rows]
    yield "Each of these breaks that rule at the inputs 1 and 2", broken
    yield '"sigmoid kernel", but it is not one either', not is_psd(np.tanh(x * y))
    yield "A minus sign off the diagonal refutes nothing", is_psd(x * y) and np.any(x * y < 0)
    yield "positive values prove nothing", not is_psd(1 + abs(x - y))
    K = 1.0 * (abs(x - y) <= 1)
    yield "The cut-off above passes the same test", all(K.diagonal() == K.max()) and not is_psd(K)
    yield "The diagonal is positive there", cos(x + y)[LINE == 0, LINE == 0] > 0


def proving(F=generic(6, 2), G=generic(6, 2), g=generic(6)):
    (x, y), K, L = np.ix_(g, g), F @ F.T, G @ G.T
    yield "Two features do for", rank(cos(x - y)) == 2
    yield "Multiplying out gives three features", rank(cos(x - y) ** 2) == 3
    yield "You may add and multiply kernels", is_psd(K + L) and is_psd(K * L)
    yield "scale by a positive number, exponentiate", is_psd(np.exp(K / 3)) and not is_psd(-K)
    yield r"$g(x)\,g(y)$, for any real function $g$", is_psd(x * K * y)
    series = is_psd(1 + K + K**3) and not is_psd(1 - K + K**3)
    yield "power series in a kernel, with no negative coefficient", series
    inside, outside = (is_psd(1 / (1 - np.outer(z, z))) for z in (np.tanh(g), [-2, 0.2]))
    yield "For inputs strictly between $-1$ and 1, it also proves", inside and not outside
    t = np.arange(0.05, 9, 0.1)
    x, y = np.ix_(n := np.ceil(abs(g) * 10) / 10, n)
    phi = 1.0 * (t < x)
    overlap = allclose(phi @ phi.T / 10, minimum(x, y))
    yield "Features that are 1 from 0 up to $x$, and 0 elsewhere, prove the minimum", overlap
    needed = is_psd(minimum(x, y)) and not is_psd(minimum(-x, -y))
    yield "the minimum of non-negative numbers", needed
    yield "step minimum: The minimum is a kernel on the positive numbers", needed
    yield "So is its square", is_psd(minimum(x, y) ** 2)
    yield "the square of the minimum is a kernel", is_psd(minimum(x, y) ** 2)
    rescaled = isclose(minimum(x, y) ** 2 / x / y, minimum(x, y) / maximum(x, y))
    yield (
        "Rescaling that square, with one over the input on each side, gives our function",
        rescaled,
    )
    yield "there is no rule for quotients", not is_psd(1 / minimum(x, y))


def your_turn():
    x, y = np.ix_(LINE, LINE)
    yield r"(a) $\cos(x + y)$ on the real line", not is_psd(cos(x + y))
    yield r"(b) $\cos(x - y)^2$ on the real line", is_psd(cos(x - y) ** 2)
