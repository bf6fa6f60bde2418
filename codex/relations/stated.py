"""Whether a sentence asserts what the classifier found in it."""

import re
from collections.abc import Sequence

from codex.relations.pairs import Pair, spaced

INDUCES = "induces"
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
CAUSE_WORDS = 10  # before the first mention
MEASURED = re.compile(
    r"(?:level|status|resistance|supplement\w*|deficiency|insufficiency|depletion) "
)
STUDIED = re.compile(r"(?:association|relation|relationship|link) between (?:\S+ ){0,3}$")
BENEFIT = re.compile(
    r"\b(?:lower|reduc|decreas|prevent|protect|attenuat|alleviat|reliev|improv|ameliorat|rescu"
    r"|remission|less|fewer)"
    r"\w* (?:(?!induced|caus|but |and )\S+ ){0,4}$"
)
LACKING = re.compile(r"\b(?:low|lower|reduced|decreased) (?:\S+ )?(?:level|intake) of $")
LESSENED = re.compile(r"\b(?:low|lower|reduc|decreas)\w* (?:the )?(?:risk|incidence|rate) of $")
TREATED_AFTER = re.compile(r"\b(?:after|following) (?:the )?(?:development|onset|diagnosis) of $")


def is_asserted(relation_type: str, pair: Pair) -> bool:
    if relation_type in ATTRIBUTES:
        return True
    return not is_denied(pair) and (relation_type != INDUCES or _is_causal(pair))


def is_denied(pair: Pair) -> bool:
    """Or only asked about."""
    before, between, after = map(spaced, (pair.before, pair.between, pair.after))
    if DENIED.search(between) or DENIED_AFTER.match(after) or CONTRAST.search(between):
        return True
    # `Naloxone did not reverse morphine-induced apnea` denies something else.
    return bool(DOUBTED_BEFORE.search(before)) and not (
        COMPOUND.fullmatch(between) and not before.endswith(("no ", "no evidence of "))
    )


def is_reversed(pair: Pair) -> bool:
    """Whether the chemical prevents the disease, follows it, or causes it by being scarce."""
    before, between = spaced(pair.before), spaced(pair.between)
    if pair.head < pair.tail:
        return bool(LACKING.search(before) or TREATED_AFTER.search(between))
    return bool(LESSENED.search(before) or LACKING.search(between))


def is_absent(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether the words around one mention deny it: `no rash was seen`."""
    return bool(DOUBTED_BEFORE.search(spaced(before)) or DENIED_AFTER.match(spaced(after)))


def _is_causal(pair: Pair) -> bool:
    """The corpus says which abstracts state a side effect, but not which of their sentences do."""
    before, between, after = map(spaced, (pair.before, pair.between, pair.after))
    return (
        bool(CAUSE.search(spaced(pair.before[-CAUSE_WORDS:]) + between + after))
        and not BENEFIT.search(between)
        and not MEASURED.match(between if pair.head < pair.tail else after)
        and not STUDIED.search(before)
    )
