import numpy as np
from numpy import allclose, isclose
from numpy.linalg import eigvalsh, lstsq, norm, solve
from sklearn import kernel_ridge
from sklearn.linear_model import ridge_regression
from sklearn.svm import SVC

from booktools.derivations import generic, gradient, is_psd, rank
from probkernel import RBF, KernelRidge, NystromRidge, Polynomial

k = Polynomial(2, c=1)


def ridge(X=generic(4, 6), y=generic(4)):
    w, v = ridge_regression(X, y, 1), ridge_regression(X, y, 3)
    g = gradient(lambda u: (X @ u - y) @ (X @ u - y) + u @ u, w)
    yield "chooses $w$ to minimise the objective", allclose(g, 0)
    yield "the penalty, asks for small weights", norm(w) < norm(lstsq(X, y)[0])
    yield "So it is positive semidefinite", is_psd(X.T @ X) and rank(X.T @ X) < 6
    yield "are inner products of columns of $X$", isclose((X.T @ X)[0, 1], X[:, 0] @ X[:, 1])
    yield "so $w$ is a combination of the inputs", rank([*X, w]) == rank(X)
    yield "makes exactly the same predictions", allclose(solve(X @ X.T + np.eye(4), y) @ X, w)
    fits = (lstsq(X, y)[0] + np.linalg.svd(X).Vh[-2:]) @ X.T
    yield "Without the penalty there may be many minimisers", allclose(fits, y)
    yield "the larger penalty gives weights that are no longer", norm(v) <= norm(w)
    yield "Prove that the training loss never falls", norm(X @ v - y) >= norm(X @ w - y)
    yield "They minimise the loss plus the penalty", allclose(g, 0) and not allclose(X @ w, y)


def wave(code):
    c = code("def gram")
    x, y = c["x"], c["y"]
    yield "a wave at twenty places", len(x) == 20
    yield "by solving twenty linear equations", len(c["alpha"]) == 20
    bumps = sum(a * RBF(0.5)(at, 1.5) for a, at in zip(c["alpha"], x, strict=True))
    summed = len(x) == 20 and isclose(bumps, c["model"].predict([1.5])[0])
    yield r"a sum of twenty bumps, one on each input, with heights $\alpha_i$", summed
    tiny, huge = (KernelRidge(RBF(0.5), lam).fit(x, y).predict(x) for lam in (1e-4, 300))
    yield "A tiny penalty lets the curve follow the noise", norm(tiny - y) < norm(np.sin(x) - y) / 2
    yield "A huge one flattens the curve towards zero", abs(huge) < 0.02
    yield "leave-one-out errors of five penalties", len(code("KernelRidgeCV")["errors"]) == 5


def cost(code):
    w, alpha = code("loglog")["ax"].lines[:2]
    n, gap = w.get_xdata(), alpha.get_ydata() - w.get_ydata()
    yield "Solving for alpha is cheaper to the left of a thousand points", gap[n < 1000] < 0
    yield "solving for w is cheaper to the right", gap[n > 1000] > 0
    yield "The fraction is positive", gap / (n - 1000) > 0
    c = code("ratio = {}")
    yield "A kernel does not always save work", c["ratio"][100_000] > 1
    yield "Predicting is dearer too", c["prediction"] > c["D"]
    yield "compute the features and solve for $w$", c["T_w"] < c["T_alpha"]


def validation(code):
    c = code("semilogx")
    x, y, train, test = c["x"], c["y"], c["train"], c["test"]
    low = min(test)
    yield "The training error only rises", np.diff(train) > 0
    yield "The test error is a U", min(test[0], test[-1]) > 1.5 * low
    yield "high on the left, where the model overfits", train[0] < low < test[0]
    yield "high on the right, where it underfits", min(train[-1], test[-1]) > 2 * low
    yield "On the right the model underfits", train[-1] > 2 * low
    yield "On the left it overfits", train[0] < low < test[0]
    yield "so the training error is low", train[0] < low / 2

    def errors(model, n=20, y=y):
        loss = (model.fit(x[:n, None], y[:n]).predict(x[:600, None]) - y[:600]) ** 2
        return loss[:n].mean(), loss[200:].mean()

    rbf = lambda sigma, lam, n=20: errors(KernelRidge(RBF(sigma), lam), n)
    poly = lambda p, n=20: errors(KernelRidge(Polynomial(p, c=1), 1e-3), n)
    svm = lambda C: errors(SVC(C=C, gamma=20), 100, np.sign(y))
    knobs = {
        r"a small penalty $\lambda$": [rbf(0.5, lam) for lam in (1e-4, 0.1, 100)],
        "a large cost $C$": [svm(C) for C in (1e4, 1, 1e-3)],
        r"a small RBF bandwidth $\sigma$": [rbf(s, 0.01) for s in (0.02, 1.5, 100)],
        "a large polynomial degree $p$": [poly(p, 8) for p in (7, 3, 1)],
    }
    overfits = [over[0] < good[0] and over[1] > good[1] for over, good, _ in knobs.values()]
    yield from zip(knobs, overfits, strict=True)
    yield "it overfits with", overfits
    stiff = [under[0] > good[0] and under[1] > good[1] for _, good, under in knobs.values()]
    yield "Too far the other way, each underfits", stiff
    seen, unseen = errors(kernel_ridge.KernelRidge(0.01, kernel="rbf", gamma=1000))
    yield "so there a large value overfits", seen < low / 2 < unseen / 4
    yield "More training data helps against overfitting", rbf(0.5, 1e-4, 200)[1] < test[0] / 2
    yield "cannot make up for too few features", poly(1, 200)[1] > 1.5 * low
    K, I = RBF(0.5).gram(x[:20]), np.eye(20)
    stiff, flexible = (solve(K + lam * I, K) for lam in (30, 1e-4))
    bias = lambda smoother: norm((smoother - I) @ np.sin(x[:20]))
    yield "A stiff model has a high bias", bias(stiff) > 10 * bias(flexible)
    yield "A flexible one has a high variance", norm(flexible) > 10 * norm(stiff)
    c = code("scores = {}")
    yield "keep the one with the least error", c["scores"][c["best"]] == min(c["scores"].values())
    luck = (y[:100] - np.sin(x[:100])) ** 2  # the possible scores of two equally good models
    flatters = np.minimum.outer(luck, luck).mean() < luck.mean()
    yield "The winner's validation error tends to flatter it", flatters


def leave_one_out(X=generic(4, 2), y=generic(4)):
    A, model = k.gram(X) + np.eye(4), KernelRidge(k, 1).fit(X[1:], y[1:])
    G, beta, r = np.linalg.inv(A), np.append(0, model.alpha_), y[0] - model.predict(X[:1])[0]
    yield "One is enough", isclose(r, (G @ y)[0] / G[0, 0])
    e = (y - A @ beta) / r
    yield "with a zero put in at place $i$", allclose(beta, G @ y - r * G[0])
    yield "has a one at place $i$ and zeros elsewhere", allclose(e, [1, 0, 0, 0])
    yield "the vector $u = G e_i$ is not zero", norm(G @ e) > 1e-6


def nystrom(code, X=generic(9, 2), y=generic(9)):
    few, exact = NystromRidge(k, 1, 3).fit(X, y), KernelRidge(RBF(1), 1).fit(X, y)
    Z = k.features(few.landmarks_)
    basis = np.linalg.qr(Z.T).Q
    w = basis @ ridge_regression(k.features(X) @ basis, y, 1)
    yield "All $n$ points still count in the loss", allclose(few.alpha_ @ Z, w)
    length = few.alpha_ @ k.gram(few.landmarks_) @ few.alpha_
    yield "let $M$ be the Gram matrix of the landmarks", isclose(length, w @ w)
    definite = eigvalsh(Z @ Z.T)[0] > 1e-9 > eigvalsh(k.gram(X))[0]
    yield "$M$ is PSD and invertible, so it is positive definite", definite
    kept = NystromRidge(k, 1, 9).fit(X, y).landmarks_
    yield "the allowed weights stay the same", rank(k.features(kept)) == rank(k.features(X))
    yield "`NystromRidge` does this for you", rank(k.features(kept)) == len(kept) < 9
    same = lambda m: allclose(NystromRidge(RBF(1), 1, m).fit(X, y).predict(X), exact.predict(X))
    yield "becomes exact when every input is a landmark", same(9) and not same(4)
    c = code("landmarks=12")
    recovered = len(c["z"]) == 12 and allclose(c["f"], np.sin(c["new"]), atol=0.05)
    yield "twelve landmarks recover the wave", recovered


def neighbours(code):
    c = code("same_neighbour =")
    X, turned = c["X"], c["turned"]
    nearest = lambda X, p: norm(X, p, axis=1).argmin()
    kept, changed = allclose(X @ X.T, turned @ turned.T), nearest(X, 1) != nearest(turned, 1)
    yield "the sum of the absolute differences", allclose(c["after"], norm(turned, 1, axis=1))
    yield "A rotation about the origin changes no inner product", kept
    yield "a rotation keeps every inner product", kept
    yield "But no inner product has changed", kept
    yield "Now it is the nearer in the 1-norm", nearest(turned, 1) == 0
    yield "the rule with the 1-norm cannot be kernelized", kept and changed
    by_gram = [np.diag(Z @ Z.T).argmin() == nearest(Z, 2) for Z in (X, turned)]
    yield "the rule with the usual distance can be kernelized", by_gram
    yield "The closest point has the least squared distance", by_gram
    yield "The nearest point also has the smallest squared distance", by_gram
    differ = nearest(X, 1) != nearest(X, 2)
    yield "nearer than $(6, 0)$ in one norm and further in the other", differ
    F, K = k.features(c["x"]), c["K"]
    twice = isclose(K.trace() - norm(F[0] - F[1]) ** 2, 2 * F[0] @ F[1])
    yield "The cross term appears twice", twice


def exercises(code):
    c = code("alone =")
    x, y, alpha = c["x"], c["y"], c["alpha"]
    seen = isclose((y - c["K"] @ alpha)[0], y[0] - KernelRidge(k, 1).fit(x, y).predict([0])[0])
    yield "the residual of the fit that has seen this point", seen
    yield "Invert the whole matrix first", isclose(alpha[0] / c["G"][0, 0], y[0] - c["alone"][0])
    alone = KernelRidge(k, 1).fit([1], [-3])
    yield "That is also its prediction at 0", allclose(alone.alpha_, alone.predict([0]))
    c = code("own =")
    X, folds = c["x"][:, None], c["folds"]
    fits = np.array([X @ ridge_regression(X, fold, 5) for fold in folds])
    yield "You tested each fit on its own fold", allclose(c["own"], (fits - folds) ** 2)
    yield "Each predicts the other fold", allclose(c["errors"], (fits - folds[::-1]) ** 2)
    yield "the four squared errors", c["errors"].size == 4
    given = allclose(folds, [[4, 8], [4, 3]])
    yield "4 and 8 in the first fold, and 4 and 3 in the second", given


def trade(X=generic(6, 2), y=generic(6)):
    w = np.array([ridge_regression(X, y, lam) for lam in (0.1, 1, 10)])
    traded = np.diff(norm(w @ X.T - y, axis=1)) > 0, np.diff(norm(w, axis=1)) < 0
    yield "It trades one term against the other", traded
    errors = [np.polyfit(X[:, 0], y, p, full=True)[1][0] for p in range(4)]
    yield "the training error cannot rise with the degree", np.diff(errors) <= 0
