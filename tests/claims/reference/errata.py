import re
from itertools import product
from math import factorial

import numpy as np
from numpy import isclose
from scipy.stats import norm

from booktools import ROOT
from booktools.derivations import finite_space, generic, is_psd, probabilities, rank


def counts():
    text = (ROOT / "docs/reference/errata.md").read_text(encoding="utf-8")
    errors = text.split("\n## Gaps")[0].split("\n### ")[1:]
    yield "our copies go wrong in 11 places", len(errors) == 11
    yield "with four slips", errors[5].count("\n- ") == 4
    yield "This goes wrong in three ways", len(re.findall(r"\n\d\. ", errors[9])) == 3


def probability(code, p=probabilities(3), q=probabilities(3)):
    X, Y = np.indices((3, 3)).reshape(2, -1)
    cov = finite_space(np.outer(p, q))["cov"](X, Y)
    yield "it is enough, because independent variables have covariance 0", isclose(cov, 0)
    joint = code("from_counts")["joint"]
    unsettled = joint.covariance() == 0 and joint[0, 0] != code("from_counts")["product"]
    yield "The case that settles nothing is a correlation of 0", unsettled
    P, C = finite_space(np.outer(p, q) + np.eye(3) + 0.1)["P"], Y == 0
    total = isclose(sum(P(C, given=[x == X]) * P(x == X) for x in range(3)), P(C))
    yield "weight each conditional probability by the probability of its condition", total
    hiv = code("Screening(")["hiv"]
    test = type(hiv)(prevalence=0.5, sensitivity=0.8, specificity=0.6)
    ill, plus = np.array([[1] * 5 + [0] * 5, [1, 1, 1, 1, 0, 1, 1, 0, 0, 0]]) == 1
    same = isclose(float(test.given("+")), ill[plus].mean())
    positive = same and isclose(plus[ill].mean(), float(test.sensitivity))
    yield "sensitivity is the share of the ill who test positive", positive
    negative = same and isclose((~plus)[~ill].mean(), float(test.specificity))
    yield "specificity is the share of the healthy who test negative", negative
    band = code("printed = Phi")["right"]
    yield "take away what lies to the left of the band", isclose(band, norm.cdf(1) - norm.cdf(-1))
    yield "the two terms are equal by symmetry", isclose(norm.cdf(1), norm.sf(-1))
    X = code("X.pdf(0)")["X"]
    chance = X.cdf(1e-6) - X.cdf(0)
    yield "The density is probability per unit of length", isclose(X.pdf(0), chance / 1e-6)
    yield "As an interval shrinks to a point, its probability goes to 0", chance < 1e-5


def feature_maps(code, x=generic(3), y=generic(3)):
    printed = code("def printed")["printed"]
    yield "It diverges", np.diff([printed(J) for J in range(5, 15)], 2) > 0
    yield "$j!$ is at most $j^j$", [factorial(j) <= j**j for j in range(1, 9)]
    squared = isclose((x - y) @ (x - y), np.linalg.norm(x - y) ** 2)
    yield "the inner product is already the squared distance", squared
    ways = [w for w in product(range(3), repeat=4) if sorted(w) == [0, 0, 1, 2]]
    yield "it counts the ways for distinguishable balls", len(ways) == factorial(4) / factorial(2)


def matrices(code, X=generic(5, 3), t=generic(9)):
    K = X @ X.T
    yield "it need not be one", is_psd(2 * K - K) and not is_psd(K - 2 * K)
    yield r"$XX^\top$ is the Gram matrix of the linear kernel", isclose(K, np.inner(X, X))
    L = np.tril(K) + np.eye(5)
    yield "That is possible only if every eigenvalue is positive", np.linalg.eigvalsh(L @ L.T) > 0
    yield "a valid Gram matrix may have the eigenvalue 0", is_psd(K) and rank(K) < len(K)
    page = code("def lowest")
    yield "about half of its zero eigenvalues round to just below 0", 0.3 < page["negative"] < 0.7
    yield "The code shows the same with 200 rows", page["K"].shape == (200, 200)
    yield "passes on any points between 0 and 1", page["lowest"](np.r_[0, t % 1, 1]) > -1e-9
    v = np.linalg.svd(X.T)[2][-1]
    fits = np.allclose(X.T @ v, 0) and len(v) == X.T.shape[1] != X.T.shape[0]
    yield "a row has $m$ entries, and so has a vector that $X$ sends to 0", fits
