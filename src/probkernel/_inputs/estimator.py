"""What scikit-learn's tools ask of a model, provided without importing scikit-learn."""

import inspect
from dataclasses import fields, is_dataclass, replace
from typing import Any, ClassVar, Self


class Estimator:
    """An object whose parameters are the arguments of its constructor."""

    _kind: ClassVar[str]

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in self.get_params(deep=False).items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters, and if `deep` the kernel's too, such as `kernel__sigma`."""
        params = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        return _flattened(params) if deep else params

    def set_params(self, **params: Any) -> Self:
        """Change parameters, named as in `get_params`. They take effect at the next `fit`."""
        changed = self.get_params(deep=False)
        for name in sorted(params):  # kernel comes before kernel__sigma
            known = _flattened(changed)
            if name not in known:
                raise ValueError(f"{self!r} has no parameter {name!r}; it has {list(known)}.")
            first, *rest = name.split("__")
            changed[first] = _replaced(changed[first], rest, params[name])
        vars(self).update(changed)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        tags = Tags(estimator_type=self._kind, target_tags=TargetTags(required=True))
        if self._kind == "classifier":
            tags.classifier_tags = ClassifierTags(multi_class=False)
        else:
            tags.regressor_tags = RegressorTags()
        return tags


def _flattened(params: dict[str, Any]) -> dict[str, Any]:
    flat = dict(params)
    for name, value in params.items():
        if is_dataclass(value) and not isinstance(value, type):
            flat |= _flattened({f"{name}__{f.name}": getattr(value, f.name) for f in fields(value)})
    return flat


def _replaced(old: Any, path: list[str], value: Any) -> Any:
    """Return a copy of the immutable `old` that has `value` at the end of the path."""
    if not path:
        return value
    return replace(old, **{path[0]: _replaced(getattr(old, path[0]), path[1:], value)})
