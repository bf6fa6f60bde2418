"""Documents whose mentions have gold links, and MEDIC, the vocabulary of the disease benchmarks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from codex.corpora.pubtator import MESH, Abstract
from codex.entities.abbreviations import definitions
from codex.errors import InputError
from codex.kg.formats import open_packed
from codex.kg.nodes import Annotated, Node
from codex.kg.terms import DESCRIPTION, SUBCLASS
from codex.linking.document import CONTEXT
from codex.linking.mentions.features import Mention
from codex.linking.mentions.hints import apposed

WORD = re.compile(r"[\w/+-]*\w")

Entries = Mapping[str, Sequence[str]]
"""For an identifier, the main ones of the vocabulary's entries that list it."""


class GoldMention(NamedTuple):
    mention: Mention
    concepts: tuple[str, ...]  # several for "ovarian and breast cancer", none for an unknown thing
    occurrences: int  # in its document


def gold_mentions(abstract: Abstract) -> list[GoldMention]:
    """Each distinct one, with the abstract's abbreviations spelt out."""
    long_forms = {found.short: found.long for found in reversed(list(definitions(abstract.text)))}
    places: defaultdict[tuple[str, str, tuple[str, ...]], list[int]] = defaultdict(list)
    for start, end, kind, concepts in abstract.annotations:
        name = _spelt_out(abstract.text[start:end], long_forms)
        ids = tuple(
            _iri(id) for concept in concepts for id in concept.removeprefix(MESH).split("+")
        )
        places[name, "chemical" if kind == "chemical" else "disease", ids].append(start)
    spans = sorted(annotation[:2] for annotation in abstract.annotations)
    aliases: defaultdict[str, set[str]] = defaultdict(set)
    for pair in apposed(abstract.text, spans):
        name, alias = (abstract.text[slice(*spans[place])] for place in pair)
        aliases[_spelt_out(name, long_forms)].add(alias)
    golds = []
    for (name, kind, ids), starts in places.items():
        context = abstract.text[max(0, starts[0] - CONTEXT) : starts[0] + CONTEXT]
        mention = Mention(name, kind, context, aliases=tuple(sorted(aliases[name] - {name})))
        golds.append(GoldMention(mention, ids, len(starts)))
    return golds


def _spelt_out(name: str, long_forms: dict[str, str]) -> str:
    for short in long_forms:
        name = name.replace(f" ({short})", "")
    return long_forms.get(name) or WORD.sub(lambda word: long_forms.get(word[0], word[0]), name)


def _iri(id: str) -> str:
    """NCBI-disease mixes MeSH and OMIM, with or without a prefix."""
    if "//" in id or id.startswith("urn:"):
        return id
    vocabulary, _, local = id.strip().rpartition(":")
    omim = vocabulary == "OMIM" or local.isdigit()
    if omim:
        return f"https://omim.org/entry/{local}"
    return MESH + local if vocabulary in ("", "MESH") else id


def annotated(
    abstract: Abstract, kind: str | None = None, entries: Entries | None = None
) -> Annotated:
    """The abstract as a graph learns from it, with its mentions of one type or of all."""
    links = [
        (mention.name, (entries or {}).get(concepts[0], concepts)[0])
        for mention, concepts, _ in gold_mentions(abstract)
        if len(concepts) == 1 and kind in (None, mention.type)
    ]
    return Annotated(abstract.text, links)


def read_medic(path: Path) -> tuple[list[Node], Entries]:
    """CTD's table, or BioSyn's list of `ids||names`."""
    with open_packed(path) as file:
        lines = [line for line in file.read().decode().splitlines() if not line.startswith("#")]
    try:
        entries = [entry for line in filter(None, lines) for entry in _medic_entry(line)]
    except ValueError as error:
        raise InputError(f"{path} is not MEDIC", "give CTD's table of diseases") from error
    listed = {node.id: [node.id] for node, _ in entries}
    for node, others in entries:
        for other in others:
            listed.setdefault(other, []).append(node.id)
    return [node for node, _ in entries], listed


def _medic_entry(line: str) -> Iterator[tuple[Node, list[str]]]:
    if "\t" in line:
        label, id, others, definition, parents, _, _, synonyms, *_ = line.split("\t")
    else:
        ids, names = line.split("||")
        (id, _, others), (label, _, synonyms) = ids.partition("|"), names.partition("|")
        definition = parents = ""
    node = Node(_iri(id), label, list(filter(None, synonyms.split("|"))))
    node.edges = [(SUBCLASS, _iri(parent)) for parent in parents.split("|") if parent]
    node.facts = [(DESCRIPTION, definition)] if definition else []
    yield (
        node,
        [_iri(other) for other in others.split("|") if other and not other.startswith("DO:")],
    )
