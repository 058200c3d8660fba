# %% [markdown]
# # Lab 2. Your own table
#
# You have a spreadsheet, and you want to predict one of its columns from the others. This lab goes
# all the way: read the file, scale it, let the data choose $\sigma$ and $\lambda$ for
# [kernel ridge regression](../lessons/4-kernel-ridge.md#kernel-ridge), and predict. Then we spoil
# some of the targets and see which method survives.
#
# Run the cells in order. Each `assert` states a conclusion that the text draws about our example,
# and is switched off for your own file.

# %% [markdown]
# ## Choose the file
#
# Your sheet needs a name above each column. Set `PATH` to the workbook or CSV file, of at most
# 20 MB, as in `PATH = r"C:\data\flats.xlsx"`, and `TARGET` to the column that you want to predict.
# If the lab asks, set `DECIMAL` to the file's decimal mark, `"."` or `","`.

# %%
PATH = None
TARGET = "progression"
DECIMAL = None
KEEP = []

# %% [markdown]
# Without a path we use our example, a study of diabetes. Each row gives a patient's age, sex, body
# mass index, blood pressure and six blood measurements. The target says how far the disease had
# progressed one year later.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.model_selection import (
    GridSearchCV,
    train_test_split,
)

from probkernel import RBF, KernelLAD, KernelRidgeCV
from probkernel.tables import read_table

own = PATH is not None
study = load_diabetes(as_frame=True, scaled=False)
example = study.data.assign(progression=study.target)

# %% [markdown]
# ## Read it
#
# A kernel needs numbers. So [`read_table`](../reference/api.md#tables) leaves out notes, totals and
# rows with a blank, and columns of words, dates or IDs. Read what it prints, because a model cannot
# tell you that it was given the wrong numbers. If it takes a real input, such as the year, for an
# ID, set `KEEP = ["year"]`. If it takes a real row for a total, set `KEEP = ["row 17"]`.

# %%
source = PATH if own else example
sheet = read_table(source, TARGET, DECIMAL, KEEP)
print(sheet)
assert own or sheet.numbers.shape == (442, 11)

# %% [markdown]
# Do these ranges look right? And does any column give the answer away, or hold a code such as a
# postcode? Delete it from the file.
#
# ## Split and scale
#
# We lock a quarter of the rows away as a **test set**, to judge the model on cases that it has
# never seen. Fitting takes [time that grows as $n^3$](../lessons/4-kernel-ridge.md#cost), so from a
# long table we first draw a sample. To use every row of one, see
# [the Nyström method](../lessons/4-kernel-ridge.md#nystrom).
#
# The [radial basis function (RBF) kernel](../lessons/3-feature-maps.md#common-kernels) sees only
# distances, so a column in grams would drown one in kilograms. We **standardise** each column:
# subtract its mean and divide by its standard deviation, both taken from the training rows alone.

# %%
table = sheet.numbers
if len(table) > 2000:
    print(f"Using 2000 of the {len(table)} rows.")
    table = table.sample(2000, random_state=0)
inputs = table.drop(columns=sheet.target)
target = table[sheet.target]
train, test, y_train, y_test = train_test_split(
    inputs, target.to_numpy(), random_state=0
)
mean = train.mean()
spread = train.std().where(train.nunique() > 1, 1)


def scale(rows):
    return ((rows[inputs.columns] - mean) / spread).to_numpy()


X_train, X_test = scale(train), scale(test)
print(len(train), "rows to train on,", len(test), "to test on")

# %% [markdown]
# ## Choose the width and the penalty
#
# We must choose the kernel's width, its **bandwidth** $\sigma$, and the penalty $\lambda$.
# The error on the training rows is no guide, for it favours a narrow kernel that memorises them.
# [Leave-one-out](../lessons/4-kernel-ridge.md#leave-one-out) predicts each row from all the others
# instead, and for ridge regression it needs no refitting. Distances between rows with $d$
# standardised columns are of the order of $\sqrt{d}$, so we try bandwidths around that.
#
# Far from the data, [the fitted function falls to zero](../concept-check/7-rbf-decay.md). We would
# rather it fell to a typical target, so we subtract the mean target and add it back to predict.

# %%
sigmas = np.sqrt(X_train.shape[1]) * 2.0 ** np.arange(-3, 5)
lams = np.logspace(-5, 3, 17)


def fit_ridge(y):
    """The search, and a function that predicts."""
    model = KernelRidgeCV([RBF(s) for s in sigmas], lams)
    model.fit(X_train, y - y.mean())
    return model, lambda X: model.predict(X) + y.mean()


ridge, predict = fit_ridge(y_train)
print(f"sigma  {ridge.kernel_.sigma:.3g}")
print(f"lambda {ridge.lam_:.3g}")
assert own or sigmas[0] < ridge.kernel_.sigma < sigmas[-1]
assert own or lams[0] < ridge.lam_ < lams[-1]

# %% [markdown]
# <!--figure The leave-one-out error against the penalty, for the narrowest, the best and the widest
# kernel. A dot marks the lowest point, which lies in a broad valley of the best kernel's curve.-->

# %%
errors = np.sqrt(ridge.loo_errors_)
best = errors.min(axis=1).argmin()
fig, ax = plt.subplots()
for i in sorted({0, best, len(sigmas) - 1}):
    ax.semilogx(lams, errors[i], label=f"σ = {sigmas[i]:.3g}")
ax.plot(ridge.lam_, errors.min(), "o", color="black")
ax.set(xlabel="penalty λ", ylabel="root mean squared error")
fig.legend(loc="outside upper center", ncols=3)
plt.show()

# %% [markdown]
# In our example the best pair lies inside both ranges. If yours is at the end of one, widen that
# range and look again.
#
# ## Predict
#
# Now we open the test set. An error means little on its own, so we compare it with a model that
# ignores the inputs and always guesses the mean.


# %%
def error_of(predictions):
    """The mean absolute error on the test set."""
    return np.abs(predictions - y_test).mean()


guessing = error_of(y_train.mean())
learning = error_of(predict(X_test))
print(f"guessing the mean: off by {guessing:.6g}")
print(f"kernel ridge:      off by {learning:.6g}")
assert own or 0.5 * guessing < learning < 0.8 * guessing

# %% [markdown]
# For the diabetes data the model removes more than a fifth of the error, but most of it remains.
# That is common with real data.
#
# To predict new cases, put them in a table with the same column names, and scale them as we scaled
# the training rows. Here three rows of the test set stand in for them.

# %%
new = test.head(3)
for i, value in enumerate(predict(scale(new))):
    print(f"predicted {value:.6g}, true {y_test[i]:g}")

# %% [markdown]
# ## When some targets are wrong
#
# Suppose that whoever typed the table sometimes slipped the decimal point, and made a target ten
# times too large. Ridge regression squares each error, so it bends a long way to please those rows.
# [Least absolute deviations](../concept-check/4-kernelized-lad.md) (LAD) does not square, and a row
# pulls no harder for being further off. It is the difference between a mean and a median.
#
# So for LAD we centre the targets on their median, and we measure them in units of their typical
# distance from it. We keep the kernel that we chose above, and try penalties from a tenth of
# ridge's. LAD has no shortcut for leave-one-out, so scikit-learn chooses among them by
# **cross-validation**: cut the training rows into three parts, and predict each from the other two.


# %%
def fit_lad(y):
    """A function that predicts."""
    centre = np.median(y)
    unit = np.median(np.abs(y - centre)) or y.std() or 1
    search = GridSearchCV(
        KernelLAD(ridge.kernel_),
        {"lam": np.geomspace(ridge.lam_ / 10, 10, 5)},
        scoring="neg_mean_absolute_error",
        cv=3,
    )
    search.fit(X_train, (y - centre) / unit)
    return lambda X: search.predict(X) * unit + centre


# %% [markdown]
# We spoil a growing share of the training targets and leave the test set as it is. Each time, ridge
# gets a fresh search over all its bandwidths and penalties.

# %%
shares = [0, 0.05, 0.1, 0.2]
order = np.random.RandomState(0).permutation(len(y_train))
by_ridge, by_lad = [], []
print("spoilt     ridge       LAD")
for share in shares:
    y = y_train.copy()
    y[order[: round(share * len(y))]] *= 10
    by_ridge.append(error_of(fit_ridge(y)[1](X_test)))
    by_lad.append(error_of(fit_lad(y)(X_test)))
    print(f"{share:6.0%}{by_ridge[-1]:10.6g}{by_lad[-1]:10.6g}")

assert own or abs(by_lad[0] / by_ridge[0] - 1) < 0.1
assert own or min(by_ridge[1:]) > guessing > max(by_lad)

# %% [markdown]
# <!--figure The test error against the share of spoilt targets. The line for ridge climbs steeply
# past the error of guessing the mean. The line for LAD stays below it and is almost flat.-->

# %%
percent = 100 * np.array(shares)
fig, ax = plt.subplots()
ax.plot(percent, by_ridge, "o-", label="ridge")
ax.plot(percent, by_lad, "s-", label="LAD")
ax.axhline(guessing, color="C7", ls="--", label="guessing")
ax.set(xlabel="spoilt targets (%)", ylabel="test error")
ax.set(xticks=percent, ylim=0)
ax.legend()
plt.show()

# %% [markdown]
# On the clean diabetes data the two are about equally good. With one target in twenty spoilt, ridge
# is already worse than our guess from the clean mean. LAD still beats that guess with one in five
# spoilt. If LAD does far better than ridge on your own table before anything is spoilt, look for
# mistakes in the target column.
#
# ## Try it yourself
#
# 1. Make `scale` skip the division by `spread`. What happens to the chosen bandwidth and to the
#    error?
# 2. Spoil a share of more than one half. Why must LAD fail too?
# 3. Import `Linear` and fit `KernelRidgeCV([Linear()], lams)` to the centred targets. Does the RBF
#    kernel do any better on this table?
#
# When you change a cell, an `assert` may fail. It tells you which conclusion no longer holds.
#
# ## Credit
#
# The diabetes data were published by Bradley Efron, Trevor Hastie, Iain Johnstone and Robert
# Tibshirani with "Least Angle Regression", *Annals of Statistics* (2004). We use scikit-learn's
# copy, in its original units.
