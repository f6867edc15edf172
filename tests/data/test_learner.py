"""The streaming learner against the enumeration's fit and update, on the same samples."""

import pickle
import pickletools
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import problems

import rrla
from rrla.routes import enumeration
from rrla.routes.simulation import Trial
from rrla.setting.problem import ALGORITHMS
from rrla.setting.reader import build_problem

SEATTLE = rrla.example("seattle")


def generate_rows(p, rows, seed=0):
    rng = np.random.default_rng(seed)
    return rng.choice(p.inputs, rows).tolist(), rng.choice(p.labels, rows).tolist()


def enlarge_rewards(p):
    """The same problem, with rewards whose sums pass 64 bits within a few cycles."""
    reward = np.array(p.reward) * 2**59 + 1
    return replace(p, reward=tuple(tuple(tuple(map(tuple, m)) for m in h) for h in reward))


@given(problems(inputs=3, T=4, V=3), st.sampled_from(ALGORITHMS), st.booleans(), st.integers(0, 99))
def test_learner_matches_enumeration_in_every_cycle(p, algorithm, overflows, seed):
    p = enlarge_rewards(p) if overflows else p
    learner = rrla.Learner(p, algorithm, seed)
    # With no experts the model always advises, so this twin shows the fitted predictor.
    alone = replace(
        p,
        advisors=p.advisors[:1],
        answers=(),
        reward=p.reward[:1],
        initial_credit=tuple(row[:1] for row in p.initial_credit),
    )
    model_only, rng = rrla.Learner(alone, algorithm, seed), np.random.default_rng(seed)

    def learn_sample(size):
        sample = tuple((int(rng.integers(p.I)), int(rng.integers(p.J))) for _ in range(size))
        for x, y in sample:
            learner.learn_one(p.inputs[x], p.labels[y])
            model_only.learn_one(p.inputs[x], p.labels[y])
        return sample

    credit, training = p.initial_credit, ()
    for cycle in range(1, 9):
        training = (training if algorithm == "nrla" else ()) + learn_sample(p.T)
        fitted = tuple(p.labels.index(model_only.predict_one(x)) for x in p.inputs)
        assert fitted in enumeration.fit(p, training)
        for x, name in enumerate(p.inputs):
            h = enumeration.most_credible(credit[x])
            assert learner.advisor(name) == p.advisors[h]
            assert learner.predict_one(name) == p.labels[p.answer(h, x) if h else fitted[x]]
        credit = enumeration.update(p, credit, fitted, learn_sample(p.V))
        assert tuple(tuple(row.values()) for row in learner.credit.values()) == credit
        assert learner.cycles == cycle


@given(problems(), st.sampled_from(ALGORITHMS), st.booleans(), st.integers(0, 60))
def test_learn_many_and_pickling_match_learn_one(p, algorithm, overflows, pause):
    p = enlarge_rewards(p) if overflows else p
    xs, ys = generate_rows(p, 60)
    steady, resumed = rrla.Learner(p, algorithm), rrla.Learner(p, algorithm)
    for x, y in zip(xs, ys, strict=True):
        steady.learn_one(x, y)
    resumed.learn_many(xs[:pause], ys[:pause])
    resumed = pickle.loads(pickle.dumps(resumed))
    resumed.learn_many(xs[pause:], ys[pause:])
    assert (resumed.credit, resumed.turns) == (steady.credit, steady.turns)
    assert all(resumed.predict_one(x) == steady.predict_one(x) for x in p.inputs)


def test_uniform_ties_are_independent_across_cycles():
    p = rrla.loads('labels = ["a", "b", "c"]\nT = 2\nV = 1\nties = "uniform"\njoint.x = [1, 1, 1]')
    learner, answers = rrla.Learner(p), []
    for _ in range(2000):
        learner.learn_many("xxx", "aca")
        answers.append(learner.predict_one("x"))
    assert set(answers) == {"a", "c"}
    assert Fraction(1, 2) in Trial(0).chance(np.array(answers) == "a")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_pickle_size_is_independent_of_row_count(algorithm):
    learner, sizes = rrla.Learner(SEATTLE, algorithm), []
    for rows in (100, 50_000):
        learner.learn_many(*generate_rows(SEATTLE, rows))
        sizes.append(len(list(pickletools.genops(pickle.dumps(learner)))))
    assert sizes[1] == sizes[0]


def test_input_is_name_or_feature_mapping():
    learner = rrla.Learner(SEATTLE)
    assert learner.predict_one({"sky": "fog"}) == learner.predict_one(" fog") == "rain"
    row = {"wind": 4.5, "sky": "fog"}
    assert rrla.Learner(SEATTLE, feature="sky").predict_one(row) == "rain"
    with pytest.raises(rrla.InputError, match="feature="):
        learner.predict_one(row)


def test_rejected_row_leaves_state_unchanged():
    learner = rrla.Learner(SEATTLE)
    before = pickle.dumps(learner)
    with pytest.raises(rrla.InputError, match="'hail' is not an input"):
        learner.learn_one("hail", "sun")
    with pytest.raises(rrla.InputError, match="Did you mean 'sun'"):
        learner.learn_many(["fog", "fog"], ["sun", "Sun"])
    with pytest.raises(rrla.InputError, match="2 inputs and 1 labels"):
        learner.learn_many(["fog", "fog"], ["sun"])
    assert pickle.dumps(learner) == before


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("model", ["all", [["a"] * t + ["b"] * (30 - t) for t in range(31)]])
@pytest.mark.parametrize("overflows", [False, True])
def test_learn_many_skips_absent_inputs_correctly(algorithm, model, overflows):
    joint, experts = {f"x{x}": [1, 1] for x in range(30)}, {"always": ["a"] * 30}
    table = {"labels": ["a", "b"], "T": 3, "V": 2, "ties": "uniform", "model": model}
    p = build_problem({**table, "joint": joint, "experts": experts})
    p = enlarge_rewards(p) if overflows else p
    xs, ys = generate_rows(p, 200 if overflows else 1000)
    everywhere, skipping = rrla.Learner(p, algorithm), rrla.Learner(p, algorithm)
    for x, y in zip(xs, ys, strict=True):
        everywhere.learn_one(x, y)
    skipping.learn_many(xs, ys)
    assert (skipping.credit, skipping.turns) == (everywhere.credit, everywhere.turns)
    assert all(skipping.predict_one(x) == everywhere.predict_one(x) for x in p.inputs)
