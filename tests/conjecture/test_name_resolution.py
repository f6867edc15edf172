"""Conjectures as people type them, resolved to the ledger's names and variables."""

import json

import pytest

from rrla.conjecture.name_resolution import parse_conjecture
from rrla.conjecture.notation import HYPOTHESES
from rrla.errors import InputError
from rrla.formula.parser import ParseError, parse_conditions
from rrla.formula.printer import format_clauses, format_latex, format_text
from rrla.formula.scopes import describe_variables
from rrla.formula.syntax import Clause, iter_names
from rrla.ledger.discovery import load_statements
from rrla.ledger.problems import PROBLEMS
from rrla.setting.bundled import example_path

# Each text, and below it the clauses that it is lowered to.
CASES = r"""
0 < τ ≤ 1
0 < tau and tau <= 1
\tau \geq 1 - \frac{\sqrt{a(T)\,\pi(D_0)}}{E\{r_{h(X)}(X)\}}
tau >= 1 - sqrt(a_tight*E(D0(x)))/E(r(x))
$$|\gamma(x) - r_0(x)| \le \left(\frac{a(T)}{\pi(x)}\right)^{\frac{1}{2}}.$$
abs(gamma(x) - r0(x)) <= (a_tight/pi(x))^(1/2)
\tau = 1 - \frac{E\{(r_0(X) - \gamma(X))\mathbf{1}_{\{X \in D_0\}}\}}{E\{r_{h(X)}\}}
tau == 1 - E((r0(x) - gamma(x))*D0(x))/E(r(x))
\eta = \min\{|r_0(x)| : x \in S_X\}
eta == min(abs(r0(x)) for x)
\sum_{x,z} M(x,z) \le R_{\max}^2
sum(sum(M(x, z) for z) for x) <= R_max^2
\sum_{z \ne x} |M(x,z)| \le E θ(X)
sum(abs(M(x, z)) for z if delta(z, x) == 0) <= E(theta(x))
E(C(x, X)) <= Var(r₀(X))
E(C(x, X) for X) <= E(r0(x)^2) - E(r0(x))^2
M(x,y) <= 0 for all x ≠ y
if delta(x, y) == 0 then M(x, y) <= 0
\forall x \in D_0: \gamma(x) \le r_0(x)
if D0(x) == 1 then gamma(x) <= r0(x)
x, z ∉ D_0 ⇒ M(x,z)² ≤ M(x',x')M(x^*,x^*)
if D0(x) == 0 and D0(z) == 0 then M(x, z)^2 <= M(x', x')*M(x*, x*)
tau <= 1 if h(x) = 0 for all x
if max(abs(D0(x) - 1) for x) == 0 then tau <= 1
gamma(x) > 0 if r0(x) > 0 for all x
if r0(x) > 0 then gamma(x) > 0
there exists x such that gamma(x) <= r_0(x)
min(gamma(x) - r0(x) for x) <= 0
\lambda_h(x) > 0 \iff h = h(x)
if lam_h(h, x) > 0 then right(h, x) == 1; if right(h, x) == 1 then lam_h(h, x) > 0
(V = 1 or T = 1) implies not tau > 1
if V == 1 then tau <= 1; if T == 1 then tau <= 1
if T >= 10, V >= 2, then tau > 0
if T >= 10 and V >= 2 then tau > 0
a(2T) <= a(T) if D_0 = ∅
if E(D0(x)) == 0 then a_tight(T=2*T) <= a_tight
tau(T+1) >= tau(T)
tau(T=T + 1) >= tau
p_miss(2T) <= p_miss(1 - p_miss)
p_miss(T=2*T) <= p_miss*(1 - p_miss)
M(x,x; V+1) <= \gamma_{T+1}(x) V(V-1)
M(x, x, V=V + 1) <= gamma(x, T=T + 1)*V*(V - 1)
P(h_{n+1}(x) = h(x)) \ge P(h_n(x) ≠ h)
chosen(n + 1, x, h(x)) >= 1 - chosen(n, x, h)
E[c_n(x,0)/n] <= E c_{2n}(x,h)
mean_credit(n, x, 0) <= expected_credit(2*n, x, h)
\operatorname{Var}(r_0^j(x)) \le P(\hat f \neq f^{**}) e^{-T}
C(x, x) <= p_miss*exp(-T)
\frac12 \le \frac1V + \lambda^2(x) + ||gamma(x)| - 1|
1/2 <= 1/V + lam(x)^2 + abs(abs(gamma(x)) - 1)
for NRLA, P(h_n(x) = h) <= P(gamma(X) > 0) a.s.
nrla_chosen(n, x, h) <= E(1{gamma(x) > 0})
c_{n+1}(x, h) >= c_0(x, h) where h_n(x) = h
if leader(n, x, run) == h then credit(n + 1, x, h, run) >= c0(x, h)
M(x,x) at 2V = (M(x,x) at V) / 2
M(x, x, V=2*V) == M(x, x)/2
|M(x,z)(V+1)| ≤ |M(x,z)(V)|
abs(M(x, z, V=V + 1)) <= abs(M(x, z))
NRLA: c_n(x,h)/n -> 0
nrla_limit(x, h) == 0
Var r_0^j(X) >= 0
E(C(x, x) + gamma(x)^2) - E(gamma(x))^2 >= 0
P(h_n(X) = h) > 0
E(sum(run_chance(run)*1{leader(n, x, run) == h} for run)) > 0
E[W_m^2] >= W_0
sum(path_chance(path)*W_at(m, path)^2 for path) >= W_at(0, path)
P(W_m - W_0 > \varepsilon) \le 1
rises_more(eps) <= 1
M(x,x) is nonincreasing in V
M(x, x, V=V + 1) <= M(x, x)
V M(x,x; 2V) is nondecreasing in V
(V + 1)*M(x, x, V=2*(V + 1)) >= V*M(x, x, V=2*V)
\sum_{x \ne z} \pi(x) < 1 - \pi(z)
sum(pi(x) for x if delta(x, z) == 0) < 1 - pi(z)
sum(M(x, z) for x if x != z) <= 0
sum(M(x, z) for x if delta(x, z) == 0) <= 0
\max_{x : x \ne z} M(x, z) <= 0
max(M(x, z) for x if delta(x, z) == 0) <= 0
for some x with x != z: M(x, z) < 0
min((1 - delta(x, z))*M(x, z) for x) < 0
\sum_{h(x) = h} \pi(x) \le 1 + h
sum(pi(x) for x if right(h, x) == 1) <= 1 + h
A > 0 where A = \min_{x \in D_0} r_0(x)
if min(r0(x) for x if D0(x) == 1) == A then A > 0
tau = 1 for p_miss = 0
if p_miss == 0 then tau == 1
\sum_{z \ne x, z \in D_0} \pi(z) < 1
sum(pi(z) for z if delta(z, x) == 0 and D0(z) == 1) < 1
tau = 1 if D_0 is empty
if E(D0(x)) == 0 then tau == 1
\sum_{x, z with x \ne z} M(x,z) \le 0
sum(sum(M(x, z) for z if delta(x, z) == 0) for x) <= 0
\sum_{h=1}^k chosen(n, x, h) \le 1
sum(chosen(n, x, h) for h if is_model(h) == 0) <= 1
\max_{f \ne f^{**}} \Gamma(f) < \Gamma(f^{**})
max(Gamma(f) for f if is_rival(f) == 1) < E(r0(x))
E[C(X, X')] >= 0
E(E(C(x, X')) for X') >= 0
gamma(x) -> r0(x) as T -> ∞
lam_for_large_T(0, x) == r0(x)
pi(x)*r(x) <= E(r(x))
pi(x)*r(x) <= E(r(x))
""".strip().splitlines()


@pytest.mark.parametrize(("text", "expected"), list(zip(CASES[::2], CASES[1::2], strict=True)))
def test_text_is_lowered_to_its_meaning(text, expected):
    target = parse_conjecture(text)
    assert format_clauses(target.clauses) == expected
    assert parse_conjecture(format_text(target.tree)).clauses == target.clauses
    latex = format_latex(target.tree, target.notation.vocabulary)
    assert latex.count("{") == latex.count("}")


@pytest.mark.parametrize(
    "statement", [e.statement for e in load_statements().values()], ids=lambda s: s.id
)
def test_ledger_formula_keeps_its_meaning(statement):
    for claim in statement.claims:
        conditions = parse_conditions(claim.where, statement.vocabulary) if claim.where else ()
        for formula in {claim.printed, claim.true_formula}:
            target = parse_conjecture(formula + f" where {claim.where}" * bool(conditions))
            assert target.clauses == [Clause(conditions, statement.parse_formula(formula))]
            for name in {name.name for name in iter_names(target.clauses[0])} & {*statement.names}:
                assert target.notation.get_declaration(name) is statement.names[name], formula


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        (r"\lim_{V\to\infty} M(x, x) = 0", "a bound at each size"),
        ("M(x, x) -> 0 as V -> infinity", "a bound at each size"),
        ("tau is increasing in T", "nondecreasing"),
        ("RRLA is never better than NRLA", "Write a comparison"),
        ("ĉ_n(x, h) <= n R_max", r"nrla_mean_credit\(n, x, h\)"),
        ("tau (T + 1) > 0", r"tau\(T=\.\.\.\)"),
        (r"\tau (T + 1) > 0", "for a product"),
        (r"V^{\tau}(T + 1) > 0", "for a product"),
        (r"\sum_{x \ne z} M(x, z) \le 0", "to bind both"),
        (r"\sum_{x \ne z} M(x, z) = \sum_{x \ne z} C(x, z)", "to bind both"),
        (r"\sum_{x \ne z, h} M(x, z) chosen(n, x, h) \le 0", "to bind both"),
        (r"\sum_{\pi(x) < \pi(z)} \pi(z) < 1", "to bind both"),
        ("if M(x, z) = 0 for all x ≠ z then C(x, z) = 0 for all x ≠ z", "to bind both"),
        (r"\sum_{x \ne z} M(x, z) + sum(M(z, z) for z) >= 0", "to bind both"),
        (r"\sum_{h(x) \ne h} chosen(n, x, h) \le 1", "to bind both"),
        (r"\sum_{r_h(x) > 0} \pi(x) \le 1", "to bind both"),
        ("tau > 0 for tau = gamma(x)", "its value in place of tau"),
        (r"\sum_{M(z, x) \ne 0} M(z, x) \ge 0", "to bind both"),
        ("with eta = gamma(x), eta > 0", "its value in place of eta"),
        (r"\sum_z \sum_{z \ne x} \pi(x) = I - 1", "two readings"),
        ("h + g >= 2 for h, g >= 1", "a range for h too"),
        (r"\sum_{1 \le h, g \le k} 1 = k^2", "a range for h too"),
        ("k > 1 where k = T + V", "its value in place of"),
        ("eta := gamma(x) implies eta > 0", "defines no name"),
        ("eta > 0 where eta = min(gamma(x) for x)", "its value in place of eta"),
        ("E_X(gamma(X) - r0(X))^2 >= 0", r"\(E\(a - b\)\)\^2"),
        ("p_miss(1 - 1/T) <= 1", "for a product"),
        ("p_miss(k*T) <= p_miss", "for a product"),
        ("M(x, x)(V+1) <= M(x, x)", "for a product"),
        ("gamma(x, 3) > 0", r"T=T\+1"),
        ("tau at T = 5 <= 1", "among the arguments"),
        ("tau + p_miss at 2T <= 2", "among the arguments"),
        ("M(x, x) at V/2 >= 0", "V=V/2"),
        ("NRLA: tau <= 1", "has neither"),
        ("under NRLA, lock_in(n, x) <= P(h_n(x) = h(x))", "RRLA only"),
        ("E[max_f Γ_T(f)] ≤ E[max_f Γ_{T+1}(f)]", "Gamma does not depend on T"),
        ("gama(x) > 0", "Did you mean 'gamma'"),
        ("chosen(n,x,h) <= 0,5", "takes no comma"),
        ("sum(chosen(n, x, h) for n) > 0", "finitely many"),
        ("if (p_miss > 0 for all T) then tau < 1", "not finite"),
        (r"\sum_x 1 - \pi(x) >= 0", "both bound and free"),
        ("E[gamma(x)] = gamma(x)", "both bound and free"),
        ("if gamma(x) > 0 for all x then r0(x) > 0", "both bound and free"),
        (r"\lim_n P(h_n(x) = h) \ge P(h_n(x) = h)", "both bound and free"),
        (r"\lim_T \gamma(x) = \gamma(x)", "stays free"),
        ("Var(c_0(x, h)) = 0", "two readings"),
        ("E[gamma(z)] <= R_max", "two readings"),
        ("E c_n(x,h) c_n(z,h) >= 0", "two readings"),
        ("p(y|x) <= pi(y)", "has the type"),
        ("t^2 >= t", "no range"),
        ("chosen(n, x, h) <= 1 for all n >= 0", "integers >= 1"),
    ],
)
def test_rejection_names_the_cause_or_the_nearest_form(text, hint):
    with pytest.raises(InputError, match=hint):
        parse_conjecture(text)


MARKED_SYMBOLS = (
    "Γ_T(f) Γ_{T+1}(f) Γ_V(f) Γ^T(f) Γ_{jT}(f) Γ(f̂) ρ_T(x,y) ρ^j(x,y) π_T(x) π̂(x) τ_{L,n} τ_1 τ̂ "
    "r_0^j(x) r_0^1(x) r_0^{j+1}(x) E[r_0^n(x)] E[r_0^j(x)^2] Cov(r_0^j(X),r_0^j(z)) r_T(x) r̂_0(x) "
    "ĥ(x) ν_n(x) θ_j(x) θ^j(x) M_n M^n(x,z) Δ_j a(x) D_h π(D_1) Λ_h U_h^j T_1 V_T"
)
INDEPENDENT_SIZES = "pi(x,T=2) R_max(T+1) eta(2) p_miss(V+1) gamma(x,V=2)"


@pytest.mark.parametrize("symbol", [*MARKED_SYMBOLS.split(), *INDEPENDENT_SIZES.split()])
def test_mark_or_size_is_never_dropped_from_a_name(symbol):
    with pytest.raises(ParseError):
        parse_conjecture(f"{symbol} <= 7")


@pytest.mark.parametrize(
    "text", ["exp(s) >= 1", "k <= 8", "m >= 1", "eps > 0", "t^2 >= t for t > 1"]
)
def test_variable_never_selects_the_domain_or_the_hypotheses(text):
    notation = parse_conjecture(text).notation
    assert (notation.domain, notation.hypotheses) == (PROBLEMS, HYPOTHESES)


@pytest.mark.parametrize(
    ("text", "variable", "quantifier", "expected_range"),
    [
        ("exp(s) >= 1", "s", "forall", "reals"),
        ("advantage_mgf(f, s) > 0", "s", "forall", "reals >= 0"),
        ("p_miss < eps", "eps", "forall", "reals > 0"),
        ("p_miss > eps for eps < 0", "eps", "forall", "reals with eps < 0"),
        ("M(x, y) = M(y, x)", "y", "forall", "all inputs"),
        ("E[W_j] = E[W_0]", "j", "forall", "integers >= 0 and <= m"),
        (r"\exists x \in D_0: \gamma(x) > 0", "x", "exists", "all inputs with x in D0"),
        ("lim_n P(h_n(x) = h) >= 0", "n", "limit", "integers >= 1"),
        ("Var(gamma(X)) >= 0", "X", "mean", "all inputs"),
    ],
)
def test_variable_has_a_quantifier_and_a_range(text, variable, quantifier, expected_range):
    target = parse_conjecture(text)
    use = describe_variables(target.tree, target.notation.vocabulary)[variable]
    assert (use.quantifier, use.range) == (quantifier, expected_range)


def test_json_repeats_the_tree_with_its_variables(run):
    text = r"\exists x \forall z: \pi(z) \le \pi(x)"
    result = json.loads(run("check", text, "--problem", example_path("base"), "--json").stdout)
    assert result["formula"] == "for some x: for all z: pi(z) <= pi(x)"
    assert result["variables"] == {
        "x": {"quantifier": "exists", "range": "all inputs"},
        "z": {"quantifier": "forall", "range": "all inputs"},
    }


def test_names_option_lists_the_declared_names(run):
    result = run("check", "--names")
    assert result.exit_code == 0 and "lock_in(n, x)" in result.stdout
