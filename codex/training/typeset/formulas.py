"""Random mathematics, each formula spelt for TeX, for Typst and as plain text."""

from random import Random

from codex.training.typeset.paper import Formula

GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "θ": "theta", "λ": "lambda"}
GREEK |= {"μ": "mu", "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "ω": "omega", "Δ": "Delta"}

# Each @ is filled with a smaller term, and each # with a letter.
INLINE = [
    Formula("#_{#}", "#_#", "##"),
    Formula("#^{2}", "#^2", "#2"),
    Formula("#_{#}^{#}", "#_#^#", "###"),
    Formula("#(@)", "# (@)", "#(@)"),
    Formula("@ + @", "@ + @", "@+@"),
    Formula("@ - @", "@ - @", "@−@"),
    Formula("@ @", "@ @", "@@"),
    Formula(r"P(@ \mid #)", "P(@ | #)", "P(@|#)"),
    Formula(r"\log @", "log @", "log @"),
    Formula(r"\mathbf{W} @", "upright(bold(W)) @", "W@"),
    Formula(r"\mathrm{score}(#, #)", 'op("score")(#, #)', "score(#,#)"),
]
DISPLAYED = [
    Formula(r"\frac{@}{@}", "frac(@, @)", "@/@"),
    Formula(r"\frac{1}{#} @", "frac(1, #) @", "1/# @"),
    Formula(r"\sum_{#=1}^{#} @", "sum_(#=1)^# @", "∑#=1# @"),
    Formula(r"\prod_{#} @", "product_# @", "∏# @"),
    Formula(r"\int_0^{\infty} @ \,d#", "integral_0^oo @ dif #", "∫0∞ @ d#"),
    Formula(r"\exp\left(@\right)", "exp(@)", "exp(@)"),
    Formula(r"\sqrt{@}", "sqrt(@)", "√@"),
    Formula(r"\max_{#} \left[@\right]", "max_# [@]", "max# [@]"),
    Formula(r"\frac{\partial #}{\partial #} + @", "frac(partial #, partial #) + @", "∂#/∂# + @"),
]
RELATIONS = [
    Formula("# = @", "# = @", "#=@"),
    Formula("@ = @", "@ = @", "@=@"),
    Formula("#(#) = @ + @", "# (#) = @ + @", "#(#)=@+@"),
    Formula(r"@ \leq @", "@ <= @", "@≤@"),
]
CASES = Formula(
    r"#_{#} = \begin{cases} @ & \text{if } # > 0 \\ 0 & \text{otherwise} \end{cases}",
    '#_# = cases(@ & "if" # > 0, 0 & "otherwise")',
    "##=@ if #>0 0 otherwise",
)


def inline_formula(random: Random) -> Formula:
    return _filled(random.choice(RELATIONS[:1] + INLINE), INLINE, 1, random)


def displayed_formula(random: Random) -> Formula:
    outer = CASES if random.random() < 0.08 else random.choice(RELATIONS)
    return _filled(outer, random.choice([INLINE, INLINE + DISPLAYED, DISPLAYED]), 2, random)


def _filled(pattern: Formula, terms: list[Formula], depth: int, random: Random) -> Formula:
    tex, typst, plain = pattern.tex, pattern.typst, pattern.plain
    for hole in [character for character in plain if character in "@#"]:
        if hole == "@" and depth:
            part = _filled(random.choice(terms), terms, depth - 1, random)
        else:
            part = _letter(random)
        tex, typst = tex.replace(hole, part.tex, 1), typst.replace(hole, part.typst, 1)
        plain = plain.replace(hole, part.plain, 1)
    return Formula(tex, typst, plain)


def _letter(random: Random) -> Formula:
    letter = random.choice([*"abcdfgijkmnpqrstwxyzAELNST", *GREEK])
    return Formula(rf"{{\{GREEK[letter]}}}" if letter in GREEK else letter, letter, letter)
