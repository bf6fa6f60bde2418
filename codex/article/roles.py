"""What a section is for, from its title."""

import re

from codex.document import Role
from codex.layout.cues import unnumbered

BACK_TITLES: dict[Role, str] = {
    "references": r"references?( and notes| cited)?$|bibliograph\w+$|(literature|works) cited"
    r"|refer[eê]ncias",
    "acknowledgements": r"ac?know?ledge?ments?|agradeci",
    "funding": r"(sources? of )?funding( (sources?|statement|information|support|and \w+))?$"
    r"|financial (support|disclosure)|grant (support|information)|role of the funding",
    "conflicts": r"(declarations? of |potential )?(competing|conflicts? of|conflicting)"
    r"( financial)? interests?|declarations? of interests?|disclosures?( statement)?$",
    "contributions": r"(credit )?author(s|ship)?\W{0,2}s? ?contributions?|contributors$"
    r"|authorship$|contributions? of (the )?authors",
    "availability": r"(data|code|software)( and \w+)? (availab|accessib|sharing statement)"
    r"|availability of (\w+ )?(data|code)",
    "ethics": r"ethics? (approval and|declarations?)|consent (for|to) (publi|partic)"
    r"|(institutional review board|informed consent) statement|compliance with ethic"
    r"|ethic(s|al) approval$|patient consent( for publication)?$",
    "abbreviations": r"(list of )?abbreviations|nomenclature$|glossary$",
    "supplement": r"(electronic )?supp(lementa(ry|l)|orting) (material|information|data|files?)"
    r"|additional files?",
    "notes": r"(statements and )?declarations$|publisher.s note|provenance and peer|open access$"
    r"|author(s?\W{0,2}|\Ws) (details|affiliations?|information)$|pre-publication history"
    r"|additional information$|orcid( ids?)?$|(end|foot)notes$",
    "appendix": r"appendi(x|ces)\b",
}
BODY_TITLES: dict[Role, str] = {
    "introduction": r"introdu[cçk]|background$|motivation$",
    "related_work": r"(background and )?(related|previous|prior) (work|research)|literature review"
    r"|state of the art",
    "methods": r"((materials?|patients?|subjects?|participants|data|research design) (and|&|e) )?"
    r"m[eé]th?od(s|os?|olog(y|ia))?( (and|&) \w+)?$|experimental( section| procedures?| methods)?$",
    "results": r"result(s|ados)?( (and|&) \w+)?$|findings$|experiments$|evaluation$",
    "discussion": r"(general )?discus(sion|são|ión)( (and|&) \w+)?$",
    "conclusion": r"conclu(sions?|ding remarks|são|sões|siones)\b|summary and (conclu|outlook)",
}
TITLES = re.compile(
    "|".join(f"(?P<{role}>{titles})" for role, titles in (BACK_TITLES | BODY_TITLES).items())
)
ROLES = {str(role): role for role in BACK_TITLES | BODY_TITLES}


def role_of(title: str) -> Role | None:
    match = TITLES.match(unnumbered(title).lower().strip(" .:■|"))
    return ROLES[str(match.lastgroup)] if match else None
