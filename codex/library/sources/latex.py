"""A BibTeX value as plain text.

Exports are not valid LaTeX: they leave `%`, `&` and `$` bare. So only the commands are decoded.
"""

import re
from functools import lru_cache

from codex.library.sources.entry import SCRIPTS

LETTER = r"(?:\\[ij]\b\s*|[^\W\d_])"
COMMAND = re.compile(
    rf"""(?P<accent>\\(?:["'`^~=.]|[bcdHkruv](?![a-zA-Z]))\s*(?:\{{{LETTER}\}}|{LETTER}))"""
    r"|\\(?P<word>[a-zA-Z]+)\s*|\\(?P<sign>.)|[{}]",
    re.DOTALL,
)
MATH = re.compile(r"\$(?<!\\.)(?![\s\d][^$\\^_]*\$)((?:\\.|[^$\\])+)\$")  # not "$5 to $10"
MATH_SCRIPT = re.compile(r"(?<!\\)([_^])(?:\{([^{}]*)\}|(\w))")
TEXT_SCRIPT = re.compile(r"\\text(sub|sup)(?:er)?script\s*\{([^{}]*)\}")
TIE = re.compile(r"~(?<=[\w.}]~)(?=[\w{\\])")
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}
LIGATURE = re.compile("|".join(LIGATURES))
UNSEEN = re.compile(r"\\vphantom\{\\?.\}|\\href\s*\{[^{}]*\}")
SIGNS = {"\\": " ", ",": " ", ";": " ", "-": "", "/": "", "!": ""}
# Commands that pylatexenc lacks or gets wrong.
WORDS = {
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textasciicircum": "^",
    "par": " ",
    "textunderscore": "_",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "BibTeX": "BibTeX",
}


def decode(value: str) -> str:
    value = MATH.sub(lambda math: f"{{{MATH_SCRIPT.sub(math_script, math[1])}}}", value)
    value = TEXT_SCRIPT.sub(lambda script: script[2].translate(SCRIPTS[script[1]]), value)
    value = LIGATURE.sub(lambda found: LIGATURES[found[0]], TIE.sub(" ", UNSEEN.sub("", value)))
    return decode_commands(value)


def decode_commands(value: str) -> str:
    return COMMAND.sub(command, value)


def math_script(script: re.Match[str]) -> str:
    return (script[2] or script[3] or "").translate(SCRIPTS["sub" if script[1] == "_" else "sup"])


def command(found: re.Match[str]) -> str:
    if found["accent"]:
        return symbol(found["accent"])
    if word := found["word"]:
        return WORDS.get(word) or symbol(f"\\{word}")
    return SIGNS.get(found["sign"], found["sign"] or "")


@lru_cache(maxsize=2**12)
def symbol(latex: str) -> str:
    """What a command prints by itself: nothing, for one that only dresses its argument."""
    from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

    if latex[1:].isalpha():
        spec = get_default_latex_context_db().get_macro_spec(latex[1:])
        text = spec and spec.simplify_repl
        return text if isinstance(text, str) and "%" not in text else ""
    return str(LatexNodes2Text().latex_to_text(latex))
