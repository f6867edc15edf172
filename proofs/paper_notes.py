"""The paper's notation and misprints, and its numbered items that make no claim.

The paper was read as text extracted from its PDF. Plain artifacts of that, such as the many lost
">" signs, are not listed. A slip that could be either is marked.
"""

from proofs.remark_3_3 import PAST_T0_HOEFFDING, PAST_T0_NON_INCREASING
from rrla.ledger import GlossaryEntry, Misprint, NothingToCheck, Restatement, Source, load_sections
from rrla.ledger.notes import ClosingRemark
from rrla.ledger.problems import NO_TIES, PAST_T0, PAST_T0_PROOF

TEXT = load_sections(__file__)

GLOSSARY = [
    GlossaryEntry(
        r"$\pi(x)$, $\rho(x, y)$",
        "the probability of the input $x$, and of that input with the label $y$. For a function "
        r"of $x$, $\mathrm{E}$ is the mean under $\pi$.",
        ["pi", "rho"],
    ),
    GlossaryEntry(
        "$T$, $V$",
        "the numbers of training and of validation points in each cycle.",
        ["T", "V"],
    ),
    GlossaryEntry(
        "$R(x, u, y, h)$",
        "the reward of advisor $h$ for the answer $u$ at $x$ when the label is $y$. The model is "
        r"$h = 0$, and the experts are $h = 1, \dots, k$.",
        ["R"],
    ),
    GlossaryEntry(
        r"$\Gamma$, $f^{\ast\ast}$, $\hat{f}_j$",
        r"$\Gamma(f)$ is the model's expected reward with the predictor $f$. In the class $F$, "
        r"$f^{\ast\ast}$ maximises it, and $\hat{f}_j$ (or $\hat{f}$) maximises the reward on the "
        "training sample of cycle $j$.",
        ["Gamma", NO_TIES.name],
    ),
    GlossaryEntry(
        r"$\Gamma_T$, $f^{\ast}$, MISE",
        r"$\Gamma_T(f)$ is the average reward of $f$ on a training sample of $T$ points. In "
        r"Section 1.2, $f^{\ast}$ has the least expected loss among all functions, and the MISE "
        r"(mean integrated squared error) of $f$ is $\mathrm{E}\Vert f(X) - Y\Vert^2$.",
        in_corrigendum=False,
    ),
    GlossaryEntry(
        "$r_h(x)$, $r_0^j(x)$",
        r"the mean reward at $x$ of advisor $h$, where the model is taken to be $f^{\ast\ast}$; "
        r"and that of $\hat{f}_j$.",
        ["r_h", "r0", "r"],
    ),
    GlossaryEntry(
        r"$\gamma(x)$, $\lambda_h(x)$",
        r"$\gamma(x)$ is the mean of $r_0^j(x)$ over the training sample. The drift "
        r"$\lambda_h(x)$ is $\gamma(x)$ for the model, and $r_h(x)$ for an expert.",
        ["gamma", "lam_h"],
    ),
    GlossaryEntry(
        r"(H1), $h(x)$, $D_h$, $\Lambda_h$",
        "at each $x$, one advisor $h(x)$ has $r_h(x) > 0$, and all others have $r_h(x) < 0$. "
        r"$D_h$ is the set of the $x$ with $h(x) = h$, and $\Lambda_h$ that of the $x$ with "
        r"$\lambda_h(x) > 0$.",
        ["(H1)"],
    ),
    GlossaryEntry(
        r"$\lambda$, $r$",
        r"with no index, $\lambda_h$ and $r_h$ at $h = h(x)$.",
        ["lam"],
        ours=True,
    ),
    GlossaryEntry(
        r"$c_n(x, h)$, $h_n(x)$, $\nu_n(h)$",
        "the credit of $h$ at $x$ after $n$ cycles; the advisor with the most, who has the next "
        "turn at $x$; and the share of the first $n$ turns that $h$ has had.",
        ["credit_limit", "lead_limit"],
    ),
    GlossaryEntry(
        r"$\theta_h(x)$",
        r"the mean of $h$'s squared reward at $x$. As printed, $Y$ is not conditioned on $X = x$.",
    ),
    GlossaryEntry(
        r"$\Delta_i$, $M_n$",
        "martingale differences, and the sum of the first $n$ of them.",
    ),
    GlossaryEntry(
        r"$a(T)$, $\eta$, $T_0$",
        r"Lemma 3.1 gives some $a(T) \to 0$ that bounds $\mathrm{E}(r_0^j(X) - r_0(X))^2$. With "
        r"$\eta$ the least $|r_0(x)|$, Remark 3.3 takes $T_0$ to be the first $T$ with "
        r"$a(T) < \eta^2\,\pi(x)$ for all $x$.",
        ["eta"],
    ),
    GlossaryEntry(
        "Choices of $a(T)$",
        "the least is that mean square itself. The proof's is "
        r"$4R_{\max}^2\,\mathrm{P}(\hat{f} \ne f^{\ast\ast})$, where $R_{\max}$ is the largest "
        r"$|R|$. Hoeffding's, which is nonincreasing, is $4R_{\max}^2$ times the sum of "
        r"$\exp(-T\,(\Gamma(f^{\ast\ast}) - \Gamma(f))^2/(8R_{\max}^2))$ over the "
        r"$f \ne f^{\ast\ast}$.",
        [h.name for h in (PAST_T0, PAST_T0_PROOF, PAST_T0_HOEFFDING, PAST_T0_NON_INCREASING)],
        ours=True,
    ),
    GlossaryEntry(
        r"$\hat{c}_n(x, h)$, $\hat{g}_j$, $\tau$",
        "the credits and the fit under NRLA, which keeps every training point; and the limit of "
        r"$\tau_j$, the ratio of RRLA's mean reward in cycle $j$ to NRLA's.",
        ["nrla_limit", "tau"],
        ours=True,
    ),
    GlossaryEntry(
        "(S)",
        r"$\gamma(x)$ has the strict sign of $r_0(x)$ at every $x$. The name is ours. It holds "
        r"for $T \ge T_0$ once Remark 3.3 is repaired.",
        ["(S)"],
        ours=True,
    ),
    GlossaryEntry(
        r"$1_B$, $1\{B\}$",
        "1 on the event or set $B$, and 0 elsewhere.",
        ["D0", "right", "is_model", "delta", "is_rival"],
    ),
]

RESTATED = [
    Restatement(
        "remark-3.3",
        ["the signs, with the least a(T)"],
        TEXT["remark-3.3"],
    ),
    Restatement(
        "theorem-3.1",
        ["the credits"],
        TEXT["theorem-3.1"],
    ),
    Restatement(
        "theorem-3.2",
        ["M"],
        TEXT["theorem-3.2"],
    ),
    Restatement(
        "theorem-4.1",
        ["the limit"],
        TEXT["theorem-4.1"],
    ),
]

UNCHANGED = [
    Restatement(
        "equation-5",
        ["the display"],
        TEXT["equation-5"],
    ),
    Restatement(
        "equation-6",
        ["h(x) keeps the lead"],
        TEXT["equation-6"],
    ),
    Restatement(
        "equation-8",
        ["A has chance 0"],
        TEXT["equation-8"],
    ),
    Restatement(
        "remark-3.6",
        ["the other entries are 0"],
        TEXT["remark-3.6"],
    ),
    Restatement(
        "theorem-4.2",
        ["as a ratio", "as a loss"],
        TEXT["theorem-4.2"],
    ),
    Restatement(
        "corollary-4.1",
        ["(i)"],
        TEXT["corollary-4.1"],
    ),
    Restatement(
        "remark-4.7",
        ["T is large"],
        TEXT["remark-4.7"],
    ),
]

PAPER = Source(
    key="paper",
    title="From elementary martingale calculus to rigorous properties of mixtures of experts",
    citation="B. Ghattas and G. Perera, From elementary martingale calculus to rigorous properties "
    "of mixtures of experts, Boletín de la Asociación Matemática Venezolana XIII(2), 2006.",
    subject=TEXT["Subject"],
    conclusion=TEXT["Conclusion"],
    main_results=["theorem-3.1", "theorem-3.2", "theorem-4.1", "theorem-4.2", "corollary-4.1"],
    opening=TEXT["Opening"],
    conventions=TEXT["Conventions"],
    glossary=GLOSSARY,
    restated=RESTATED,
    unchanged=UNCHANGED,
    minor_points=TEXT["Smaller points"],
    closing_remarks=[
        ClosingRemark(
            "A remark on non-stationary data", TEXT["Non-stationary data"], "beyond-recovery"
        )
    ],
)

UNSURE = " (or an artifact of text extraction)"

# Location, printed, meant
MISPRINTS = [
    (r"Section 1.2, $\rho(A \times B)$", r"$p(dy/x)\,\pi(dx)\,dx$", r"$p(dy/x)\,\pi(dx)$"),
    (
        r"Sections 1.2 and 2, the types of $L$, $f$, $f^{\ast}$ and $R$",
        r"$\Longrightarrow$",
        r"$\to$" + UNSURE,
    ),
    (r"Section 1.2, the definition of $f^{\ast}$", "a.s. with respect to $u$", "for every $u$"),
    (
        "Section 1.2, the empirical minimiser",
        r"$f_n = \operatorname{argmin}$",
        r"$\hat{f}_n = \operatorname{argmin}$" + UNSURE,
    ),
    ("Section 2, the advisors", "the function $f_j$ selected in $F$", r"$\hat{f}_j$" + UNSURE),
    ("Section 2, the credit matrix", r"$x \in S_x$", r"$x \in S_X$" + UNSURE),
    (
        "Section 2, the most credible advisor",
        "$h_i(x)$ and $c_i(x, h)$",
        "$h_j$ and $c_j$" + UNSURE,
    ),
    ("Section 2, the validation sequence", r"$(X\,Y)$", "$(X, Y)$" + UNSURE),
    (
        "Before Lemma 3.1",
        "the dependence on $T$ of $r_0$",
        r"of $\gamma$, as $r_0$ does not depend on $T$",
    ),
    (
        "Proof of Lemma 3.1",
        r"$\delta = \frac{1}{2}(\Gamma(f^{\ast\ast} - C))$",
        r"$\delta = \frac{1}{2}(\Gamma(f^{\ast\ast}) - C)$",
    ),
    ("Lemma 3.2", r"$j \in \mathbb{I}$", r"$j \in \mathbb{N}$" + UNSURE),
    ("Remark 3.3", r"$r_0(x) < -\eta$", r"$r_0(x) \le -\eta$, as $\eta$ is attained" + UNSURE),
    ("Remark 3.3, the last display", r"$h = 1, \dots, 0$", r"$h = 1, \dots, k, 0$"),
    (r"Proof of Theorem 3.1, $F_j$ and $\nu_n$", "cycles from 1, then from 0", "from 0 in both"),
    ("Proof of Theorem 3.1, the credit's step", "$h(X_i) = h$", "$h_j(X_i) = h$" + UNSURE),
    (
        "Proof of Theorem 3.1, an expert's mean step",
        r"$\mathrm{E}\{R\,1\{X = x\}\,1\{x \in U\}\}$",
        "the same, given $F_j$",
    ),
    (r"Proof of Theorem 3.1, $\Delta_j$ for an expert", r"for $h \le k$", r"for $1 \le h \le k$"),
    (
        "Proof of Theorem 3.1, three displays of the mean step",
        r"$\gamma(x)$, $\gamma(x)\,1\{x \in U\}$ and $\lambda_h(x)\,1\{x \in U\}$",
        r"each times $\pi(x)$",
    ),
    (
        r"Proof of Theorem 3.1, $\Delta_j$ for every advisor",
        r"for $h \le 0$",
        r"for $h \ge 0$" + UNSURE,
    ),
    ("Proof of Theorem 3.1, b)", r"the limit as $x \to 0$", r"as $n \to \infty$" + UNSURE),
    ("Proof of Theorem 3.1, after b)", r"$\mu_n(h(x))$", r"$\nu_n(h(x))$"),
    ("Proof of Theorem 3.1, after (6)", "By Remark 3.4", "By Remark 3.3"),
    (
        "Proof of Theorem 3.1, the display after (6)",
        r"$c/n_1 - \lambda \pi \nu$",
        r"$c/n_1 > \lambda \pi \nu$" + UNSURE,
    ),
    (
        "Proof of Theorem 3.1, after (7)",
        r"$\mathrm{E}(\dots \,\}$",
        r"$\mathrm{E}\{\dots \,\}$" + UNSURE,
    ),
    (r"Theorem 3.2, $\theta_0$", r"$R(x, \hat{f}^1(x), Y, h)$", r"$R(x, \hat{f}^1(x), Y, 0)$"),
    ("Proof of Theorem 3.2, step a)", "a sum from $j = 1$ to $n$", "from 0 to $n - 1$, as in b)"),
    (
        "Proof of Theorem 3.2, b)",
        r"$(1/n)\,\sum 1\{x \in U\}\,1\{h = h(x)\}$",
        r"$(1/n)\,\sum 1\{x \in U\} - 1\{h = h(x)\}$" + UNSURE,
    ),
    (
        "Proof of Theorem 3.2, the second indicator",
        r"$1\{X_s, x^{\ast}, h^{\ast}\}$",
        r"$1\{X_t, x^{\ast}, h^{\ast}\}$",
    ),
    ("Before Theorem 4.2", "Theorem 3.1 and 3.2", "Theorems 3.1 and 4.1"),
    ("Proof of Theorem 4.2, the experts' two sums", "from $h = 0$", "from $h = 1$"),
    ("Proof of Theorem 4.2, the model's sum", "$R(x, f(x), y, h)$", "$R(x, f(x), y, 0)$"),
    ("Proof of Theorem 4.2", r"$\mathrm{P}(h_j(x) = x)$", r"$\mathrm{P}(h_j(x) = h)$"),
    ("Proof of Theorem 4.2", "using Theorem 3.2", "using Theorem 4.1"),
    (
        "Proof of Theorem 4.2, NRLA's limit",
        "$R(X, f_j(X), Y, h_j(X))$",
        r"$R(X, g_j(X), Y, \hat{h}_j(X))$",
    ),
    ("Corollary 4.1, three times", "Theorem 3.4", "Theorem 4.2"),
]

# Punctuation and spelling. Grammar is left alone.
TRIFLES = [
    ("Section 2, the prediction at step $j$", r"(recalling that $\dots$", "a closing parenthesis"),
    ("Remark 2.2", "the most credible expert", "advisor: it may be the model"),
    ("Remark 3.1", "Observe that if for a given value", "Observe that for a given value"),
    (
        "Proof of Lemma 3.1, and from Theorem 3.2 on",
        r"$\hat{f}^j$ and $\hat{f}^1$",
        r"$\hat{f}_j$ and $\hat{f}_1$, as defined",
    ),
    ("Proof of Lemma 3.1 (iii)", "$p(y/x)$)", "$p(y/x)$"),
    (
        "Proof of Lemma 3.1 (iv)",
        r"$\Vert r_0^j(X) - r_0(X))\Vert$",
        r"$\Vert r_0^j(X) - r_0(X)\Vert$",
    ),
    ("Theorem 3.2", "a comma between the two terms of $M$", "no comma"),
    (
        "Theorem 4.2 and Corollary 4.1",
        r"$\lambda_h(X)$ and $r_h(X)$ with no argument",
        "each taken at $X$",
    ),
    ("Section 4", "Remark 4.7", "Remark 4.1: it is the section's only remark"),
    (
        "Section 1, spelling",
        "appliable, rigurous, mesurable, loose, perfomance",
        "applicable, rigorous, measurable, lose, performance",
    ),
    (
        "Section 2, spelling",
        "ammount, trough, its a, familly, asigned, the the",
        "amount, through, is a, family, assigned, the",
    ),
    (
        "Section 3, spelling",
        "differents, A to subset, is suffices",
        "different, A the subset, it suffices",
    ),
    ("Section 4, spelling", "clearity, correspondig, allways", "clarity, corresponding, always"),
    ("References, spelling", "Bandwith, apper, Fraude, Barnff", "Bandwidth, appear, Fraud, Banff"),
]

# Location, reason
NOTHING_TO_CHECK = [
    ("Remark 1.2", "It defines an expert, and the answer that MAP takes from one."),
    ("Remark 2.1", "It explains why rewards may depend on the advisor."),
    ("(H1)", "It is a hypothesis, and is tested on each problem that a statement is checked on."),
    ("Remark 3.2", "There is none: the numbering goes from Remark 3.1 to Remark 3.3."),
    ("Remark 3.4", r"It repeats that Theorem 3.1 takes a fixed $T \ge T_0$."),
]

notes = [
    PAPER,
    *(Misprint("paper", *entry, minor=entry[2].endswith(UNSURE)) for entry in MISPRINTS),
    *(Misprint("paper", *entry, minor=True) for entry in TRIFLES),
    *(NothingToCheck("paper", *entry) for entry in NOTHING_TO_CHECK),
]
