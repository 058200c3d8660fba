# %% [markdown]
# # Lab 1. From classifier to diagnosis
#
# A classifier gets nearly every case right, and it has just flagged you. How worried should you
# be? The answer needs both halves of this book. We train a
# [support vector machine](../lessons/6-svm.md) (SVM) to recognise breast cancer, measure its two
# error rates, and give them to [Bayes' rule](../lessons/1-probability.md#conditioning), as in
# [exercise 5-3](../sheet-5/5-3-screening.md).
#
# Run the cells in order. Each `assert` states a conclusion that the text draws, so the lab stops
# if the text is wrong.

# %% [markdown]
# ## The data
#
# Each row describes a sample taken from a breast lump with a fine needle. Its columns measure the
# cell nuclei in a picture of that sample: their size, texture and shape. Each lump is known to be
# *malignant* (cancer) or *benign* (not cancer). For short, we call the patient ill or healthy.

# %%
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import binomtest
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

from probkernel import RBF, KernelSVM, Screening, show

data = load_breast_cancer()
X = data.data
ill = data.target_names[data.target] == "malignant"
print(len(X), "patients,", X.shape[1], "measurements each")
print(f"{ill.sum()} are ill, or {ill.mean():.0%}")
assert ill.mean() > 1 / 3

# %% [markdown]
# More than a third are ill. These are people who already had a suspicious lump, and not people off
# the street. Keep that in mind.
#
# ## Train on one half
#
# A model always looks good on the cases that it has learnt from. So we lock half of the patients
# away as a **test set**, with the same share of ill people in both halves.
#
# The [radial basis function (RBF) kernel](../lessons/3-feature-maps.md#common-kernels) compares
# patients by their distance, and a column of large numbers would drown all the others. So we
# **standardise** each column: subtract its mean and divide by its standard deviation. Both come
# from the training half alone, because the model must learn nothing from the test set.

# %%
X_train, X_test, ill_train, ill_test = train_test_split(
    X, ill, test_size=0.5, stratify=ill, random_state=0
)
mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
X_train = (X_train - mean) / spread
X_test = (X_test - mean) / spread

# %% [markdown]
# With $d$ standardised columns, the squared distance between two patients is $2d$ on average. The
# bandwidth $\sigma = \sqrt{d}$ gives such a pair the kernel value $e^{-1}$: neither identical nor
# unrelated. We fix this bandwidth and the cost $C = 1$ before we look at any result.
# [Lab 2](own-table.py) shows how to let the data choose.

# %%
sigma = np.sqrt(X.shape[1])
svm = KernelSVM(RBF(sigma), C=1).fit(X_train, ill_train)
accuracy = svm.score(X_test, ill_test)
print(f"right on {accuracy:.1%} of the test set")
assert accuracy > 0.95

# %% [markdown]
# ## Test on the other half
#
# The SVM gives each patient a score, the value $f(x)$ of its decision function, and its test is
# *positive* when $f(x) > 0$. The scores show that there are two different ways to be wrong.
#
# <!--figure Two histograms of the score. Healthy patients lie to the left of zero and ill patients
# to the right, apart from a few of each that cross the line.-->

# %%
score = svm.decision_function(X_test)
bins = np.arange(-3, 3.1, 0.25)
fig, ax = plt.subplots()
ax.hist(score[~ill_test], bins, alpha=0.7, label="healthy")
ax.hist(score[ill_test], bins, alpha=0.7, label="ill")
ax.axvline(0, color="black", linestyle="--")
ax.set(xlabel="score f(x)", ylabel="patients")
ax.legend()
plt.show()

# %% [markdown]
# An ill patient on the left is *missed*. A healthy patient on the right gets a *false alarm*. One
# figure for accuracy mixes the two, so we count them apart. Write $D$ for "is ill", and $T^+$ and
# $T^-$ for the result of the test.
#
# - The **sensitivity** $P(T^+ \mid D)$ is the share of the ill who test positive.
# - The **specificity** $P(T^- \mid \neg D)$ is the share of the healthy who test negative.

# %%
positive = svm.predict(X_test)
found = int(np.sum(ill_test & positive))
missed = int(np.sum(ill_test & ~positive))
alarms = int(np.sum(~ill_test & positive))
cleared = int(np.sum(~ill_test & ~positive))
print("         positive  negative")
print(f"ill      {found:8}  {missed:8}")
print(f"healthy  {alarms:8}  {cleared:8}")

sensitivity = Fraction(found, found + missed)
specificity = Fraction(cleared, cleared + alarms)
print("sensitivity", show(sensitivity))
print("specificity", show(specificity))
assert 0.9 < sensitivity < 1 and 0.9 < specificity < 1

# %% [markdown]
# ## What a positive means
#
# Both rates are high, but neither is what a patient asks. She knows her result and wants
# $P(D \mid T^+)$. That also depends on the **prevalence** $P(D)$, the share of the ill among those
# who are tested:
#
# $$
# \begin{aligned}
# P(D \mid T^+) &= \frac{P(T^+ \mid D)\,P(D)}{P(T^+)}, \\
# P(T^+) &= P(T^+ \mid D)\,P(D) \\ &\quad + P(T^+ \mid \neg D)\,P(\neg D).
# \end{aligned}
# $$
# <!--check any_test-->
#
# We try the rule first on the test set itself, where we can check it by counting the first column
# of the table.


# %%
def ill_if_positive(prevalence, specificity=specificity):
    true = sensitivity * prevalence
    false = (1 - specificity) * (1 - prevalence)
    return true / (true + false)


in_clinic = Fraction(found + missed, len(ill_test))
counted = Fraction(found, found + alarms)
print("by Bayes   ", show(ill_if_positive(in_clinic)))
print("by counting", show(counted))
assert ill_if_positive(in_clinic) == counted > 0.9

# %% [markdown]
# In this clinic, more than nine positives in ten are right. Now imagine that we offer the same test
# to everyone, and suppose that 1 person in 200 is ill. We change nothing about the classifier.

# %%
rare = Fraction(1, 200)
test = Screening(
    prevalence=rare,
    sensitivity=sensitivity,
    specificity=specificity,
)
print(f"ill if positive: {float(test.given('+')):.1%}")
print(f"ill if negative: {float(test.given('-')):.2%}")
assert test.given("+") == ill_if_positive(rare) < 1 / 3
assert test.given("-") < rare / 10

# %% [markdown]
# Now **most positives are false alarms**. A negative result is still good news: it cuts the risk
# more than tenfold. To see where the alarms come from, count what we expect among 100,000 people.

# %%
people = 100_000
true = people * rare * sensitivity
false = people * (1 - rare) * (1 - specificity)
print(round(true), "ill people test positive")
print(round(false), "healthy people test positive")
assert false > 2 * true

# %% [markdown]
# The healthy rarely test positive, but there are so many of them that their alarms outnumber the
# true ones. The curve shows every prevalence at once.
#
# <!--figure The chance of being ill after a positive result rises with the prevalence along an
# S-shaped curve. The clinic lies near the top, and screening everyone lies far down.-->

# %%
prevalences = np.geomspace(1e-4, 1, 200)
fig, ax = plt.subplots()
ax.semilogx(prevalences, ill_if_positive(prevalences))
for name, p in [("everyone", rare), ("clinic", in_clinic)]:
    point = float(p), float(ill_if_positive(p))
    ax.plot(*point, "o", color="C1")
    ax.annotate(
        name, point, (4, -14), textcoords="offset points"
    )
ax.set(xlabel="prevalence", ylabel="P(ill | positive)")
plt.show()

# %% [markdown]
# ## How sure are we?
#
# The answer hangs on the rate of false alarms, and we estimated that from only a handful of them.
# Another test set would give another count. A **confidence interval** holds the values of the true
# specificity under which our count would be no great surprise. SciPy's is built to contain the true
# value for at least 19 test sets in 20. We put both of its ends through Bayes' rule, and leave the
# sensitivity as it is.

# %%
interval = binomtest(cleared, cleared + alarms).proportion_ci()
low, high = (ill_if_positive(rare, end) for end in interval)
print(f"specificity {interval.low:.1%} to {interval.high:.1%}")
print(f"ill if positive {low:.0%} to {high:.0%}")
assert alarms < 10 and high > 3 * low

# %% [markdown]
# A few points of doubt about the specificity change the answer more than threefold. To judge a test
# for a rare disease, you need a great many *healthy* cases.
#
# We also assumed that both rates carry over from the clinic to everyone. They need not: a cancer
# found by screening may be smaller, and harder to recognise, than one that sent its patient to a
# doctor. This lab is an exercise in reasoning, and says nothing about any real screening programme.
#
# ## Try it yourself
#
# 1. Call a score positive only above some threshold, with
#    `positive = svm.decision_function(X_test) > threshold`. Which rate rises with the threshold,
#    and which falls?
# 2. Find the prevalence at which a positive is as likely to be wrong as right.
# 3. `test.given("++")` treats two results as
#    [independent](../lessons/1-probability.md#independence) among the ill and among the healthy.
#    Why is that wrong if we run the SVM twice on one sample?
#
# When you change a cell, an `assert` may fail. It tells you which conclusion no longer holds.
#
# ## Credit
#
# The Breast Cancer Wisconsin (Diagnostic) data were made by William H. Wolberg, W. Nick Street and
# Olvi L. Mangasarian (1995). We use scikit-learn's copy, from the UCI Machine Learning Repository.
