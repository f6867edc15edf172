"""Saved learners. Those in stored/ were pickled in mid-cycle, and are never to be made again."""

import io
import pickle
from pathlib import Path

import pytest

import rrla

SEATTLE = rrla.example("seattle")
ROWS = [
    ({"sky": SEATTLE.inputs[i * i % 11 % 5], "wind": 1}, SEATTLE.labels[i**3 % 13 % 3])
    for i in range(115)
]
# The rows learnt before saving; then what commit 347e595, which wrote the unversioned files,
# predicts for the next 40, and its credits and turns at "fog" after them.
CONTINUATIONS = [
    ("rrla", 75, "0020000000110212223310021200211200222002", ["10", "0", "0", "0"], [16, 0, 0, 0]),
    ("nrla", 72, "0222020222222220202222222202022222222020", ["6", "0", "0", "0"], [16, 0, 0, 0]),
]


@pytest.mark.parametrize("form", ["unversioned", "version-1"])
@pytest.mark.parametrize(("algorithm", "learnt", "predictions", "credit", "turns"), CONTINUATIONS)
def test_stored_learner_resumes_identically(form, algorithm, learnt, predictions, credit, turns):
    path = Path(__file__).parents[1] / "stored" / f"{algorithm}-{form}.pickle"
    learner = pickle.loads(path.read_bytes())
    assert (learner.algorithm, learner.cycles, learner.problem.rho) == (algorithm, 10, SEATTLE.rho)
    for (x, y), prediction in zip(ROWS[learnt:], predictions, strict=False):
        assert learner.predict_one(x) == SEATTLE.labels[int(prediction)]
        learner.learn_one(x, y)
        learner = pickle.loads(pickle.dumps(learner))
    assert list(map(str, learner.credit["fog"].values())) == credit
    assert list(learner.turns["fog"].values()) == turns


def test_pickle_refers_only_to_public_class():
    named = []

    class RecordingUnpickler(pickle.Unpickler):
        def find_class(self, module, name):
            named.append((module, name))
            return super().find_class(module, name)

    learner = rrla.Learner(SEATTLE, "nrla", feature="sky")
    learner.learn_many(*zip(*ROWS, strict=True))
    learner.add_note = "mine"
    opened = RecordingUnpickler(io.BytesIO(pickle.dumps(learner))).load()
    assert named == [("rrla", "Learner")]
    assert (opened.credit, opened.add_note) == (learner.credit, "mine")


def test_later_state_version_is_rejected():
    learner = rrla.Learner(SEATTLE)
    with pytest.raises(rrla.InputError, match="Upgrade"):
        learner.__setstate__(learner.__getstate__() | {"version": 2})
