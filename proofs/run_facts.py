"""Facts about the credits in one run of RRLA, for the prover of `rrla check`."""

from proofs.definitions.credits import CYCLES
from proofs.random_variables import RUN, credit, leader
from rrla import example
from rrla.ledger import Claim, Given, Statement

STEP = "(credit(j, x, h, run) - credit(n, x, h, run))"

support = Statement(
    id="run-facts",
    title="What the prover assumes of a run",
    order=1001,
    indices={"n": CYCLES, "j": CYCLES, "run": RUN},
    quantities=[
        credit,
        leader,
        Given(
            "advisor_number(h)",
            r"\mathrm{number}(#1)",
            "h as a number, 0 for the model",
            lambda p, h: h,
        ),
    ],
    claims=[
        Claim(name, formula, where="j == n + 1", ours=True, coq=coq)
        for name, formula, coq in (
            (
                "only the selected advisor's credit changes",
                f"(leader(n, x, run) - advisor_number(h))*{STEP} == 0",
                "others_stay",
            ),
            ("|R| ≤ R_max: one increment", f"abs{STEP} <= R_max", "step_bounded"),
        )
    ],
    examples={"base": example("base").resized(T=1, V=1)},
    coq=["Runs"],
)
