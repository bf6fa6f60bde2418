"""Telling a chemical formula from an acronym."""

import re

ELEMENT = (
    "A[glrsu]|B[aeir]?|C[adelorsu]?|Fe?|G[ade]|H[eg]?|I[nr]?|K|L[ai]|M[gno]|N[abi]?|O|P[bdt]?"
    "|R[bhu]|S[beinr]?|T[eil]|V|W|Z[nr]"
)
# H3N2 is a strain of influenza.
FORMULA = re.compile(rf"(?!H\d+N\d)(?:(?:{ELEMENT})(?:[2-9₂-₉]|[1-9₁-₉][\d₀-₉])?)+")
CHARGE = re.compile(r"(?:[²³]?[⁺⁻]|\(?[23]?\+\)?)$")
# Other formulas of one element are as often a variable, a grade or a surname: K, P2, Li.
SIMPLE_FORMULA = re.compile(r"Na|Ca|Mg|Zn|Cu|Fe|Cl|Pb|Cd|Hg|Mn|Cr|[HNO][2₂]|O[3₃]")
ACRONYM = re.compile(r"[A-Z]+[sc]?")  # HCV, VOCs and BSc could be formulas, but are not


def is_formula(text: str) -> bool:
    body = CHARGE.sub("", text)
    if not FORMULA.fullmatch(body):
        return False
    if body != text or SIMPLE_FORMULA.fullmatch(body):
        return True
    return sum(map(str.isupper, body)) > 1 and not ACRONYM.fullmatch(body)
