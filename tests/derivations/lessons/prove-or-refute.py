from itertools import combinations

import numpy as np

from booktools.derivations import array, generic, number, one_of
from probkernel import Polynomial, check_kernel, check_psd

LINE, POSITIVE = np.linspace(-3, 3, 13), np.geomspace(0.1, 9, 12)
SETS = [set(chosen) for size in range(5) for chosen in combinations(range(4), size)]


def is_kernel(function, points=LINE):
    return not check_psd([[function(x, y) for y in points] for x in points]).refuted


def cut_off(x, y):
    return float(abs(x - y) <= 1)


def refuting(
    x=number(),
    y=number(),
    c=one_of(*np.array([[2, -3, 2], [1, 2, 0]])),
    k=one_of(Polynomial(1), Polynomial(2, c=1)),
):
    K = np.vectorize(cut_off)(*np.ogrid[:3, :3])
    words = {"So $xy^2$ is not a kernel": not is_kernel(lambda x, y: x * y * y)}
    words[r"That refutes $\min(x, y)$ on the whole real line"] = not is_kernel(min)
    words["passes the first three tests"] = all(
        is_kernel(cut_off, pair) for pair in combinations(LINE, 2)
    )
    words["So no distance is a kernel"] = not is_kernel(lambda x, y: abs(x - y))
    words["together are a witness against it"] = c @ K @ c < 0
    words["will also do"] = np.linalg.det(K) < 0 and check_psd(K).refuted
    return locals() | {"mentioned": [max(x, y), abs(x - y), np.tanh(x * y), cut_off(x, y)]}


def proving(x=number(-0.7, 0.7), y=number(-0.7, 0.7), F=generic(3, 2), c=array(3)):
    k, K = Polynomial(2, c=1), F @ F.T
    g = lambda x: 1 / np.linalg.norm(k.features([x]))
    words = {"the size of the intersection": is_kernel(lambda a, b: len(a & b), SETS)}
    words["is a kernel on subsets"] = is_kernel(lambda a, b: 2 ** len(a & b), SETS)
    words["it also proves"] = is_kernel(lambda x, y: 1 / (1 - x * y), LINE / 3.1)
    words["Laplace kernel on the real line"] = is_kernel(lambda x, y: np.exp(-abs(x - y)))
    return locals() | {"words": words | {"and rescale by": g(x) * g(y), "write": sum((c @ F) ** 2)}}


def your_turn(x=number(0.1, 4), y=number(0.1, 4), c=array(2)):
    K = np.cos(np.add.outer([x, y], [x, y]))
    varphi = lambda x: Polynomial(2).features([[np.cos(x), np.sin(x)]])[0]
    a, b = lambda x, y: np.cos(x + y), lambda x, y: np.cos(x - y) ** 2
    ratio = lambda x, y: np.exp(-abs(np.log(x / y)))
    words = {"(a) is no kernel": check_kernel(a, points=[1]).refuted}
    words["it is not PSD"] = check_psd(K).refuted
    words["(b) and (c) are kernels"] = is_kernel(b) and is_kernel(ratio, POSITIVE)
    words["The maximum is no kernel"] = not is_kernel(max, POSITIVE)
    words |= {"times the larger is": min(x, y) * max(x, y), "so the function is": ratio(x, y)}
    return locals() | {"mentioned": [a(x, y), b(x, y), ratio(x, y)]}
