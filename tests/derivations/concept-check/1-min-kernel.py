import numpy as np
from numpy.linalg import matrix_rank

from booktools.derivations import generic, index, number, one_of
from probkernel import Min


def inputs(n=index(6), picks=generic(3)):
    x, y, j = 1 + (100 * picks).astype(int) % n
    k, F = Min(n), Min(n).features(range(1, n + 1))
    K, D, five = k.gram(range(1, n + 1)), F.shape[1], Min(5).features([2, 4])
    varphi = lambda *at: F[at[-1] - 1, at[0] - 1] if at[1:] else F[at[0] - 1]
    backwards = F[::-1, ::-1]
    words = dict.fromkeys(["must the squared length", "has the squared length"], five[1] @ five[1])
    words |= {"be $x$ ones followed by": np.sum(varphi(x) == 0), "of them": varphi(x).sum()}
    words |= {
        "their inner product is": five[0] @ five[1],
        "overlap along the shorter one": varphi(x) @ varphi(y) == min(x, y),
        "overlap from the larger": np.argmax(backwards[x - 1] * backwards[y - 1]) + 1 == max(x, y),
        "larger inputs need longer vectors": all(np.diff(K.diagonal()) > 0),
        "as the rows of a matrix": np.array_equal(np.inner(F, F), K),
        "$x$ and $y$ are both at least $j$": x >= j and y >= j,
        "the smaller of them is": k(x, y) >= j,
        "a term is 1": varphi(j, x) * varphi(j, y) == 1,
    }
    return locals() | {"mentioned": [backwards[x - 1, j - 1]]}


def other_maps(rng, n=index(6), extra=one_of(0, 1, 2)):
    """G holds the same rods, turned in a space that may have more dimensions."""
    x, D = np.arange(1, n + 1), n + extra
    K, F = np.minimum.outer(x, x), Min(n).features(x)
    G = F @ np.linalg.qr(rng.normal(size=(D, n))).Q.T
    words = {"$K$ has rank": matrix_rank(K), "the rank of $K$ is at most $D$": matrix_rank(K) <= D}
    words["triangular with ones on its diagonal"] = np.array_equal(F - np.tril(F, -1), np.eye(n))
    words["with $D$ columns"] = G.shape[1] == D
    return locals()


def rods(T=number(1, 5), a=index(16, 0), b=index(16, 0)):
    """Quadrature bisects its interval, so it is exact for jumps at multiples of T/16."""
    words = {"$k(-1, -1)$ would be negative": min(-1, -1) < 0}
    return {"x": T * a / 16, "y": T * b / 16, "k": min, "words": words}
