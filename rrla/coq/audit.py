"""Tie each proof to its generated proposition, and list the axioms that it depends on.

Coq accepts an admitted proof without an error. It then appears among the axioms.
"""

import re
from collections.abc import Mapping, Sequence

from rrla.coq.generator import ClaimsFile
from rrla.coq.sources import ROOT
from rrla.ledger.formal import Tier

# Each axiom's name as Coq prints it, and the library path that declares it.
REAL_NUMBER_AXIOMS = {
    "ClassicalDedekindReals.sig_forall_dec": "Coq.Reals",
    "ClassicalDedekindReals.sig_not_dec": "Coq.Reals",
    "Classical_Prop.classic": "Coq.Logic",
    "FunctionalExtensionality.functional_extensionality_dep": "Coq.Logic",
}
MATHCOMP_AXIOMS = {
    "Epsilon.epsilon_statement": "Coq.Logic",
    "boolp.constructive_indefinite_description": "mathcomp.classical",
    "boolp.functional_extensionality_dep": "mathcomp.classical",
    "boolp.propositional_extensionality": "mathcomp.classical",
}
PERMITTED_AXIOMS: Mapping[Tier, Mapping[str, str]] = {
    "finite": REAL_NUMBER_AXIOMS,
    "measure": REAL_NUMBER_AXIOMS | MATHCOMP_AXIOMS,
}
_HEADING = re.compile(r"^(?:Axioms:|Closed under the global context)$", re.M)


def generate_audit_file(files: Sequence[ClaimsFile]) -> str:
    """Return a module that type-checks the proofs of `files`, of one tier, and prints their axioms.

    It imports nothing, so no notation or name in a proof can change how it is read.
    """
    lines = [f"Require {ROOT}.{file.claims_module} {ROOT}.{file.proofs_module}." for file in files]
    lines += ["", "(* These short names are the library's own. *)"]
    lines += [
        f"Goal @{axiom} = @{path}.{axiom}. Proof. constr_eq (@{axiom}) (@{path}.{axiom}). Abort."
        for axiom, path in PERMITTED_AXIOMS[files[0].tier].items()
    ]
    goals = [(file, goal) for file in files for goal in file.goals]
    propositions = [f"{ROOT}.{file.claims_module}.{goal.proposition}" for file, goal in goals]
    *other_theorems, proof = [file.qualify_theorem_name(goal) for file, goal in goals]
    for theorem in reversed(other_theorems):
        proof = f"(conj {theorem}\n  {proof})"
    # One query for the conjunction, because each query takes Coq seconds.
    conjunction = " /\\\n  ".join(propositions)
    lines += ["", f"Definition all_claims :\n  {conjunction}\n:=\n  {proof}."]
    return "\n".join([*lines, "", "Print Assumptions all_claims.", ""])


def parse_axioms(output: str) -> list[str]:
    """Return the axioms listed in `output`, which Coq printed while compiling an audit file."""
    _, listing = _HEADING.split(output)
    return sorted(re.findall(r"^\S+", listing, re.M))
