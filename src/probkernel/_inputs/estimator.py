"""How a model takes its parameters and data, as scikit-learn's tools expect, without needing it."""

import copy
from abc import ABC, abstractmethod
from dataclasses import is_dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from probkernel._inputs.arrays import as_points, column_names, require_same_columns
from probkernel._inputs.parameters import as_call, parameters
from probkernel._inputs.points import Points, read_points
from probkernel._numerics import Array
from probkernel.kernels import Kernel, as_kernel


class Estimator(ABC):
    """An object whose parameters are the arguments of its constructor."""

    _kind: ClassVar[str]
    __repr__ = as_call

    @abstractmethod
    def _check(self) -> bool:
        """Replace the parameters by checked ones. Say whether the points may be items."""

    @abstractmethod
    def _read_targets(self, y: ArrayLike) -> NDArray[Any]:
        """Return y as a checked array."""

    @abstractmethod
    def _fit(self, X: Points, y: Any) -> None:
        """Set the fitted attributes from checked data."""

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Learn f and return the model. If that fails, the model stays as it was.

        Args:
            X: One point in each row. A flat list is that many one-dimensional points, or that
                many items, such as strings or sets, for a kernel of your own.
            y: One target for each point.

        Raises:
            ValueError: For bad data or a bad parameter; with a witness, for a kernel of your own
                that is none on these points; or if rounding would spoil the fit.
        """
        trial = copy.copy(self)
        points = read_points(X, items=trial._check())
        trial._fit(points, self._targets(y, len(points)))
        vars(self).update(vars(trial) | parameters(self))
        self._shape = points.shape
        self._columns = column_names(X)
        for stale in ("n_features_in_", "feature_names_in_"):
            vars(self).pop(stale, None)
        if points.ndim == 2:
            self.n_features_in_ = points.shape[1]
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)
        return self

    def _targets(self, y: ArrayLike | None, n: int) -> NDArray[Any]:
        if y is None:
            raise ValueError("The model requires y to be passed, but the target y is None.")
        targets = self._read_targets(y)
        if targets.shape not in [(n,), (n, 1)]:
            raise ValueError(f"X has {n} rows but y has shape {targets.shape}; give one y a row.")
        return targets.ravel()

    def _weights(self, sample_weight: ArrayLike | None, n: int) -> Array:
        w = np.ones(n) if sample_weight is None else as_points(sample_weight, "sample_weight")
        if w.size != n or w.min() < 0 or not w.any():
            raise ValueError(f"sample_weight must be {n} numbers ≥ 0, not all of them 0.")
        return w.ravel()

    def _read_queries(self, X: Any) -> Points:
        name = type(self).__name__
        if not hasattr(self, "_shape"):
            raise ValueError(f"This {name} is not fitted yet; call fit(X, y) first.")
        require_same_columns(column_names(X), self._columns)
        # A Series counts as many one-dimensional points, unless it is labelled with our columns.
        named = [column for column in self._columns if isinstance(column, str)]
        if hasattr(X, "iloc") and X.ndim == 1 and any(column in X.index for column in named):
            raise ValueError(f"X is one row of a table. Pass [row[{self._columns}]].")
        Z = read_points(X, items=len(self._shape) == 1, like=np.empty(0))
        if Z.shape[1:] != self._shape[1:]:
            raise ValueError(
                f"X has {Z.shape[1]} features, but {name} is expecting {self._shape[1]} features "
                f"as input: it was fitted on shape {self._shape} and got shape {np.shape(X)}. "
                "Reshape your data to one point a row, such as [point] for a single one."
            )
        return Z

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters, and if `deep` the kernel's too, such as `kernel__sigma`."""
        return _flattened(parameters(self)) if deep else parameters(self)

    def set_params(self, **params: Any) -> Self:
        """Change parameters, named as in `get_params`. They take effect at the next `fit`."""
        changed = parameters(self)
        for name in sorted(params):  # kernel comes before kernel__sigma
            known = _flattened(changed)
            if name not in known:
                raise ValueError(f"{self!r} has no parameter {name!r}; it has {list(known)}.")
            first, *rest = name.split("__")
            changed[first] = _replaced(changed[first], rest, params[name])
        vars(self).update(changed)
        return self

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn that `score` can take weights."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=self)
        request.score.add_request(param="sample_weight", alias=True)
        return request

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        tags = Tags(estimator_type=self._kind, target_tags=TargetTags(required=True))
        if self._kind == "classifier":
            tags.classifier_tags = ClassifierTags(multi_class=False)
        else:
            tags.regressor_tags = RegressorTags()
        return tags


def own_copy(kernel: Any) -> Kernel:
    """Return the kernel of a model, safe from later changes to a reader's object."""
    checked = as_kernel(kernel)
    return checked if checked.proven else copy.deepcopy(checked)


def _flattened(params: dict[str, Any]) -> dict[str, Any]:
    flat = dict(params)
    for name, value in params.items():
        if isinstance(value, Kernel) or (is_dataclass(value) and not isinstance(value, type)):
            flat |= _flattened({f"{name}__{key}": part for key, part in parameters(value).items()})
    return flat


def _replaced(old: Any, path: list[str], value: Any) -> Any:
    """Return a copy of `old` that has `value` at the end of the path."""
    if not path:
        return value
    changed = {path[0]: _replaced(getattr(old, path[0]), path[1:], value)}
    return type(old)(**parameters(old) | changed)
