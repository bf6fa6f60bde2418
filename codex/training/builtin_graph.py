"""Compile public vocabularies into the built-in graph."""

from collections.abc import Iterator, Sequence

from codex.corpora.pubtator import MESH
from codex.corpora.vocabularies import MeshRecord, Vocabularies
from codex.kg.build import Node
from codex.kg.names import name_key
from codex.kg.store import BROADER, TYPE, TYPE_PREFIX

SOURCES = [
    "MeSH, courtesy of the U.S. National Library of Medicine",
    "Mondo Disease Ontology, Monarch Initiative, CC BY 4.0",
    "Human Disease Ontology, CC0",
    "ChEBI, EMBL-EBI, CC BY 4.0",
]

# The branches of MeSH's tree that make up each type. The longest prefix of a tree number counts.
BRANCHES = {
    "A": "anatomy",
    "A11.": "cell_type",
    "A11.251": "anatomy",  # cultured cells
    "A11.251.210.": "cell_line",
    "A11.284": "anatomy",  # parts of cells
    "B01.": "species",
    "B02.": "species",
    "B03.": "species",
    "B04.": "species",
    "C": "disease",
    "D": "chemical",
    "D08.811.": "protein",  # enzymes
    "D12.644.276.": "protein",  # signalling proteins
    "D12.776.": "protein",
    "E": "procedure",
    "F03": "disease",
    "Z01.": "location",
}
OTHER = "topic"
MAX_SYNONYM_WORDS = 10  # longer ones are systematic names, which double the size and are not met


def mesh_types(records: Sequence[MeshRecord]) -> dict[str, set[str]]:
    """The types of each record. A supplementary concept has those of its headings."""
    types = {record.id: set(map(_type_of_tree, record.trees)) for record in records}
    for record in records:
        inherited = (types.get(heading, set()) for heading in record.headings)
        types[record.id] = types[record.id].union(*inherited) or {OTHER}
    return types


def _type_of_tree(tree: str) -> str:
    branch = max(filter(tree.startswith, BRANCHES), key=len, default="")
    return BRANCHES.get(branch, OTHER)


def builtin_nodes(vocabularies: Vocabularies) -> Iterator[Node]:
    for name in sorted(set(BRANCHES.values())):
        yield Node(TYPE_PREFIX + name, name.replace("_", " ").capitalize(), linkable=False)
    yield Node(TYPE_PREFIX + OTHER, OTHER.capitalize(), linkable=False)

    types = mesh_types(vocabularies.mesh)
    borrowed = _borrowed_names(vocabularies)
    at_tree = {tree: record.id for record in vocabularies.mesh for tree in record.trees}
    for record in vocabularies.mesh:
        parents = [at_tree.get(tree.rpartition(".")[0]) for tree in record.trees]
        edges = [(BROADER, MESH + parent) for parent in [*parents, *record.headings] if parent]
        edges += [(TYPE, TYPE_PREFIX + name) for name in types[record.id]]
        synonyms = [
            name for name in record.synonyms if name_key(name).count(" ") < MAX_SYNONYM_WORDS
        ]
        yield Node(MESH + record.id, record.label, synonyms, borrowed.get(record.id, []), edges)


def _borrowed_names(vocabularies: Vocabularies) -> dict[str, list[str]]:
    """Names that other vocabularies give a MeSH record, and that MeSH does not use for any.

    Acronyms are not borrowed: too many things share them.
    """
    taken = {
        name_key(name) for record in vocabularies.mesh for name in (record.label, *record.synonyms)
    }
    borrowed: dict[str, list[str]] = {}
    for term in (*vocabularies.diseases, *vocabularies.chemicals):
        for mesh_id in term.mesh_ids:
            borrowed.setdefault(mesh_id, []).extend(
                name for name in term.names if not name.isupper() and name_key(name) not in taken
            )
    return borrowed
