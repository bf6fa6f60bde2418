"""MeSH gives a drug a new identifier when it makes a descriptor of it, as it did olanzapine."""

from dataclasses import replace

from codex.corpora.annotated import Fact, Text
from codex.corpora.pubtator import MESH
from codex.kg.names import name_key
from codex.kg.store import Graph, Standing


def renumbered(text: Text, graph: Graph) -> Text:
    """An identifier that the graph lacks becomes that of the one MeSH entity of the same name."""
    new: dict[str, str] = {}
    for start, end, _, concepts in text.annotations:
        if len(concepts) == 1 and graph.entity(concepts[0]) is None:
            senses = graph.senses(name_key(text.text[start:end]))
            named = [graph.identifier(s.entity) for s in senses if s.standing >= Standing.SYNONYM]
            if len(named) == 1 and named[0].startswith(MESH):
                new.setdefault(concepts[0], named[0])
    return replace(
        text,
        annotations=[
            each._replace(concepts=tuple(new.get(old, old) for old in each.concepts))
            for each in text.annotations
        ],
        facts=[Fact(kind, new.get(a, a), new.get(b, b)) for kind, a, b in text.facts],
    )
