"""The papers as BibTeX, under the user's own keys, with the path of each PDF."""

import json
import re
from collections.abc import Iterable
from itertools import count
from typing import Any, BinaryIO
from urllib.parse import quote

from codex.document import Metadata, Person, Reference
from codex.export.bibliography import bibtex_entry, bibtex_fields, citation_key, latex
from codex.library.catalogue import labels_of, own_entries
from codex.library.search import Hit
from codex.library.sources.ris import name_in
from codex.library.store import Store, readable
from codex.library.stored import metadata_of

NOT_IN_KEY = re.compile(r"[\s,{}\\\"#%~]")
IN_A_BOOK = ("inproceedings", "incollection", "inbook", "conference")
# In other kinds of work, these tags of RIS hold a series editor, an adviser or a recipient.
EDITOR_TAGS = {"book": "A3", "article": "A2", **dict.fromkeys(IN_A_BOOK, "A2")}
# Where an entry has one of these, it gets no second field of the same meaning.
SAME_MEANING = {
    "journaltitle": "journal",
    "booktitle": "journal",
    "date": "year",
    "issue": "number",
}
# The fields of Zotero and of RIS that the catalogue has no column for.
CARRIED = {
    "publisher": "publisher",
    "place": "address",
    "edition": "edition",
    "series": "series",
    "university": "school",
    "institution": "institution",
    "ISBN": "isbn",
    "ISSN": "issn",
    "PB": "publisher",
    "CY": "address",
    "ET": "edition",
}


def write_bibtex(store: Store, hits: Iterable[Hit], output: BinaryIO) -> None:
    query = "SELECT lower(citation_key) FROM papers WHERE citation_key NOT NULL"
    users_keys = {key for (key,) in store.execute(query)}
    taken: set[str] = set()
    written: set[int] = set()
    for hit in hits:
        paper = hit.paper
        entries = own_entries(store, paper.id)
        entry = next((entry for entry in entries if entry["kind"]), entries[0])
        if entry["id"] in written:
            continue  # an article and its supplement are one entry
        written.add(entry["id"])
        metadata = metadata_of(store, paper.id, Metadata())
        work = Reference(raw=entry["key"], **metadata.model_dump())
        kind = entry["kind"] or ("article" if work.journal else "misc")
        fields = bibtex_fields(work) | {
            "abstract": latex(metadata.abstract),
            "keywords": listed(labels_of(store, paper.id, "tag")),
            "groups": listed(labels_of(store, paper.id, "collection")),
        }
        if kind in IN_A_BOOK:
            fields["booktitle"] = fields.pop("journal")
        own = json.loads(entry["fields"])
        if entry["source_kind"] == "bibtex":
            fields = as_written(fields, own)
        else:
            fields |= {"editor": editors(own, kind), "url": web_address(own), **carried(own)}
        fields["file"] = file_field(store, entry["id"], paper.path) or fields.get("file", "")
        if paper.citation_key:
            key = free_key(NOT_IN_KEY.sub("_", paper.citation_key), taken)
        else:
            key = free_key(citation_key(work) or f"paper{paper.id}", taken, users_keys)
        taken.add(key.lower())
        output.write((bibtex_entry(kind, key, fields) + "\n").encode())


def free_key(key: str, *taken: set[str]) -> str:
    numbered = (f"{key}-{n}" if n > 1 else key for n in count(1))
    return next(key for key in numbered if not any(key.lower() in keys for keys in taken))


def listed(names: list[str]) -> str:
    """Readers part these at commas, unless there is a semicolon."""
    if any("," in name for name in names):
        return latex("; ".join(names) + ";" * (len(names) == 1))
    return latex(", ".join(names))


def as_written(fields: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    """An entry from a .bib file keeps its own fields to the letter, and gains those it lacks."""
    own = {name: value for name, value in own.items() if value}
    covered = {SAME_MEANING[name] for name in own if name in SAME_MEANING}
    return own | {n: v for n, v in fields.items() if n not in own and n not in covered}


def carried(own: dict[str, str | list[str]]) -> dict[str, str]:
    values = {CARRIED[name]: value for name, value in own.items() if name in CARRIED}
    return {name: latex(v if isinstance(v, str) else v[0]) for name, v in values.items()}


def editors(own: dict[str, Any], kind: str) -> str:
    names = [name for role, *name in own.get("creators", ()) if role == "editor"]
    for tag in ("ED", EDITOR_TAGS.get(kind, "")):
        names += map(name_in, own.get(tag, ()))
    people = [
        Person(given=(given or "").strip() or None, family=family.strip())
        for given, family in names
        if family.strip()
    ]
    return bibtex_fields(Reference(raw="", authors=people))["author"]


def web_address(own: dict[str, Any]) -> str:
    """It is read verbatim, so only what would break the entry is escaped."""
    links = (own.get("url", ""), *own.get("UR", ()))
    link = next((link for link in links if link.startswith(("http://", "https://"))), "")
    return re.sub(r"[\s\\{}]", lambda sign: quote(sign[0]), link)


def file_field(store: Store, entry: int, paired: str | None) -> str:
    """As JabRef writes it, which Zotero reads too."""
    query = "SELECT path FROM files WHERE entry = ? AND sha256 NOT NULL ORDER BY path"
    paths = [readable(path) for (path,) in store.execute(query, (entry,))] or [paired or ""]
    escaped = (re.sub(r"[\\:;{}]", r"\\\g<0>", path) for path in paths if path)
    return ";".join(f":{path}:PDF" for path in escaped)
