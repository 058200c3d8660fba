"""Jobs for the models. Unless its name says otherwise, each uses the RBF kernel with γ = 1/d."""

from functools import partial
from importlib.util import find_spec

import cvxpy as cp
import numpy as np
from data import classification, rbf, regression, size
from kernel_jobs import laplace
from measure import Case, Job, within
from scipy.spatial.distance import cdist
from sklearn import kernel_ridge
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from probkernel import Kernel, KernelLAD, KernelRidge, KernelRidgeCV, KernelSVM, NystromRidge


def fits(label, ours, peer, X, y, tolerance, target=2, method="predict"):
    def agree(*models):
        within(tolerance)(*(getattr(model, method)(X[:100]) for model in models))

    return Case(label, partial(ours.fit, X, y), partial(peer.fit, X, y), agree, target)


def ridges(d):
    return KernelRidge(rbf(d), 0.1), kernel_ridge.KernelRidge(0.1, kernel="rbf")


def ridge_fit():
    for n in (200, 1000, 3000, 8000):
        yield fits(size(n, 10), *ridges(10), *regression(n, 10), 1e-8)


def ridge_predict():
    for n, d, queries in [(200, 2, 200), (2000, 2, 20_000), (2000, 20, 20_000)]:
        X, y = regression(n + queries, d)
        calls = [partial(model.fit(X[:n], y[:n]).predict, X[n:]) for model in ridges(d)]
        yield Case(f"{size(n, d)}, {queries:,} queries", *calls, within(1e-8))


def function_fit():
    for n in (30, 300):
        models = KernelRidge(laplace, 0.1), kernel_ridge.KernelRidge(0.1, kernel=laplace)
        yield fits(size(n, 3), *models, *regression(n, 3), 1e-8, target=1)


def choose_lam():
    lams = np.logspace(-3, 2, 20)
    peer = GridSearchCV(ridges(10)[1], {"alpha": lams}, scoring="neg_mean_squared_error")
    # Five folds may pick a neighbouring λ, which moves the predictions a little.
    yield fits(size(2000, 10), KernelRidgeCV([rbf(10)], lams), peer, *regression(2000, 10), 0.2, 15)


def svc_gap(svc, X, y):
    alpha = svc.dual_coef_[0]
    f = rbf_kernel(X, svc.support_vectors_) @ alpha
    norm = alpha @ f[svc.support_]
    primal = norm / 2 + svc.C * np.maximum(0, 1 - y * (f + svc.intercept_)).sum()
    return 1 - (np.abs(alpha).sum() - norm / 2) / primal


def svc_at_our_gap(X, y, C):
    """Tighten SVC's tolerance until its gap is 1e-6, or as near to that as it can get."""
    previous = None, np.inf
    for tol in (1e-3, 1e-4, 1e-5, 1e-6, 1e-7):
        svc = SVC(C=C, gamma="auto", tol=tol).fit(X, y)
        gap = svc_gap(svc, X, y)
        if gap > previous[1] / 2:
            return previous[0]
        if gap <= 1e-6:
            break
        previous = svc, gap
    return svc


def svm_fit(n, dims, target):
    for d in dims:
        X, y = classification(n, d)
        for C in (1, 100):
            models = KernelSVM(rbf(d), C), svc_at_our_gap(X, y, C)
            label = f"{size(n, d)}, C = {C}"
            yield fits(label, *models, X, y, 1e-2, target, "decision_function")


def svm_default():
    for n, d, noise in [(100, 3, 0.3), (2500, 3, 0), (2500, 10, 0.3), (12_000, 3, 0)]:
        models = KernelSVM(rbf(d), 10), SVC(C=10, gamma="auto")
        label = f"{size(n, d)}, {'noisy' if noise else 'clean'}"
        yield fits(label, *models, *classification(n, d, noise), 5e-2, 1, "decision_function")


def svm_large(peer, shapes, target):
    for n, d in shapes:
        models = KernelSVM(rbf(d)), peer(gamma=1 / d)
        yield fits(size(n, d), *models, *classification(n, d), 5e-2, target, "decision_function")


class Laplace(Kernel):
    def matrix(self, X, Y):
        return np.exp(-cdist(X, Y))


def svm_own():
    for n in (200, 1000, 4000):
        models = KernelSVM(Laplace()), SVC(kernel=Laplace().matrix)
        yield fits(size(n, 5), *models, *classification(n, 5), 5e-2, 1, "decision_function")


def compiled_svc(**options):
    from sklearnex.svm import SVC

    return SVC(**options)


def svm_predict(peer, target):
    for d in (2, 20):
        X, y = classification(12_000, d)
        models = KernelSVM(rbf(d)), peer(gamma=1 / d, tol=1e-6)
        calls = [partial(m.fit(X[:2000], y[:2000]).decision_function, X[2000:]) for m in models]
        yield Case(f"{size(2000, d)}, 10,000 queries", *calls, within(1e-3), target)


def lad_fit():
    def ours(X, y, lam):
        return KernelLAD(rbf(X.shape[1]), lam).fit(X, y).predict(X)

    def peer(X, y, lam):
        K = rbf_kernel(X)
        alpha = cp.Variable(len(y))
        dual = y @ alpha - cp.quad_form(alpha, cp.psd_wrap(K)) / 2
        cp.Problem(cp.Maximize(dual), [alpha >= -0.5 / lam, alpha <= 0.5 / lam]).solve("CLARABEL")
        return K @ alpha.value

    for d, lam in [(2, 0.1), (2, 0.001), (10, 0.1), (10, 0.001)]:
        calls = [partial(call, *regression(1000, d), lam) for call in (ours, peer)]
        yield Case(f"{size(1000, d)}, λ = {lam}", *calls, within(1e-2), target=8)


def nystrom():
    for d in (2, 5, 20):
        peer = make_pipeline(
            Nystroem(n_components=500, random_state=0), Ridge(1, fit_intercept=False)
        )
        X, y = regression(100_000, d)

        def equally_good(*models, X=X, y=y):  # they draw different landmarks
            within(0.02)(*(model.score(X[:5000], y[:5000]) for model in models))

        ours = partial(NystromRidge(rbf(d), 1).fit, X, y)
        yield Case(size(100_000, d), ours, partial(peer.fit, X, y), equally_good)


AT_OUR_GAP = "`SVC` at the same duality gap"
AS_IT_COMES = "`SVC` at its default, looser tolerance"
INTELEX = "scikit-learn-intelex, which is compiled and for x86 only"
LARGE = [(10_000, 10), (10_000, 20), (20_000, 10), (20_000, 20)]

JOBS = {
    "ridge-fit": Job("Ridge fit", "scikit-learn's `KernelRidge`", ridge_fit),
    "ridge-predict": Job("Ridge predict", "scikit-learn's `KernelRidge`", ridge_predict),
    "function": Job("Ridge, plain function", "scikit-learn's `KernelRidge`", function_fit),
    "ridge-cv": Job("Choice among 20 λ", "5-fold `GridSearchCV`", choose_lam),
    "svm-small": Job("SVM fit, 1,000 points", AT_OUR_GAP, partial(svm_fit, 1000, (2, 5, 20), 1)),
    "svm-fit": Job("SVM fit, 4,000 points", AT_OUR_GAP, partial(svm_fit, 4000, (2, 5, 20), 1.5)),
    "svm-wide": Job("SVM fit, 200 columns", AT_OUR_GAP, partial(svm_fit, 4000, (200,), 2)),
    "svm-default": Job("SVM fit, C = 10", AS_IT_COMES, svm_default),
    "svm-large": Job("SVM fit, from 10,000", AS_IT_COMES, partial(svm_large, SVC, LARGE, 2)),
    "svm-plane": Job("SVM fit, 100,000", AS_IT_COMES, partial(svm_large, SVC, [(100_000, 2)], 1)),
    "svm-own": Job("SVM fit, own kernel", "`SVC` with the same `matrix`", svm_own),
    "svm-predict": Job("SVM predict", "`SVC`", partial(svm_predict, SVC, 8)),
    "lad": Job("LAD fit", "cvxpy with Clarabel on the dual", lad_fit),
    "nystrom": Job("Nyström fit", "`Nystroem` and `Ridge`, 500 landmarks", nystrom),
}
if find_spec("sklearnex"):
    JOBS |= {
        "intelex-fit": Job(
            "SVM fit, intelex", INTELEX, partial(svm_large, compiled_svc, LARGE, 0.7)
        ),
        "intelex-predict": Job(
            "SVM predict, intelex", INTELEX, partial(svm_predict, compiled_svc, 0.7)
        ),
    }
