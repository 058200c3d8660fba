from functools import reduce

import numpy as np

from booktools.derivations import array, extends, index, one_of
from probkernel import Linear, Polynomial, check_psd


def points(x=array(4), y=array(4), X=array(5, 3), c=array(5), d=one_of(2, 3, 4), n=5):
    d = min(d, len(x), len(y))  # the warm-up is in the plane
    x, y, x_, varphi = x[:d], y[:d], X, lambda x: reduce(np.kron, [x] * 4)
    k_1, k_2, k = Linear(), Polynomial(2), Polynomial(4)
    K = k.gram(X)
    words = {"So $k$ is a kernel": not check_psd(K).refuted, "Our list of": len(varphi([1, 2]))}
    words["the entries of $K$ with the number"] = np.einsum("i,ij,j", c, K, c)
    words["Warm-up:"] = varphi([1, 2]) @ varphi([3, 4])
    m, root = np.sum(varphi([1, 2]) == 2), k.features([[1, 1]])[0, 1]  # of the product x₁³x₂
    words |= {"multiply it by": root, "different products remain": k.features([x]).size}
    words |= dict.fromkeys(["features repeat", "list grows like"], varphi(x).size)
    mentioned = [k_2(x, y), np.square(x - y) ** 2, varphi(x)[1]]
    return locals()


@extends(points)
def coordinates(x, X, K, varphi, i=index(5), j=index(5)):
    """Only xᵢ and xⱼ are points. Every other subscript names a coordinate."""
    words = {"products of kernels are kernels": not check_psd(np.inner(X, X) * K).refuted}
    words |= {"list all": varphi(x).size, "four copies": np.allclose(np.inner(X, X) ** 4, K)}
    words["points are the rows"] = words["in the rows of"] = len(X) == len(K)
    return {"x_": x, "x_i": X[i - 1], "x_j": X[j - 1], "K_1": Linear().gram(X), "words": words}
