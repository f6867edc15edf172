"""Generate a Coq file of propositions from a statement's claims. Proofs are written by hand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import fill

from rrla.coq.sources import CLAIMS, MEASURE, ROOT, Sources
from rrla.coq.tiers import TierPart, get_instances
from rrla.coq.translation import Translation
from rrla.errors import InputError
from rrla.formula.parser import parse_conditions
from rrla.formula.syntax import Formula, find_free_variables
from rrla.ledger import Claim, Defined, Hypothesis, Rival, Statement
from rrla.ledger.formal import Tier
from rrla.ledger.results import Formal


@dataclass(frozen=True)
class Goal:
    """A generated proposition, and the name of the theorem that must prove it."""

    proposition: str
    theorem: str
    text: str
    claim: str | None = None
    refutes: bool = False
    rival: str | None = None  # the rival's fault, if the goal refutes one


@dataclass(frozen=True)
class ClaimsFile:
    id: str
    tier: Tier
    stem: str  # the module's name below Claims, Proofs and Audit, such as "Measure.Lemma_3_2"
    text: str
    goals: Sequence[Goal]
    formal: Formal

    @property
    def claims_module(self) -> str:
        return f"{CLAIMS}.{self.stem}"

    @property
    def proofs_module(self) -> str:
        return f"Proofs.{self.stem}"

    @property
    def audit_module(self) -> str:
        return f"Audit.{self.stem}"

    def qualify_theorem_name(self, goal: Goal) -> str:
        return f"{ROOT}.{self.proofs_module}.{goal.theorem}"


def generate_claims_file(part: TierPart, sources: Sources) -> ClaimsFile:
    statement, modules = part.statement, part.definition_modules
    translation = Translation(statement, sources.find_declared_names(modules))
    generator = _GoalGenerator(statement, translation)
    imports = "\n".join(f"Require Import {ROOT}.{module}." for module in modules)
    abbreviations = generator.generate_abbreviations(part.claims, part.satisfiable_claims)
    preamble = "\n\n".join([imports, *abbreviations])
    commented_goals = [pair for claim in part.claims for pair in generator.generate_goals(claim)]
    if part.satisfiable_claims:
        goal = generator.generate_satisfiability(part.satisfiable_claims)
        commented_goals.append(("The hypotheses can be met.", goal))
    if conditional_claims := [claim for claim in part.satisfiable_claims if claim.where]:
        goal = generator.generate_condition_satisfiability(conditional_claims)
        commented_goals.append(("Each condition can be met, with its claim's hypotheses.", goal))
    if existence := generator.generate_existence(part.claims):
        commented_goals.append(("A probability space that carries the process exists.", existence))
    paragraphs = [
        _format_comment(f"Generated from the claims of {statement.id}: {statement.title}."),
        preamble,
        *(f"{_format_comment(comment)}\n{goal.text}" for comment, goal in commented_goals),
    ]
    stem = re.sub(r"\W", "_", statement.id).capitalize()
    return ClaimsFile(
        statement.id,
        part.tier,
        f"{MEASURE}.{stem}" if part.tier == "measure" else stem,
        "\n\n".join(paragraphs) + "\n",
        [goal for _, goal in commented_goals],
        Formal(preamble, sources.list_with_dependencies(modules)),
    )


@dataclass(frozen=True)
class _GoalGenerator:
    statement: Statement
    translation: Translation

    def generate_abbreviations(
        self, claims: Sequence[Claim], satisfiable_claims: Sequence[Claim]
    ) -> Iterator[str]:
        """Yield a definition of each `Defined` name in use, and of when it has a value."""
        statement = self.statement
        texts = [text for claim in claims for text in (claim.printed, claim.true_formula)]
        formulas = [*map(statement.parse_formula, texts)]
        formulas += [f for c in (*claims, *satisfiable_claims) for f in self._parse_conditions(c)]
        used_names = {d.name for formula in formulas for d in statement.iter_declarations(formula)}
        for name, declaration in statement.names.items():
            if name in used_names and isinstance(declaration, Defined):
                yield "\n".join(self._generate_abbreviation(declaration))

    def generate_goals(self, claim: Claim) -> Iterator[tuple[str, Goal]]:
        """Yield the true form of `claim`, then its refutations, each with a comment."""
        yield _describe_claim(self.statement, claim, True), self._generate_true_form(claim)
        if claim.has_repair:
            yield _describe_claim(self.statement, claim, False), self._generate_refutation(claim)
        for rival in (rival for rival in claim.rivals if rival.coq):
            rival_claim = _convert_rival(rival, claim)
            goal = self._generate_refutation(rival_claim)
            comment = _describe_claim(self.statement, rival_claim, False)
            yield comment, replace(goal, claim=claim.name, rival=rival.fault)

    def generate_satisfiability(self, claims: Sequence[Claim]) -> Goal:
        """Return the goal that some instance meets each maximal set of the claims' hypotheses."""
        sets = dict.fromkeys(self._list_premises(claim.true_hypotheses) for claim in claims)
        maximal_sets = [s for s in sets if not any(set(s) < set(other) for other in sets)]
        conjuncts = [f"(exists p, {' /\\ '.join(premises)})" for premises in maximal_sets]
        text = _format_definition("hypotheses_claim", _format_conjunction(conjuncts))
        return Goal("hypotheses_claim", "hypotheses_hold", text)

    def generate_condition_satisfiability(self, claims: Sequence[Claim]) -> Goal:
        """Return the goal that each claim's `where` holds somewhere within its hypotheses."""
        conjuncts = []
        for claim in claims:
            conditions = self._parse_conditions(claim)
            variables = self._list_free_variables(conditions)
            premises = (f"{p} /\\" for p in self._list_premises(claim.true_hypotheses))
            quantifiers = self.translation.generate_existential_quantifiers(variables)
            body = " /\\ ".join(self._translate_formulas(conditions))
            conjuncts.append(f"(exists p, {' '.join([*premises, *quantifiers, body])})")
        lines = _format_conjunction(list(dict.fromkeys(conjuncts)))
        return Goal(
            "conditions_claim", "conditions_hold", _format_definition("conditions_claim", lines)
        )

    def generate_existence(self, claims: Sequence[Claim]) -> Goal | None:
        """Return the goal that each binder of `claims` has a value, or None if there is none."""
        texts = (text for claim in claims for text in (claim.printed, claim.true_formula))
        binders = self.translation.list_binders(map(self.statement.parse_formula, texts))
        if not binders:
            return None
        conjuncts = [f"inhabited ({binder.partition(':')[2].strip()})" for binder in binders]
        premise = f"forall p, {get_instances(self.statement).valid} p ->"
        text = _format_definition("existence_claim", [premise, *_format_conjunction(conjuncts)])
        return Goal("existence_claim", "existence_holds", text)

    def _generate_abbreviation(self, declaration: Defined) -> Iterator[str]:
        translation, term = self.translation, self.statement.definitions[declaration.name]
        name, body = translation.get_coq_name(declaration.name), translation.translate_term(term)
        types = {"p": get_instances(self.statement).type}
        types |= {index: translation.get_range(index).type for index in declaration.indices}
        arguments = " ".join(f"({variable} : {type})" for variable, type in types.items())
        yield _format_comment(f"{declaration.signature}: {declaration.meaning}")
        if name in translation.declared:
            # The generated definition shadows the hand-written one, so the two must be equal.
            equation = _wrap_text(f"{' '.join([name, *types])} = {body}.", "  ", "      ")
            yield f"Remark {name}_agrees {arguments} :\n{equation}\nProof. reflexivity. Qed."
        yield _format_definition(f"{name} {arguments}", [body])
        if conditions := translation.list_side_conditions(term):
            yield _format_definition(f"{name}_exists {arguments}", _format_conjunction(conditions))

    def _generate_true_form(self, claim: Claim) -> Goal:
        premises = self._list_premises(claim.true_hypotheses)
        lines = [
            "forall p, " + " ".join(f"{premise} ->" for premise in premises),
            *self._generate_conclusion(claim, claim.true_formula),
        ]
        name = self._get_coq_name(claim)
        text = _format_definition(f"{name}_claim", lines)
        return Goal(f"{name}_claim", f"{name}_holds", text, claim.name)

    def _generate_refutation(self, claim: Claim) -> Goal:
        name, to_literal = self._get_coq_name(claim), get_instances(self.statement).literal
        witness = to_literal and claim.witness is not None and to_literal(claim.witness)
        first_line, *other_lines = self._generate_conclusion(claim, claim.printed)
        negation = [f"~ ({first_line}", *(f"   {line}" for line in other_lines)]
        negation[-1] += ")"
        lines = [
            f"let p := {name}_witness in" if witness else "exists p,",
            " ".join(f"{premise} /\\" for premise in self._list_premises(claim.assumes)),
            *negation,
        ]
        text = _format_definition(f"{name}_refutation", lines)
        if witness:
            text = _format_definition(f"{name}_witness", witness.splitlines()) + "\n" + text
        return Goal(f"{name}_refutation", f"{name}_refuted", text, claim.name, refutes=True)

    def _generate_conclusion(self, claim: Claim, text: str) -> list[str]:
        formula, conditions = self.statement.parse_formula(text), self._parse_conditions(claim)
        variables = self._list_free_variables([formula, *conditions])
        bound_indices = self.translation.list_bound_indices(formula)
        if set(bound_indices) & set(self._list_free_variables(conditions)):
            raise InputError(
                f"{self.statement.id}: the condition of “{claim.name}” mentions one of "
                f"{', '.join(bound_indices)}, which its left side binds."
            )
        binders = (f"forall {b}," for b in self.translation.list_binders([formula, *conditions]))
        quantifiers = self.translation.generate_quantifiers(
            variable for variable in variables if variable not in bound_indices
        )
        premises = [f"{premise} ->" for premise in self._translate_formulas(conditions)]
        conjuncts = "\n".join(_format_conjunction(self._translate_formulas([formula]))).splitlines()
        return [*filter(None, map(" ".join, (binders, quantifiers, premises))), *conjuncts]

    def _translate_formulas(self, formulas: Iterable[Formula]) -> list[str]:
        """Return each formula in Coq, preceded by the conditions under which it is defined."""
        return [
            proposition
            for formula in formulas
            for proposition in (
                *self.translation.list_side_conditions(formula),
                self.translation.translate_formula(formula),
            )
        ]

    def _list_free_variables(self, formulas: Iterable[Formula]) -> list[str]:
        """Return them in order of declaration, because a range may mention an earlier variable."""
        vocabulary = self.statement.vocabulary
        free = {name for formula in formulas for name in find_free_variables(formula, vocabulary)}
        return [name for name in vocabulary.indices if name in free]

    def _parse_conditions(self, claim: Claim) -> Sequence[Formula]:
        return parse_conditions(claim.where, self.statement.vocabulary) if claim.where else ()

    def _list_premises(self, claim_hypotheses: Iterable[Hypothesis]) -> tuple[str, ...]:
        predicates = [get_instances(self.statement).valid]
        for hypothesis in (*self.statement.hypotheses, *claim_hypotheses):
            if not hypothesis.coq:
                raise InputError(f"{self.statement.id}: hypothesis “{hypothesis.name}” needs coq=.")
            predicates.append(hypothesis.coq)
        return tuple(f"{predicate} p" for predicate in dict.fromkeys(predicates))

    def _get_coq_name(self, claim: Claim) -> str:
        if not claim.coq.isidentifier():
            raise InputError(
                f"{self.statement.id}: claim “{claim.name}” needs an identifier for coq=, "
                f"got {claim.coq!r}."
            )
        return claim.coq


def _convert_rival(rival: Rival, claim: Claim) -> Claim:
    """Return `rival` as a claim under the hypotheses of both forms of `claim`."""
    return Claim(
        rival.fault,
        rival.formula,
        where=claim.where,
        assumes=[*dict.fromkeys([*claim.assumes, *claim.true_hypotheses])],
        witness=rival.witness,
        coq=rival.coq,
    )


def _describe_claim(statement: Statement, claim: Claim, is_true_form: bool) -> str:
    """Return the claim's own text, so that any change to that text changes the digest."""
    formula = claim.true_formula if is_true_form else f"it is false that {claim.printed}"
    hypotheses = claim.true_hypotheses if is_true_form else claim.assumes
    names = "; ".join(hypothesis.name for hypothesis in (*statement.hypotheses, *hypotheses))
    clauses = [formula, claim.where and f"where {claim.where}", names and f"given: {names}"]
    return f"{claim.name}: {', '.join(filter(None, clauses))}"


def _format_conjunction(propositions: Sequence[str]) -> list[str]:
    return [f"{proposition} /\\" for proposition in propositions[:-1]] + [propositions[-1]]


def _format_definition(head: str, lines: Iterable[str]) -> str:
    body = "\n".join(_wrap_text(line, "  ", "      ") for line in lines)
    return f"Definition {head} :=\n{body}."


def _format_comment(text: str) -> str:
    # Nothing in the text may end the comment, or open a string or another comment.
    escaped = re.sub(r"(?<=\()(?=\*)|(?<=\*)(?=\))", " ", text).replace('"', "'")
    return _wrap_text(f"{escaped} *)", "(** ", "    ")


def _wrap_text(text: str, initial_indent: str, subsequent_indent: str) -> str:
    return fill(
        text,
        96,
        initial_indent=initial_indent,
        subsequent_indent=subsequent_indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
