"""RIS, as Zotero, Mendeley and EndNote write it."""

import re
from collections.abc import Iterator

from codex.errors import InputError
from codex.library.sources import Complain, Source
from codex.library.sources.attachments import Finder
from codex.library.sources.entry import Entry, Name, metadata_of, read_export, tidy_all

TAGGED = re.compile(r"\s*([A-Z][A-Z0-9])(?:\s\s[-–—]|\s[-–—](?!\S))(.*)")
# After these, a line with no tag is another value. After any other, it is more of the same text.
LISTS = ("AU", "A1", "A2", "KW", "L1", "L4", "UR")
KINDS = {
    **dict.fromkeys(("JOUR", "EJOUR", "JFULL", "MGZN", "NEWS", "INPR"), "article"),
    **dict.fromkeys(("BOOK", "EBOOK", "EDBOOK"), "book"),
    **dict.fromkeys(("CHAP", "ECHAP"), "incollection"),
    **dict.fromkeys(("CONF", "CPAPER"), "inproceedings"),
    "THES": "phdthesis",
    "RPRT": "techreport",
    "UNPB": "unpublished",
}

Tags = dict[str, list[str]]


def read(source: Source, complain: Complain) -> Iterator[Entry]:
    finder = Finder(source)
    found = list(records(read_export(source.path)))
    if not any("TY" in tags for tags in found):
        raise InputError("it holds no RIS record", "export the library again")
    return (entry_of(tags, finder) for tags in found)


def records(text: str) -> Iterator[Tags]:
    """A record ends at `ER`, or where the next one or the file's end shows that `ER` is missing."""
    tags: Tags = {}
    tag = None
    for line in text.split("\n"):
        if tagged := TAGGED.match(line):
            tag = tagged[1]
            if tags and (tag == "ER" or (tag == "TY" and "TY" in tags)):
                yield tags
                tags = {}
            if tag != "ER":
                tags.setdefault(tag, []).append(tagged[2].strip())
        elif tag in tags and line.strip():
            if tag in LISTS:
                tags[tag].append(line.strip())
            else:
                tags[tag][-1] += f" {line.strip()}"
    if tags:
        yield tags


def entry_of(tags: Tags, finder: Finder) -> Entry:
    def every(*names: str) -> list[str]:
        return [value for name in names for value in tags.get(name, ()) if value]

    def first(*names: str) -> str:
        return next(iter(every(*names)), "")

    metadata = metadata_of(
        map(name_in, every("AU") or every("A1")),
        title=first("TI", "T1", "CT"),
        abstract=first("AB", "N2"),
        journal=first("T2", "JF", "JO", "JA", "J2"),
        volume=first("VL"),
        issue=first("IS"),
        pages="-".join(filter(None, (first("SP"), first("EP")))),
        date=" ".join(every("PY", "Y1", "DA")),
        doi=" ".join(every("DO", "DI", "M3")),
    )
    files = filter(None, (finder.find([path]) for path in every("L1", "L4", "UR")))
    label = first("ID")
    return Entry(
        key=label or metadata.get("title", ""),
        files=list(dict.fromkeys(files)),
        citation_key=None if label.isdigit() else label or None,  # EndNote's is a record number
        kind=KINDS.get(first("TY").upper(), "misc"),
        metadata=metadata,
        fields=tags,
        tags=tidy_all(every("KW")),
    )


def name_in(text: str) -> Name:
    """`Family, Given, Jr.`. A name with no comma, or with one at its end, is an organisation's."""
    family, _, rest = text.partition(",")
    return rest.partition(",")[0], family
