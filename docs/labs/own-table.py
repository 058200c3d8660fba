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
# Save your sheet as **CSV UTF-8**, with a name above each column. Then set `PATH` to the file, as
# in `PATH = r"C:\data\flats.csv"`, and `TARGET` to the column that you want to predict. If the
# lab asks, set `DECIMAL` to the file's decimal mark, `"."` or `","`.

# %%
PATH = None
TARGET = "progression"
DECIMAL = None

# %% [markdown]
# Without a path we use our example, a study of diabetes. Each row gives a patient's age, sex, body
# mass index, blood pressure and six blood measurements. The target says how far the disease had
# progressed one year later.

# %%
import csv
import io
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.model_selection import (
    GridSearchCV,
    train_test_split,
)

from probkernel import RBF, KernelLAD, KernelRidgeCV

own = PATH is not None
if own:
    try:
        text = Path(PATH).expanduser().read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(
            f"{PATH} is not UTF-8 text. Save it as CSV UTF-8."
        ) from None
else:
    study = load_diabetes(as_frame=True, scaled=False)
    frame = study.data.assign(progression=study.target)
    text = frame.to_csv(index=False)

# %% [markdown]
# ## Read it
#
# This section is housekeeping, and you can run it without reading the code. But do read what it
# prints, because a model cannot tell you that it was given the wrong numbers.
#
# Spreadsheets separate their cells with commas, semicolons or tabs, and some put a title on top. So
# we look for the row that names the target, and let pandas read everything from there as text.


# %%
def find_header(text, target):
    """The separator, the line and the target as spelt there."""
    wanted = target.strip().lower()
    for sep in ",;\t|":
        rows = csv.reader(io.StringIO(text), delimiter=sep)
        line = 0
        for row in rows:
            names = [name.strip() for name in row]
            found = [n for n in names if n.lower() == wanted]
            if found and len(row) > 1:
                spelt = target if target in found else found[0]
                return sep, line, spelt
            line = rows.line_num
    raise ValueError(
        f"No column is named {target!r}. Set TARGET to one "
        f"of the names. The file begins:\n{text[:300]}"
    )


sep, line, TARGET = find_header(text, TARGET)
cells = pd.read_csv(
    io.StringIO(text.split("\n", line)[-1]),
    sep=sep,
    header=None,
    dtype=str,
    skip_blank_lines=False,
)
cells.index += line + 1  # as the spreadsheet numbers its rows
cells = cells.fillna("").map(str.strip)
names, cells = cells.iloc[0], cells.iloc[1:]
cells = cells.mask(cells.isin(["", "-", "?"]))
cells = cells.set_axis(list(names), axis=1)
cells = cells.dropna(how="all").dropna(how="all", axis=1)
if twice := list(cells.columns[cells.columns.duplicated()]):
    raise ValueError(f"Give each column its own name: {twice}")

# %% [markdown]
# Next the text becomes numbers. A point or a comma may mark decimals or thousands, so if the cells
# leave any doubt, we stop and ask. We leave out a column of words or dates, and one that only
# labels the rows, since an ID says nothing about a new case. If a real input, such as the year, is
# taken for an ID, add its name to `KEEP`. A stray word among numbers stops the lab, so that you can
# mend it.


# %%
def decimal_mark():
    """The mark that the cells use, if they leave no doubt."""
    every = pd.Series(cells.to_numpy().ravel()).dropna()

    def like(pattern):
        return list(every[every.str.fullmatch(pattern)])

    points = like(r"[-+−]?\d*\.\d+([eE].\d+)?")
    commas = like(r"[-+−]?\d*,\d+([eE].\d+)?")
    thousands = like(r"[-+−]?[1-9]\d?\d?[.,]\d{3}")
    dates = like(r"[0-3]?\d\.[01]?\d")
    sure = set(points + commas) - set(thousands + dates)
    if points and commas:
        doubt = f"both {points[0]!r} and {commas[0]!r}"
    elif thousands and not sure and (commas or sep != ","):
        doubt = f"{thousands[0]!r}, which may mean thousands"
    else:
        return "," if commas else "."
    raise ValueError(
        f"The file has {doubt}. Set DECIMAL, beside PATH, to "
        'its decimal mark: "." or ",".'
    )


def as_numbers(column):
    column = column.str.replace("−", "-")
    if mark == ",":
        column = column.str.translate(str.maketrans(",.", ".,"))
    grouped = r"[-+]?[1-9]\d?\d?(,\d{3})+(\.\d+)?"
    column = column.mask(
        column.str.fullmatch(grouped, na=False),
        column.str.replace(",", ""),
    )
    numbers = pd.to_numeric(column, errors="coerce")
    return numbers.where(np.isfinite(numbers)).astype(float)


def flaw(column):
    """Why the column is no use, if it is not."""
    given = column.dropna()
    numbers = as_numbers(given)
    words = given[numbers.isna()]
    steps = numbers.dropna().sort_values().diff()
    counts = (steps == 1).mean() > 0.75
    is_id = counts or re.search(ID, column.name)
    if is_id and column.name not in KEEP:
        return "looks like an ID (see KEEP)"
    if len(words) > len(given) / 2:
        advice = ""
        if words.str.contains(r"\d").all():
            advice = (
                ". If they are amounts, format the column as "
                "General or plain Number and save again"
            )
        elif column.name == TARGET:
            advice = ". For classes, see KernelSVM in Lab 1"
        return f"has cells like {words.iloc[0]!r}{advice}"
    if len(words):
        raise ValueError(
            f"Row {words.index[0]} has {words.iloc[0]!r} for "
            f"{column.name!r}. Leave it blank or give a plain "
            f"number, like 1234{mark}5."
        )
    if numbers.nunique() < 2:
        return "never changes"
    if len(given) < len(column) / 2 and column.name not in KEEP:
        return "is mostly blank"
    return ""


KEEP = [TARGET]
ID = r"(?i:^$|^(nr|no)\.?$|(^|[\W_])id([\W_]|$))|[a-z]I[Dd]$"
if TARGET not in cells:
    raise ValueError(f"The column {TARGET!r} is empty.")
mark = DECIMAL if DECIMAL in (".", ",") else decimal_mark()
table = pd.DataFrame()
for name, column in cells.items():
    if not (reason := flaw(column)):
        table[name] = as_numbers(column)
    elif name == TARGET:
        raise ValueError(f"The target {name!r} {reason}.")
    else:
        print(f"Left out {name!r}, which {reason}.")

# %% [markdown]
# Last, we drop any totals at the foot of the table, and the rows with a blank cell. The search
# below takes [time that grows as $n^3$](../lessons/4-kernel-ridge.md#cost), so from a long table we
# draw a sample. To use every row of one, see
# [the Nyström method](../lessons/4-kernel-ridge.md#nystrom).

# %%
y = table[TARGET].dropna()
for row in y.index[:-6:-1]:
    above, foot = y[y.index < row], y[y.index >= row]
    total = np.isclose(foot, above.sum(), rtol=1e-3, atol=0)
    if (total & ~foot.isin(above)).any():
        table = table[table.index < row]
        print(f"Left out the totals, from row {row} on.")
        break
if blanks := table.isna().any(axis=1).sum():
    table = table.dropna()
    print(f"Rows left out for a blank cell: {blanks}")
if len(table) > 2000:
    print(f"Using a sample of the {len(table)} rows.")
    table = table.sample(2000, random_state=0)
if len(table) < 20 or table.shape[1] < 2:
    raise ValueError(
        "We need 20 full rows and two columns of numbers, but "
        f"have {len(table)} rows of {list(table)}."
    )

print(len(table), "rows")
print(table.agg(["min", "median", "max"]).T.round(2))
assert own or table.shape == (442, 11)

# %% [markdown]
# Do these ranges look right? And does any column give the answer away, or hold a code such as a
# postcode? Delete it from the file.
#
# ## Split and scale
#
# We lock a quarter of the rows away as a **test set**, to judge the model on cases that it has
# never seen.
#
# The [radial basis function (RBF) kernel](../lessons/3-feature-maps.md#common-kernels) sees only
# distances, so a column in grams would drown one in kilograms. We **standardise** each column:
# subtract its mean and divide by its standard deviation, both taken from the training rows alone.

# %%
inputs, target = table.drop(columns=TARGET), table[TARGET]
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
