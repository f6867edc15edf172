"""The declarations of `rrla check`: further names, the sources' notation, and the variables."""

from dataclasses import replace

from proofs import lecture_fact_6, martingale_facts
from proofs.definitions.credits import CYCLES, nrla_chosen, nrla_mean_credit, nrla_turns
from proofs.definitions.martingales import TREES
from proofs.random_variables import (
    CREDITS,
    LONG_WALKS,
    MARTINGALE,
    PATH_ABBREVIATIONS,
    RUN_ABBREVIATIONS,
)
from rrla import exact
from rrla.conjecture.notation import CYCLE, SAMPLE_REALS, Declarations
from rrla.formula.vocabulary import Alias, Conventions
from rrla.ledger import Claim, Every, Index, Quantity, Range, Statement
from rrla.ledger.problems import CONVENTIONS, PROBLEMS

lock_in = Quantity(
    "lock_in(n, x)",
    r"\mathrm{P}(h_j(#2) = h(#2)\ \forall j \ge #1)",
    "the probability that $h(x)$ leads at $x$ in every cycle from $n$ on, as an enclosure",
)
lock_in.engine(lambda problem, n, x: exact.lock_in(problem, x, n))
T0 = Quantity("T0", "T_0", "the $T_0$ that Remark 3.3 prints, for the least $a(T)$")
T0.engine(lambda problem: exact.find_first_crossing(problem, "tight"))

# No claim of the ledger needs these, but a conjecture may.
FURTHER_NAMES = Statement(
    id="notation",
    title="Further names",
    indices={"n": CYCLES},
    quantities=[lock_in, T0, nrla_chosen, nrla_mean_credit, nrla_turns],
    claims=[Claim("NRLA has one leader", "sum(nrla_chosen(n, x, h) for h) == 1")],
)

# Each name can also be typed as its own LaTeX. These are the further ways.
ALIASES = {
    "lim_j tau_j": "tau",
    "lim_n tau_n": "tau",
    "P(ĝ^#n != f**)": "p_miss(T=#n*T)",
    "P(ĝ_#n != f**)": "p_miss(T=#n*T)",
    "P(ĝ^#n = f**)": "1 - p_miss(T=#n*T)",
    "P(ĝ_#n = f**)": "1 - p_miss(T=#n*T)",
    "E r̂_0^#n(#x)": "gamma(#x, T=#n*T)",
    "ĉ_0(#x, #h)": "c0(#x, #h)",
    "I": "sum(1 for x)",
    "J": "sum(1 for y)",
    "k": "sum(1 - is_model(h) for h)",
    "|S_X|": "sum(1 for x)",
    "|S_Y|": "sum(1 for y)",
    "|F|": "sum(1 for f)",
    "p(#y/#x)": "p(#y, #x)",
    "P(Y = #y | X = #x)": "p(#y, #x)",
    "P(X = #x, Y = #y)": "rho(#x, #y)",
    "P(Y = #y)": "sum(rho(x, #y) for x)",
    "|D_0|": "sum(D0(x) for x)",
    "max |R|": "R_max",
    "Gamma(f**)": "E(r0(X))",
    "E Gamma(f̂)": "E(gamma(X))",
    "E Gamma(f̂_j)": "E(gamma(X))",
    "lim_T p_miss": "p_miss_limit",
    r"lim_n \frac{1}{n} c_n(#x, #h)": "credit_limit(#x, #h)",
    "lim_n chosen(n, #x, #h)": "chosen_limit(#x, #h)",
    "lim_n mean_credit(n, #x, #h)": "mean_credit_limit(#x, #h)",
    "lim_T a_tight": "a_tight_limit",
    "lim_T a(T)": "a_tight_limit",
    "lim_T a_proof": "a_proof_limit",
    "lim_T tau(T)": "tau_limit",
    "lim_T p_miss(T)": "p_miss_limit",
    "lim_T gamma(#x)": "lam_for_large_T(0, #x)",
    "lim_T P(f̂ = f**)": "1 - p_miss_limit",
    "lim_n P(h_n(#x) != #h)": "1 - chosen_limit(#x, #h)",
    "lim_n E c_n(#x, #h)/n": "mean_credit_limit(#x, #h)",
    "lim_n E(c_n(#x, #h))/n": "mean_credit_limit(#x, #h)",
    "pi(D_0)": "E(D0(X))",
    "P(D_0)": "E(D0(X))",
    "1_{D_0}(#x)": "D0(#x)",
    "1_{h(#x) = #h}": "right(#h, #x)",
    "delta_{#x #z}": "delta(#x, #z)",
    "delta_{#x, #z}": "delta(#x, #z)",
    "lambda_0(#x)": "gamma(#x)",
    "lambda_{h(#x)}(#x)": "lam(#x)",
    "lambda_{h(#x)}": "lam(#x)",
    "theta_{h(#x)}(#x)": "theta(#x)",
    "theta_{h(#x)}": "theta(#x)",
    "r_{h(#x)}(#x)": "r(#x)",
    "r_{h(#x)}": "r(#x)",
    "P(f̂_j != f**)": "p_miss",
    "P(f̂^j != f**)": "p_miss",
    "P(f̂ = f**)": "1 - p_miss",
    "P(f̂_j = f**)": "1 - p_miss",
    # The paper asks only for some a(T). A bound in terms of the least one holds with any other.
    "a(#n)": "a_tight(T=#n)",
    "E (r_0^j(X) - r_0(X))^2": "a_tight",
    "E r_0^j(X)": "E(gamma(X))",
    "E r_0^j(#x)": "gamma(#x)",
    "Var(r_0^j(X))": "E(C(X, X) + gamma(X)^2) - E(gamma(X))^2",
    "Var r_0^j(X)": "E(C(X, X) + gamma(X)^2) - E(gamma(X))^2",
    "Var(r_0^j(#x))": "C(#x, #x)",
    "Var r_0^j(#x)": "C(#x, #x)",
    "Cov(r_0^j(#x), r_0^j(#z))": "C(#x, #z)",
    "M_{#x #z}": "M(#x, #z)",
    "M_{#x, #z}": "M(#x, #z)",
    "C_{#x #z}": "C(#x, #z)",
    "C_{#x, #z}": "C(#x, #z)",
    "tr(M)": "sum(M(x, x) for x)",
    "trace(M)": "sum(M(x, x) for x)",
    "tr M": "sum(M(x, x) for x)",
    "E c_#n(#x, #h)/#n": "mean_credit(#n, #x, #h)",
    "E c_#n(#x, #h)": "expected_credit(#n, #x, #h)",
    "E ĉ_#n(#x, #h)": "#n*nrla_mean_credit(#n, #x, #h)",
    "P(h_j(#x) = h(#x) for all j >= #n)": "lock_in(#n, #x)",
    "P(h_j(#x) = h(#x) for every j >= #n)": "lock_in(#n, #x)",
    "P(h_#n(#x) != #h)": "1 - chosen(#n, #x, #h)",
}
# τ_j compares the mean rewards after j cycles, and NRLA's is the next gain of all its credits.
RATIO_AFTER = (
    "rrla_reward({0})/sum(({0} + 1)*nrla_mean_credit({0} + 1, x, h)"
    " - ({0})*nrla_mean_credit({0}, x, h) for x, h)"
)
ALIASES |= {f"tau_{{{n}}}": RATIO_AFTER.format(n) for n in ("j", "n", "j + 1", "n + 1")}

SEMIDEFINITE = "for all w: 0 <= sum(sum(weight(w, x)*{0}(x, z)*weight(w, z) for z) for x)"
PHRASES = {
    **dict.fromkeys(["D_0 = ∅", "D_0 is empty"], "E(D0(X)) == 0"),
    **dict.fromkeys(["D_0 != ∅", "D_0 is nonempty", "D_0 is not empty"], "E(D0(X)) > 0"),
    "D_0 = S_X": "E(D0(X)) == 1",
    # Corollary 4.1's own definitions, with the sides exchanged, as they define nothing anew.
    "A = min_{x in D_0} r_0(x)": "min(r0(x) for x if x in D0) == A",
    "B = min_{x notin D_0} r_{h(x)}(x)": "min(r(x) for x if x notin D0) == B",
    "#f != f**": "is_rival(#f) == 1",
    "#f = f**": "is_rival(#f) == 0",
    **{
        f"{matrix} {predicate}": SEMIDEFINITE.format(matrix)
        for matrix in "MC"
        for predicate in ("⪰ 0", "is positive semidefinite", "is positive semi-definite", "is PSD")
    },
}

# The tests check these lists against generated problems.
INDEPENDENT_OF_T = {
    *("pi", "p", "rho", "R", "R_max", "r_h", "r0", "r", "r_f", "Gamma", "eta", "c0"),
    *("D0", "right", "is_model", "delta", "is_rival"),
}
INDEPENDENT_OF_V = INDEPENDENT_OF_T | {
    *("q", "p_miss", "gamma", "C", "a_tight", "a_proof", "lam", "lam_h", "theta", "theta_h")
}
NONNEGATIVE = {"p_miss", "a_tight", "a_proof", "theta", "theta_h", "q", "chosen"}
DEFINED_AT_CYCLE_ZERO = {
    *("chosen", "credit", "leader", "expected_credit", "turns", "lock_in"),
    *("nrla_chosen", "nrla_turns"),
}

EPSILON = lecture_fact_6.statement.indices["eps"]
ANY_REAL = martingale_facts.support.indices["s"]

DECLARATIONS = [
    Declarations(
        domain=PROBLEMS,
        conventions=replace(
            CONVENTIONS,
            sizes={"T": INDEPENDENT_OF_T, "V": INDEPENDENT_OF_V},
            nonnegative_names={*CONVENTIONS.nonnegative_names, *NONNEGATIVE},
            initial_values=frozenset({"c0"}),
            aliases=[Alias(*entry) for entry in ALIASES.items()],
            phrases=[Alias(*entry) for entry in PHRASES.items()],
        ),
        statements=[FURTHER_NAMES, CREDITS],
        variables=dict.fromkeys("nmj", CYCLE),
        default_variables={
            "s": Index(lambda _: SAMPLE_REALS, coq=Every("R")),
            "eps": Index(
                lambda _: [value for value in SAMPLE_REALS if value > 0],
                coq=Every.within(Range("real", 0, low_open=True)),
            ),
        },
        input_letters="ywijuv",
        total_names=DEFINED_AT_CYCLE_ZERO,
        abbreviations=RUN_ABBREVIATIONS,
    ),
    Declarations(
        domain=TREES,
        conventions=Conventions(nonnegative_names={"m", "c"}),
        statements=[MARTINGALE],
        variables={"eps": EPSILON, "t": EPSILON, "s": ANY_REAL, "lam": ANY_REAL},
        total_names={"rises_less", "rises_more", "falls_more", "within", "within_twice"},
        abbreviations=PATH_ABBREVIATIONS,
        summarized_instances=LONG_WALKS,
    ),
]
