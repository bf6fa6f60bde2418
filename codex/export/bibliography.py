"""A paper's references for reference managers: BibTeX, CSL-JSON and RIS.

The printed text goes into a note where no title was found, so that no entry is empty.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote

from codex.article.names import fold
from codex.document import Document, Person, Reference
from codex.export.wording import joined, one_line, page_range

_LATEX = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    # Empty braces keep -- from becoming a dash, and `` or '' a double quote.
    "`": "{}`",
    "-": "-{}",
    "'": "'{}",
}
# BibTeX counts braces even after a backslash, so a lone one gets an unseen partner.
_LONE_BRACES = {"{": r"\{\vphantom{\}}", "}": r"\vphantom{\{}\}"}
_PAIRED_BRACES = re.compile(r"[^{}]*(?:\{[^{}]*\}[^{}]*)*")
_LATEX_SPECIAL = re.compile(r"[&%$#_\\{}~^`]|-(?=-)|'(?=')")
_NAME_SYNTAX = re.compile(r",|=|\band\b|^others$", re.IGNORECASE)
_ET_AL = re.compile(r"\bet\.? al\b")
_BARE_INITIALS = re.compile(r"[A-Z]{1,3}\.?")
_NOT_IN_KEY = re.compile("[^a-z]")
_LONGEST_KEY_PART = 20


def keyed(document: Document) -> Iterator[tuple[str, Reference]]:
    """Each reference with a key of its own, such as `muller2019metformin`."""
    seen: Counter[str] = Counter()
    for position, reference in enumerate(document.references):
        key = citation_key(reference) or f"ref{position + 1}"
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key}-{seen[key]}", reference


def citation_key(reference: Reference) -> str | None:
    name = _key_part(reference.authors[0].family if reference.authors else "")
    words = map(_key_part, (reference.title or "").split())
    word = next((word for word in words if len(word) > 3), None)
    return joined("", name, reference.year, word) if name else None


def _key_part(text: str) -> str:
    return _NOT_IN_KEY.sub("", fold(text))[:_LONGEST_KEY_PART]


def _given(person: Person) -> str | None:
    """JK becomes J. K., or a citation style would take it for one name and print only the J."""
    given = person.given
    if given and _BARE_INITIALS.fullmatch(given) and not person.family.isupper():
        return " ".join(f"{letter}." for letter in given.rstrip("."))
    return given


def _note(reference: Reference) -> str | None:
    return None if reference.title else reference.raw


def to_bibtex(document: Document) -> str:
    return "\n".join(
        bibtex_entry("article" if reference.journal else "misc", key, bibtex_fields(reference))
        for key, reference in keyed(document)
    )


def bibtex_fields(reference: Reference) -> dict[str, str]:
    names = list(map(_bibtex_name, reference.authors))
    if names and _ET_AL.search(reference.raw.partition(reference.title or "\n")[0]):
        names.append("others")  # or the first few would pass for all the authors
    fields = {
        "author": " and ".join(names),
        # The inner braces keep styles from turning "BRCA1" into "brca1".
        "title": reference.title and f"{{{latex(reference.title)}}}",
        "journal": latex(reference.journal),
        "year": reference.year,
        "volume": latex(reference.volume),
        "number": latex(reference.issue),
        "pages": reference.first_page
        and joined("--", latex(reference.first_page), latex(reference.last_page)),
        "doi": quote(reference.doi or "", safe="/():;<>[]#+=,"),  # read verbatim, not as LaTeX
        "note": latex(_note(reference)),
    }
    return {name: str(value or "") for name, value in fields.items()}


def bibtex_entry(kind: str, key: str, fields: dict[str, str]) -> str:
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{lines}}}\n"


def latex(text: str | None) -> str:
    text = one_line(text or "")
    escapes = _LATEX if _PAIRED_BRACES.fullmatch(text) else _LATEX | _LONE_BRACES
    return _LATEX_SPECIAL.sub(lambda match: escapes[match[0]], text)


def _bibtex_name(person: Person) -> str:
    family, given = latex(person.family), latex(_given(person))
    if not given:
        return f"{{{family}}}"  # whole, as the name of a consortium must be
    return ", ".join(f"{{{n}}}" if _NAME_SYNTAX.search(n) else n for n in (family, given))


def to_csl(document: Document) -> str:
    items = [_csl_item(*pair) for pair in keyed(document)]
    return json.dumps(items, ensure_ascii=False) + "\n"


def _csl_item(key: str, reference: Reference) -> dict[str, object]:
    fields = {
        "id": key,
        "type": "article-journal" if reference.journal else "document",
        "author": [
            {"family": p.family, "given": _given(p)} if p.given else {"literal": p.family}
            for p in reference.authors
        ],
        "title": reference.title,
        "container-title": reference.journal,
        "issued": reference.year and {"date-parts": [[reference.year]]},
        "volume": reference.volume,
        "issue": reference.issue,
        "page": page_range(reference, "-"),
        "DOI": reference.doi,
        "note": _note(reference),
    }
    return {name: value for name, value in fields.items() if value}


def to_ris(document: Document) -> str:
    return "\r\n".join(_ris_record(*pair) for pair in keyed(document))


def _ris_record(key: str, reference: Reference) -> str:
    fields = [
        ("TY", "JOUR" if reference.journal else "GEN"),
        ("ID", key),
        *(("AU", joined(", ", person.family, _given(person))) for person in reference.authors),
        ("TI", reference.title),
        ("T2", reference.journal),
        ("PY", reference.year),
        ("VL", reference.volume),
        ("IS", reference.issue),
        ("SP", reference.first_page),
        ("EP", reference.last_page),
        ("DO", reference.doi),
        ("N1", _note(reference)),
    ]
    lines = (f"{tag}  - {one_line(str(value))}\r\n" for tag, value in fields if value)
    return "".join(lines) + "ER  - \r\n"
