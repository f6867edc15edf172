"""The learner among River's tools, and with labels that are not text."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from river import checks, compose, drift, ensemble, evaluate, metrics

import rrla

DAYS = [({"sky": "ab"[i * i % 7 % 2], "wind": i}, i * i % 7 % 2) for i in range(600)]


def build_problem(labels):
    return rrla.loads(f"labels = {labels}\nT = 10\nV = 5\n[joint]\na = [1, 0]\nb = [0, 1]")


def predict_stream(learner, label_type):
    predictions = []
    for x, y in DAYS:
        predictions.append(learner.predict_one(x))
        learner.learn_one(x, label_type(y))
    return predictions


@pytest.mark.parametrize(
    ("labels", "label_type"),
    [
        *(("[0, 1]", label_type) for label_type in (int, str, bool, float, np.int64, np.bool_)),
        ('["0", "1"]', int),
        ('["false", "true"]', bool),
    ],
)
def test_predictions_keep_label_type(labels, label_type):
    learner = rrla.Learner(build_problem(labels), feature="sky")
    predictions = predict_stream(learner, label_type)[1:]
    assert {type(prediction) for prediction in predictions} == {label_type}
    assert predictions[10:] == [label_type(y) for _, y in DAYS[11:]]
    assert type(pickle.loads(pickle.dumps(learner)).predict_one("b")) is label_type


def test_unseen_label_takes_type_of_seen_labels():
    learner = pickle.loads(pickle.dumps(rrla.Learner(build_problem("[0, 1]"))))
    assert learner.predict_one("a") == 0
    learner = rrla.Learner(build_problem('["False", "True"]'))
    learner.learn_many(["b"], [True])
    assert learner.predict_one("a") is False


@pytest.mark.parametrize("in_pipeline", [False, True])
def test_progressive_validation_matches_predictions(in_pipeline):
    alone = rrla.Learner(build_problem("[0, 1]"), "nrla", feature="sky")
    model = compose.Select("sky") | rrla.Learner(alone.problem, "nrla") if in_pipeline else alone
    score = evaluate.progressive_val_score(DAYS, model, metrics.Accuracy(), measure_memory=True)
    fresh = model.clone()
    correct_count = sum(
        prediction == y for prediction, (_, y) in zip(predict_stream(fresh, int), DAYS, strict=True)
    )
    assert 590 < correct_count < 600
    assert score.get() == correct_count / 600
    assert "Learner" in repr(model)
    assert "Learner" in model._repr_html_()


def test_feature_list_is_combined_into_one_input():
    p = rrla.loads('labels = [0, 1]\nT = 1\nV = 1\njoint."a, 1" = [1, 1]\nexperts.e = [1]')
    learner = rrla.Learner(p, feature=["sky", "wind"])
    assert learner.predict_one({"wind": 1, "sky": "a", "day": 7}) == 1


def test_learner_works_without_river():
    program = (
        "import pickle, sys; sys.modules['river'] = None\n"
        "print(pickle.loads(sys.stdin.buffer.read()).predict_one('a'))"
    )
    saved = pickle.dumps(rrla.Learner(build_problem('["p", "q"]')))
    done = subprocess.run([sys.executable, "-c", program], input=saved, capture_output=True)
    assert done.stdout.strip() == b"p", done.stderr


def test_clone_takes_sizes_of_new_problem_unless_they_were_passed():
    problem = build_problem("[0, 1]")
    other = problem.resized(T=30, V=7)
    learner = rrla.Learner(problem, V=np.int64(3))
    assert (type(learner.V), learner.V) == (int, 3)
    for original in (learner, pickle.loads(pickle.dumps(learner))):
        clone = original.clone({"problem": other})
        assert (clone.T, clone.V, clone.problem.T) == (30, 3, 30)
        assert (original.clone().T, original.clone({"T": 4}).T) == (10, 4)


def test_predict_proba_one_is_point_mass_on_prediction():
    learner = rrla.Learner(build_problem('["0", "1"]'), feature="sky")
    predict_stream(learner, bool)
    assert learner.predict_proba_one("a") == {False: 1.0, True: 0.0}
    assert learner.predict_proba_one("b") == {False: 0.0, True: 1.0}


@pytest.mark.parametrize("in_pipeline", [False, True])
def test_learn_many_on_data_frame_matches_learn_one(in_pipeline):
    expected = rrla.Learner(build_problem("[0, 1]"), feature="sky")
    learner = expected.clone({"feature": None} if in_pipeline else {})
    model = compose.Select("sky") | learner if in_pipeline else learner
    predict_stream(expected, int)
    features, labels = zip(*DAYS, strict=True)
    model.learn_many(pd.DataFrame(features), pd.Series(labels))
    assert (learner.cycles, learner.credit) == (40, expected.credit)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda learner: ensemble.BaggingClassifier(learner, 3, seed=1),
        lambda learner: ensemble.VotingClassifier([learner, learner.clone({"algorithm": "nrla"})]),
        lambda learner: drift.DriftRetrainingClassifier(learner, drift.binary.DDM()),
    ],
    ids=["bagging", "voting", "drift retraining"],
)
def test_river_wrappers_learn_the_stream(wrap):
    model = wrap(rrla.Learner(build_problem("[0, 1]"), feature="sky"))
    assert evaluate.progressive_val_score(DAYS, model, metrics.Accuracy()).get() > 0.95


def test_learner_passes_river_checks():
    learner = rrla.Learner(build_problem("[0, 1]"), feature="sky")
    checks.check_estimator(learner)
    # The skipped checks pass on categorical data, unless they alter the features.
    skipped = {
        c.__name__: c
        for c in checks.yield_checks(learner)
        if c.__name__ in learner._unit_test_skips()
    }
    assert set(skipped) == learner._unit_test_skips()
    for name, check in skipped.items():
        if not name.endswith(("_features", "_constant", "_matches_learn_one")):
            check(learner.clone(), dataset=DAYS)
