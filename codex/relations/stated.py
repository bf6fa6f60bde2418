"""Whether a sentence asserts what the classifier found in it."""

import re

from codex.relations.pairs import Pair

# These describe a name, and hold whatever the sentence goes on to say of it.
ATTRIBUTES = frozenset(["has_version", "has_url", "has_license", "has_developer", "has_grant"])

# The patterns match word keys, which have no plural and American spelling.
DENIAL = (
    r"(?:not(?! only)|no|never|neither|nor|none|cannot|n ['’] t|\w+n ['’] t|without"
    r"|fail|failed|unable|unlikely|unrelated|lack|lacked|absence|rather than|instead of|unlike)"
)
DENIED = re.compile(rf"\b{DENIAL} ")
DOUBTED_BEFORE = re.compile(rf"\b(?:{DENIAL}|whether) (?:(?![,;:] |but |although |while )\S+ )*$")
DENIED_AFTER = re.compile(
    r"(?:was|were|is|are|has|have|could) (?:not|never) (?:been |be )?"
    r"(?:observed|seen|found|detected|reported|confirmed|shown|noted) |did not (?:occur|develop) "
)
CONTRAST = re.compile(r", (?:wherea|while) ")
COMPOUND = re.compile(r"(?:[-‐–] )?(?:(?:induced|associated|related) |(?:subunit )?of (?:the )?)?")
CAUSE = re.compile(
    r"\b(?:induc|caus|associat|relat|due to|after|following|during|develop|side effect|adverse"
    r"|toxic|\w+toxic|risk|produc|provok|evok|elicit|trigger|result|le(?:a)?d(?:ing)? to"
    r"|secondary to|complicat|attribut|occur|experienc|receiv|taking|overdose|exposure|poison"
    r"|precipitat|incidence|linked|responsible)"
)
MEASURED = re.compile(r"(?:level|status|deficiency|insufficiency|depletion) ")
STUDIED = re.compile(r"(?:association|relation|relationship|link) between (?:\S+ ){0,3}$")
BENEFIT = re.compile(
    r"\b(?:lower|reduc|decreas|prevent|protect|attenuat|alleviat|reliev|improv|ameliorat|remission)"
    r"\w* (?:(?!induced|caus|but |and )\S+ ){0,4}$"
)


def is_asserted(relation_type: str, pair: Pair) -> bool:
    if relation_type in ATTRIBUTES:
        return True
    before, between, after = (
        "".join(f"{word} " for word in words) for words in (pair.before, pair.between, pair.after)
    )
    if DENIED.search(between) or DENIED_AFTER.match(after) or CONTRAST.search(between):
        return False
    # `Naloxone did not reverse morphine-induced apnea` denies something else.
    if DOUBTED_BEFORE.search(before) and not (
        COMPOUND.fullmatch(between) and not before.endswith(("no ", "no evidence of "))
    ):
        return False
    # The corpus says which abstracts state a side effect, but not which of their sentences do.
    return relation_type != "induces" or (
        bool(CAUSE.search(before + between + after))
        and not BENEFIT.search(between)
        and not MEASURED.match(between if pair.head < pair.tail else after)
        and not STUDIED.search(before)
    )
