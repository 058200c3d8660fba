# %% [markdown]
# # Lab 3. Is my similarity a kernel?
#
# You know your data, and you have a good idea of when two items are alike. May you hand that idea
# to a [kernelized method](../lessons/4-kernel-ridge.md#kernelized)? Only if it is a
# [kernel](../lessons/3-feature-maps.md#kernels). We invent
# five similarities for pictures of digits, test them, read why one of them fails, and repair it
# with the [rules of exercise 5-6](../sheet-5/5-6-building-kernels.md#rules).
#
# Run the cells in order. Each `assert` states a conclusion that the text draws, so the lab stops
# if the text is wrong.

# %% [markdown]
# ## Five plausible similarities
#
# Each picture is a handwritten digit on a grid of 8 by 8 squares. We read it as a vector $x$ that
# holds the amount of ink in each square.

# %%
import matplotlib.pyplot as plt
import numpy as np
from numpy.linalg import norm
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from probkernel import (
    KernelSVM,
    Linear,
    check_kernel,
    check_psd,
)

X, digit = load_digits(return_X_y=True)
print(len(X), "pictures of", X.shape[1], "squares")
print(f"ink from {X.min():g} to {X.max():g}")
assert X.shape[1] == 8 * 8 and X.min() == 0

# %% [markdown]
# All five of these are symmetric, and all tend to be larger for pictures that look alike. Before
# you read on, guess which are kernels.


# %%
def cosine(x, y):
    """The cosine of the angle between the pictures."""
    return x @ y / (norm(x) * norm(y))


def overlap(x, y):
    """The ink that they have in common."""
    return np.minimum(x, y).sum()


def closeness(x, y):
    """One minus their distance, suitably scaled."""
    return 1 - norm(x - y) / 50


def squashed(x, y):
    """Their inner product, kept below one."""
    return np.tanh(x @ y / 4000)


def match(x, y):
    """One if the angle is small, and otherwise zero."""
    return float(cosine(x, y) > 0.85)


# %% [markdown]
# ## Look for a counterexample
#
# For a kernel, every Gram matrix $K$, with entries $K_{ij} = k(x_i, x_j)$, is
# [positive semidefinite](../lessons/2-linear-algebra.md#psd): $c^\top K c \ge 0$ for all weights
# $c$. So a few points and weights with $c^\top K c < 0$ settle the matter. We call them a
# **witness**, and `check_kernel` searches for a small one. We let it choose among 100 of our
# pictures, since those are the inputs that we care about.

# %%
sample = X[:100]
refuted = []
for f in [cosine, overlap, closeness, squashed, match]:
    verdict = check_kernel(f, points=sample)
    if verdict.refuted:
        refuted.append(f)
        result = f"refuted by {len(verdict.points)} pictures"
    else:
        result = "no counterexample found"
    print(f"{f.__name__:10}{result}")
assert refuted == [closeness, squashed, match]

# %% [markdown]
# Three are out. The other two have only survived: a sample can
# [refute a kernel but never prove one](../sheet-5/5-6-building-kernels.md#testing). For a proof we
# need a [feature map](../lessons/3-feature-maps.md#feature-maps), and both have one.
#
# - `cosine` is the inner product of the features $\varphi(x) = x / \|x\|$, for pictures that are
#   not blank.
# - `overlap` is a sum of [min kernels](../concept-check/1-min-kernel.md), one for each square. The
#   amounts of ink are whole numbers, so the features are the answers to "has this square at least
#   $t$ units of ink?" for $t = 1, 2, \dots$


# %%
def gram(f, points):
    rows = [[f(x, y) for y in points] for x in points]
    return np.array(rows)


unit = X / norm(X, axis=1, keepdims=True)
F = unit[:100]
assert np.allclose(F @ F.T, gram(cosine, sample))

F = np.hstack([sample >= t for t in range(1, 17)]) * 1.0
assert np.allclose(F @ F.T, gram(overlap, sample))

# %% [markdown]
# The inputs are part of the claim. Without `points`, the search makes up its own, negative
# coordinates included, and there `overlap` is no kernel.

# %%
verdict = check_kernel(overlap, dim=2)
x = verdict.points[0]
print("x =", x, "has k(x, x) =", overlap(x, x))
assert overlap(x, x) < 0

# %% [markdown]
# Your items need not be vectors. They may be sets or strings, or whatever your similarity `f`
# takes. Here, "one word contains the other" turns out to be no kernel. If all you have is the
# matrix of similarities, hand it to `check_psd`, whose witness names its rows.


# %%
def f(a, b):
    return float(a in b or b in a)


items = ["rain", "rainbow", "bow"]
print(check_kernel(f, points=items))
assert check_psd(gram(f, items)).refuted

# %% [markdown]
# ## Read the witness
#
# A witness is a proof that you can check by hand, and it often shows *what* is wrong. Here is the
# one against `match`, with the picture that has the most matches put in the middle.

# %%
verdict = check_kernel(match, points=sample)
matches = gram(match, verdict.points).sum(axis=1)
order = np.argsort(matches, kind="stable")[[0, 2, 1]]
pictures, c = verdict.points[order], verdict.weights[order]
K = gram(match, pictures)
print(K)
print("c =", c, "gives", c @ K @ c)
assert K.tolist() == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
assert c @ K @ c < 0

# %% [markdown]
# <!--figure Three handwritten digits named A, B and C. B matches both A and C, but A and C do not
# match each other.-->

# %%
fig, axes = plt.subplots(1, 3, figsize=(5.2, 2.2))
for ax, name, x in zip(axes, "ABC", pictures, strict=True):
    image = np.full((8, 8, 4), [0.2, 0.55, 0.85, 0])
    image[..., 3] = x.reshape(8, 8) / X.max()
    ax.imshow(image, interpolation="nearest")
    ax.set_title(name)
    ax.axis("off")
plt.show()

# %% [markdown]
# A matches B, and B matches C, but A does not match C. No feature map can do that. If `match` had
# one, the squared distance between the features of A and B would be
#
# $$
# \begin{aligned}
# &k(A, A) - 2\,k(A, B) + k(B, B) \\
# &\quad = 1 - 2 + 1 = 0.
# \end{aligned}
# $$
# <!--check matching_pair-->
#
# So A and B would have the same features, and so would B and C. Then $k(A, C)$ would equal
# $k(A, A) = 1$, but it is $0$. The sharp cut-off is to blame.
#
# This matters in practice. Training minimises an objective that contains $\alpha^\top K \alpha$ as
# a squared length. If that can be negative, the objective is no longer shaped like a bowl, and a
# solver's answer comes with no guarantee. So the package's models refuse such a function.

# %%
refusal = ""
try:
    KernelSVM(match).fit(sample, digit[:100] % 2)
except ValueError as error:
    refusal = str(error)
print(refusal.partition(" Refuted")[0])
assert "not a kernel" in refusal

# %% [markdown]
# ## Repair it
#
# We keep the idea, "near one for a small angle $\theta$ and near zero otherwise", and build it from
# parts that are known to be kernels.
#
# 1. $\cos\theta$ is a kernel: it is the linear kernel on pictures scaled to length one.
# 2. The constant $1$ is a kernel, so $1 + \cos\theta$ is one by the **sum** rule.
# 3. Half of that is a kernel by the **scaling** rule. Its values lie between $0$ and $1$.
# 4. The **power** rule then gives a kernel for every whole number $p \ge 1$:
#
# $$
# k(x, y) = \left( \frac{1 + \cos\theta}{2} \right)^p.
# $$
# <!--check repaired-->
#
# A high power keeps a value of one and pushes all smaller values towards zero, like a soft cut-off.
# We choose $p$ so that the kernel is nearest to one half where `match` jumps. The package's
# operators allow only what the rules allow, so the line that builds the kernel is also its proof.

# %%
p = round(np.log(0.5) / np.log((1 + 0.85) / 2))
repaired = ((1 + Linear()) / 2) ** p
print("p =", p)

K = repaired.gram(unit[:100])
assert np.allclose(K, ((1 + gram(cosine, sample)) / 2) ** p)
assert not check_kernel(repaired, points=unit[:100]).refuted

# %% [markdown]
# <!--figure Similarity against the angle between two pictures. The match function drops from one to
# zero in a single step. The repaired kernel falls smoothly through the middle of that step, while
# the cosine falls much more slowly.-->

# %%
degrees = np.linspace(0, 90, 361)
angles = np.radians(degrees)
circle = np.column_stack([np.cos(angles), np.sin(angles)])
fig, ax = plt.subplots()
for name, f, place in [
    ("cosine", cosine, (62, 0.52)),
    ("match", match, (33, 0.95)),
    ("repaired", repaired, (45, 0.28)),
]:
    (line,) = ax.plot(
        degrees, [f(circle[0], y) for y in circle]
    )
    ax.text(*place, name, color=line.get_color())
ax.set(xlabel="angle in degrees", ylabel="similarity")
plt.show()

# %% [markdown]
# ## Fit with it
#
# Is the digit odd or even? Each class is a mixture of five quite different shapes, so one flat
# boundary should struggle, while a kernel that looks at close neighbours should not. We train a
# [support vector machine](../lessons/6-svm.md) on a third of the pictures and count its mistakes on
# the rest.

# %%
X_train, X_test, odd_train, odd_test = train_test_split(
    unit, digit % 2, train_size=1 / 3, random_state=0
)
wrong = {}
for name, k in [("cosine", Linear()), ("repaired", repaired)]:
    svm = KernelSVM(k, C=10).fit(X_train, odd_train)
    wrong[name] = np.sum(svm.predict(X_test) != odd_test)
    print(f"{name:9}{wrong[name]:4} wrong of {len(X_test)}")
assert wrong["repaired"] < wrong["cosine"] / 4

# %% [markdown]
# The repaired kernel makes less than a quarter as many mistakes as the plain cosine. Both are
# kernels, so being a kernel does not make a similarity a good one. It makes training a problem that
# we can solve, and only data that the model has not seen can say whether the result is any use.
#
# ## Try it yourself
#
# 1. Write a similarity of your own and pass it to `check_kernel`, with `points=sample`.
# 2. Run `check_kernel(closeness, points=X[:5])`. Could any verdict there contradict ours?
# 3. Try much larger values of `p`. What happens to the Gram matrix, and to the mistakes? Compare
#    [question 6](../concept-check/6-rbf-spikes.md).
#
# When you change a cell, an `assert` may fail. It tells you which conclusion no longer holds.
#
# ## Credit
#
# The Optical Recognition of Handwritten Digits data were made by E. Alpaydin and C. Kaynak (1998).
# We use scikit-learn's copy of their test set, from the UCI Machine Learning Repository.
