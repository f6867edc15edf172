"""The lecture's notation and misprints, and its numbered items that have no module of their own."""

from functools import partial

from rrla.ledger import GlossaryEntry, Misprint, NothingToCheck, Restatement, Source, load_sections

TEXT = load_sections(__file__)

misprint = partial(Misprint, "lecture")
item = partial(NothingToCheck, "lecture")

LECTURE = Source(
    key="lecture",
    title="Doob martingales and online learning",
    citation="O. Dekel, with K. Mohan as scribe, Doob martingales and online learning, CSE522 "
    "Learning Theory, Lecture 15, 22 February 2011.",
    subject=TEXT["Subject"],
    conclusion=TEXT["Conclusion"],
    main_results=["lecture-theorem-7"],
    minor_points=TEXT["Smaller points"],
    opening=TEXT["Opening"],
    conventions=TEXT["Conventions"],
    glossary=[
        GlossaryEntry(
            "$U_i$, $W_i$, $m$",
            r"$W_0, \dots, W_m$ is a process in which $W_i$ is a function of the variables "
            r"$U_1, \dots, U_i$. It is the Doob martingale of $f$ if "
            r"$W_i = \mathrm{E}[f(U_1, \dots, U_m) \mid U_1, \dots, U_i]$.",
            ["m", "rises_less", "rises_more", "within", "within_twice"],
        ),
        GlossaryEntry(
            "$l$, $h_i$, $f(S)$",
            "the loss, which lies in $[0, c]$ in Theorem 7; the hypothesis after $i$ rounds; and "
            r"the average risk $l(h_{i-1};\,D)$ less the average loss, over a sample $S$ drawn "
            "from $D$.",
        ),
    ],
    restated=[
        Restatement(
            "lecture-fact-6",
            ["the first bound", "the first bound, read with “>”"],
            TEXT["lecture-fact-6"],
        ),
        Restatement("lecture-theorem-7", ["(8)"], TEXT["lecture-theorem-7"], displayed=False),
    ],
)

notes = [
    LECTURE,
    misprint(
        "Section 1, the expectation",
        r"a sum over $z \in \Omega$",
        "a sum over the values $z$ of $Z$",
    ),
    misprint(
        "Example 3, last line", r"the sum of $U_i$ over $j = 1, \dots, i$", "the sum of $U_j$"
    ),
    misprint("Fact 6, both bounds", r"$\varepsilon$, with no condition", r"$\varepsilon \ge 0$"),
    misprint(
        "Fact 6 and Theorem 7",
        r"for all $\delta > 0$",
        r"for $0 < \delta \le 1$, where the root is real",
    ),
    misprint("Section 4 and Theorem 7", r"$S \in D^m$", "$S$ drawn from $D^m$"),
    item("Equation (1)", "It defines $X$ and $Y$, and is the hypothesis of Example 1."),
    item("Equation (2)", "It is checked with Example 1."),
    item("Equation (3)", "It is the proof of Lemma 1."),
    item(
        "Definition 2 and (4)",
        "It defines a martingale.",
    ),
    item(
        "Equations (5) and (6)",
        "They define the walk, and are the hypothesis of Example 3.",
    ),
    item(
        "Definition 3",
        "It defines the Doob martingale.",
    ),
    item(
        "Definition 5",
        "It defines bounded differences.",
    ),
    item("Equation (7)", "It is checked with Fact 6."),
    item(
        "Section 4, steps 1 and 2",
        "They define online learning.",
    ),
    item("Equations (8) and (9)", "They are checked with Theorem 7."),
]
