"""Generated and degenerate problems, and their repair to meet the hypotheses."""

from random import Random

import rrla
from rrla import exact
from rrla.conjecture.notation import HYPOTHESES
from rrla.conjecture.search.candidate import CandidateProblem, repair_candidate
from rrla.conjecture.search.generator import generate_candidate, iter_degenerate_candidates
from rrla.conjecture.search.schedule import TINY, WIDE


def satisfies_hypotheses(problem):
    return not any(hypothesis.find_violation(problem) for hypothesis in HYPOTHESES)


def test_repaired_candidates_satisfy_hypotheses():
    built = [
        repair_candidate(generate_candidate(WIDE.sizes, Random(seed)), HYPOTHESES)
        for seed in range(100)
    ]
    problems = [problem for problem in built if problem]
    assert len(problems) >= 90 and all(map(satisfies_hypotheses, problems))
    assert len({(p.ties, p.model is None) for p in problems}) == 6
    assert all(rrla.loads(rrla.dumps(p)) == p for p in problems)


def test_conversion_to_candidate_preserves_problem():
    problem = rrla.example("ratio-above-one")
    assert exact.tau(CandidateProblem.from_problem(problem).to_problem()) == exact.tau(problem)


def test_degenerate_problems_include_each_boundary_case():
    problems = [repair_candidate(c, HYPOTHESES) for c in iter_degenerate_candidates(TINY.sizes)]
    assert all(map(satisfies_hypotheses, problems))
    advisors = [{p.h(x) for x in range(p.I)} for p in problems]
    assert {0} in advisors and {1} in advisors
    assert any(p.I == 3 and len(set(p.pi)) == 1 for p in problems)
    assert any(p.k == 0 for p in problems) and any(p.T == p.V == 1 for p in problems)
