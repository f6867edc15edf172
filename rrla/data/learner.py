"""RRLA and NRLA on a stream, one row at a time."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Protocol, runtime_checkable

import numpy as np

from rrla.data.names import Names, combine_values, convert_like
from rrla.data.stream import Stream, extract_progress
from rrla.errors import InputError, require_integer
from rrla.setting.bundled import example
from rrla.setting.problem import Algorithm
from rrla.setting.reader import ProblemSource, load, loads
from rrla.setting.writer import dumps

try:
    # River's pipelines and metrics accept only its own subclasses.
    from river.base import Classifier
except ImportError:
    Classifier = object  # type: ignore[assignment,misc]

STATE_VERSION = 1

# River runs these checks on its own data sets, whose real-valued features are not inputs of any
# problem. The last five also remove or replace the feature that holds the input.
INAPPLICABLE_CHECKS = frozenset(
    {
        "check_bounded_memory_growth",
        "check_classifier_tracks_seen_labels",
        "check_clone_is_independent",
        "check_learn_one",
        "check_no_state_aliasing_with_input",
        "check_pickling",
        "check_predict_one_before_any_learn",
        "check_predict_one_pure",
        "check_predict_proba_one",
        "check_shuffle_features_no_impact",
        "check_learn_many_matches_learn_one",
        "check_learn_one_constant",
        "check_disappearing_features",
        "check_emerging_features",
        "check_radically_disappearing_features",
    }
)

type Features = Hashable | list[Hashable]


@runtime_checkable
class DataFrame(Protocol):
    """The part of a pandas or Polars data frame that `learn_many` uses."""

    columns: Any

    def __getitem__(self, column: Any, /) -> Iterable[object]: ...


class Learner(Classifier):
    """A classifier with River's interface, for categorical inputs.

    Of every T + V rows, the first T fit the model and the other V update the credits. It stores
    counts rather than rows, and can be pickled at any point. The problem's joint is not used.

    An input is a name, or a mapping of features: `feature` says which to use if there are
    several, and a list of them makes one input. `seed` matters only under `ties = "uniform"`.
    """

    __module__ = "rrla"  # the name that pickles hold
    _multiclass = True

    def __init__(
        self,
        problem: ProblemSource,
        algorithm: Algorithm = "rrla",
        seed: int = 0,
        T: int | None = None,
        V: int | None = None,
        feature: Features = None,
    ) -> None:
        p = self.problem = load(problem, T, V)
        self.algorithm, self.seed = algorithm, require_integer("seed", seed, 0)
        self.T, self.V, self.feature = p.T, p.V, feature
        self._size_overrides = {"T": None if T is None else p.T, "V": None if V is None else p.V}
        self._inputs, self._labels = Names(p.inputs, "an input"), Names(p.labels, "a label")
        self._label_values: dict[int, Any] = {}  # by index, each label as first passed in
        self._stream = Stream(p, algorithm, self.seed)

    @property
    def cycles(self) -> int:
        """The number of completed cycles."""
        return self._stream.cycles

    @property
    def credit(self) -> dict[str, dict[str, Fraction]]:
        """The exact c_n, by input and then by advisor."""
        return {x: self.credit_at(x) for x in self.problem.inputs}

    @property
    def turns(self) -> dict[str, dict[str, int]]:
        """The number of cycles in which each advisor was selected, by input."""
        p = self.problem
        return {
            name: p.index_by_advisor(self._stream.get_turns(x)) for x, name in enumerate(p.inputs)
        }

    def credit_at(self, x: object) -> dict[str, Fraction]:
        return self.problem.index_by_advisor(self._stream.get_credit(self._encode_input(x)))

    def advisor(self, x: object) -> str:
        """Return the name of h_n(x), the advisor with the highest credit."""
        return self.problem.advisors[self._stream.select_advisor(self._encode_input(x))]

    def predict_one(self, x: object) -> Any:  # type: ignore[override]
        """Return the selected advisor's answer, in the type of the labels passed to `learn_one`."""
        return self._decode_label(self._stream.predict_label(self._encode_input(x)))

    def predict_proba_one(self, x: object) -> dict[Any, float]:  # type: ignore[override]
        """Return probability 1 for the label of `predict_one`, and 0 for every other label."""
        answer = self._stream.predict_label(self._encode_input(x))
        probabilities = dict.fromkeys(map(self._decode_label, range(self.problem.J)), 0.0)
        return probabilities | {self._decode_label(answer): 1.0}

    def learn_one(self, x: object, y: object) -> None:
        input_index, label = self._encode_input(x), self._labels.get_index(y)
        self._label_values.setdefault(label, y)
        self._stream.consume_row(input_index * self.problem.J + label)

    def learn_many(self, X: Iterable[object] | DataFrame, y: Iterable[object]) -> None:
        """Learn the inputs `X` with the labels `y`, in order. If a row is invalid, learn none."""
        if isinstance(X, DataFrame):
            columns = [X[key] for key in self._select_features(list(X.columns))]
            X = map(_combine_features, zip(*columns, strict=True))
        xs, ys = list(map(self._encode_input, X)), list(y)
        if len(xs) != len(ys):
            raise InputError(f"{len(xs)} inputs and {len(ys)} labels. Give a label for each input.")
        label_indices = np.fromiter(map(self._labels.get_index, ys), int, len(ys))
        for row in sorted(np.unique(label_indices, return_index=True)[1]):
            self._label_values.setdefault(int(label_indices[row]), ys[row])
        self._stream.consume_rows(np.array(xs, int) * self.problem.J + label_indices)

    def _encode_input(self, x: object) -> int:
        if not isinstance(x, str) and isinstance(x, Mapping):
            x = _combine_features([x[key] for key in self._select_features(x)])
        return self._inputs.get_index(x)

    def _select_features(self, available: Collection[Hashable]) -> Sequence[Hashable]:
        if self.feature is None and len(available) == 1:
            return list(available)
        keys = self.feature if isinstance(self.feature, list | tuple) else [self.feature]
        if not all(key in available for key in keys):
            raise InputError(f"feature={self.feature!r} must name features in {list(available)}.")
        return keys

    def _decode_label(self, u: int) -> Any:
        if u in self._label_values:
            return self._label_values[u]
        default = 0 if self.problem.integer_labels else ""
        known_value = next(iter(self._label_values.values()), default)
        return convert_like(known_value, self.problem.labels[u])

    def _get_params(self) -> dict[str, Any]:
        """Return River's parameters. A size that was not passed follows a clone's `problem`."""
        return super()._get_params() | self._size_overrides

    @classmethod
    def _unit_test_params(cls) -> Iterator[dict[str, Any]]:
        yield {"problem": example("base")}

    def _unit_test_skips(self) -> set[str]:
        return set(INAPPLICABLE_CHECKS)

    def __getstate__(self) -> dict[str, Any]:
        options = {"algorithm": self.algorithm, "seed": self.seed, "feature": self.feature}
        return {
            "version": STATE_VERSION,
            "problem": dumps(self.problem),
            "options": options | self._size_overrides,
            "labels": dict(self._label_values),
            "progress": self._stream.export_progress(),
            "attributes": _get_extra_attributes(vars(self)),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_batch" in state:
            state = _convert_unversioned_state(state)
        if state["version"] > STATE_VERSION:
            raise InputError(
                f"the learner's state version is {state['version']}. Upgrade rrla to open it."
            )
        Learner.__init__(self, loads(state["problem"]), **state["options"])
        self._label_values = dict(state["labels"])
        self._stream.restore_progress(state["progress"])
        vars(self).update(state["attributes"])


def _combine_features(values: Sequence[object]) -> object:
    return values[0] if len(values) == 1 else combine_values(list(map(str, values)))


def _get_extra_attributes(attributes: dict[str, Any]) -> dict[str, Any]:
    """Return the `attributes` that a subclass or the caller has added."""
    builtin_names = {"problem", "algorithm", "seed", "T", "V", "feature"}
    builtin_names |= {"_inputs", "_labels", "_label_values", "_size_overrides", "_stream"}
    return {name: value for name, value in attributes.items() if name not in builtin_names}


def _convert_unversioned_state(old: dict[str, Any]) -> dict[str, Any]:
    """Convert the `__dict__` that release 0.1.0 pickled, which has no seed, to version 1."""
    algorithm = "nrla" if vars(old.pop("rules"))["remember"] else "rrla"
    return {
        "version": 1,
        "problem": dumps(old["problem"]),
        "options": {"algorithm": algorithm, "feature": old["feature"]},
        "labels": {},
        "progress": extract_progress(old.pop("_batch"), old.pop("_rows"), old.pop("_counts")),
        "attributes": _get_extra_attributes(old),
    }
