"""Compile public vocabularies into the built-in graph."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from codex.corpora.links import annotated
from codex.corpora.pubtator import MESH, Abstract
from codex.corpora.vocabularies import MeshRecord, Vocabularies
from codex.kg.build import replacing, write_graph
from codex.kg.names import name_key
from codex.kg.nodes import Annotated, Node
from codex.kg.recipe import Recipe
from codex.kg.store import Graph
from codex.kg.terms import SUBCLASS, TYPE, TYPE_PREFIX
from codex.kg.vectors import embed
from codex.training import builtin_extras
from codex.training.builtin_extras import is_printed

SOURCES = [
    "MeSH, courtesy of the U.S. National Library of Medicine",
    "Mondo Disease Ontology, Monarch Initiative, CC BY 4.0",
    "Human Disease Ontology, CC0",
    "ChEBI, EMBL-EBI, CC BY 4.0",
    "BC5CDR corpus, Li et al. 2016, public domain",
    "NCBI disease corpus, Doğan, Leaman and Lu 2014, public domain",
    *builtin_extras.SOURCES,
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
FAME_OF_DESCRIPTOR = 10  # a concept is made one when many papers are about it
MIN_ANNOTATED_LENGTH = 4  # shorter names are mostly one abstract's own abbreviations
# A third of the supplementary concepts are one species' form of a protein, named as no paper does.
GENE_PRODUCT = re.compile(r" (?:protein|microRNA|RNA), ")
# BC5CDR is about side effects, so there `liver damage` is drug-induced. Elsewhere it need not be.
BY_DRUGS = re.compile(r"induced|toxic|drug|adverse", re.IGNORECASE)
# By label. MeSH lists few formulas.
FORMULAS = {
    "Ammonia": "NH3",
    "Cadmium": "Cd Cd2+",
    "Calcium": "Ca Ca2+",
    "Calcium Chloride": "CaCl2",
    "Carbon Dioxide": "CO2",
    "Carbon Tetrachloride": "CCl4",
    "Chloroform": "CHCl3",
    "Chromium": "Cr",
    "Copper": "Cu Cu2+",
    "Hydrochloric Acid": "HCl",
    "Hydrogen": "H2",
    "Hydrogen Peroxide": "H2O2",
    "Hydrogen Sulfide": "H2S",
    "Iron": "Fe Fe2+ Fe3+",
    "Lead": "Pb Pb2+",
    "Magnesium": "Mg Mg2+",
    "Magnesium Chloride": "MgCl2",
    "Magnesium Sulfate": "MgSO4",
    "Manganese": "Mn Mn2+",
    "Mercury": "Hg",
    "Methane": "CH4",
    "Methylene Chloride": "CH2Cl2",
    "Nitrogen": "N2",
    "Nitrogen Dioxide": "NO2",
    "Nitrous Oxide": "N2O",
    "Oxygen": "O2",
    "Ozone": "O3",
    "Potassium": "K+",
    "Potassium Chloride": "KCl",
    "Silicon Dioxide": "SiO2",
    "Sodium": "Na",
    "Sodium Bicarbonate": "NaHCO3",
    "Sodium Chloride": "NaCl",
    "Sodium Hydroxide": "NaOH",
    "Sulfur Dioxide": "SO2",
    "Water": "H2O",
    "Zinc": "Zn Zn2+",
    "Zinc Oxide": "ZnO",
}
# By label. The source has only the names of a descriptor's main concept, such as the genus.
OTHER_CONCEPTS = {
    "Arabidopsis": "Arabidopsis thaliana, A. thaliana",
    "Caenorhabditis elegans": "C. elegans",
    "Cats": "Felis catus",
    "Cattle": "Bos taurus",
    "Chickens": "Gallus gallus",
    "Dogs": "Canis familiaris, Canis lupus familiaris",
    "Fatty Acids, Unsaturated": "polyunsaturated fatty acids",
    "Goats": "Capra hircus",
    "Guinea Pigs": "Cavia porcellus",
    "Hordeum": "Hordeum vulgare",
    "Horses": "Equus caballus",
    "Mice": "Mus musculus, M. musculus",
    "Oryza": "Oryza sativa, O. sativa",
    "Povidone-Iodine": "Betadine",
    "Rabbits": "Oryctolagus cuniculus",
    "Rats": "Rattus norvegicus, R. norvegicus",
    "Renal Insufficiency, Chronic": "chronic kidney disease",
    "Schizosaccharomyces": "Schizosaccharomyces pombe, S. pombe",
    "Staphylococcus aureus": "S. aureus",
    "Triticum": "Triticum aestivum",
}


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


def write_builtin(nodes: Sequence[Node], abstracts: Sequence[Abstract], folder: Path) -> None:
    """Vectors for all would be too large. Namesakes get one, and so do things that papers often
    name: all but genes, whose edges say little, and MeSH's supplementary concepts."""
    labels = {node.id: node.label for node in nodes if node.label}
    borrowers: defaultdict[str, set[str]] = defaultdict(set)
    for node in nodes:
        for name in node.borrowed:
            borrowers[name_key(name)].add(node.id)
    texts = _without_overruled(
        [_for_any_paper(each, labels, borrowers) for each in abstracts], nodes
    )
    with replacing(folder) as new:
        write_graph(nodes, new, SOURCES, texts)
        graph = Graph(new)
        rare = (f"{MESH}C", builtin_extras.GENES)
        context = (e for e in range(len(graph)) if not graph.identifier(e).startswith(rare))
        embed(graph, Recipe(), sorted({*graph.namesakes(), *context}))


def _for_any_paper(
    abstract: Abstract, labels: dict[str, str], borrowers: dict[str, set[str]]
) -> Annotated:
    """Without a corpus's habits: its `cirrhosis` is Fibrosis, where Mondo has Liver Cirrhosis."""
    text, links = annotated(abstract)
    kept = [
        (name, id)
        for name, id in links
        if len(name) >= MIN_ANNOTATED_LENGTH
        and id in borrowers.get(name_key(name), {id})
        and (BY_DRUGS.search(name) or not BY_DRUGS.search(labels.get(id, "")))
    ]
    return Annotated(text, kept)


def _without_overruled(texts: Sequence[Annotated], nodes: Sequence[Node]) -> list[Annotated]:
    """A record keeps its own name: one abstract's `tetanus` is Tetany, and its `statins` one drug.

    Spellings are compared and not keys, for `alcohol` is rightly Ethanol and not Alcohols.
    """
    used = {name.lower() for text in texts for name, _ in text.links}
    types = {node.id: {edge for edge in node.edges if edge[0] == TYPE} for node in nodes}
    owners: defaultdict[str, set[str]] = defaultdict(set)
    for node in nodes:
        for name in used.intersection(map(str.lower, (node.label, *node.synonyms))):
            owners[name].add(node.id)

    def stands(name: str, id: str) -> bool:
        own = owners[name.lower()]
        return id in own or all(types[other].isdisjoint(types.get(id, ())) for other in own)

    return [Annotated(text, [link for link in links if stands(*link)]) for text, links in texts]


def mesh_nodes(vocabularies: Vocabularies) -> Iterator[Node]:
    records = [record for record in vocabularies.mesh if not GENE_PRODUCT.search(record.label)]
    types = mesh_types(records)
    taken = {name_key(name) for record in records for name in (record.label, *record.synonyms)}
    taken |= {name_key(name) for names in OTHER_CONCEPTS.values() for name in names.split(", ")}
    borrowed = _borrowed_names(vocabularies, taken)
    at_tree = {tree: record.id for record in records for tree in record.trees}
    for record in records:
        parents = [at_tree.get(tree.rpartition(".")[0]) for tree in record.trees]
        edges = [(SUBCLASS, MESH + id) for id in [*parents, *record.headings] if id in types]
        edges += [(TYPE, TYPE_PREFIX + name) for name in sorted(types[record.id])]
        yield Node(
            MESH + record.id,
            record.label,
            synonyms=[
                *(name for name in record.synonyms if is_printed(name)),
                *FORMULAS.get(record.label, "").split(),
                *filter(None, OTHER_CONCEPTS.get(record.label, "").split(", ")),
            ],
            borrowed=borrowed.get(record.id, []),
            edges=edges,
            fame=FAME_OF_DESCRIPTOR if record.trees else 0,
        )


def _borrowed_names(vocabularies: Vocabularies, taken: set[str]) -> dict[str, list[str]]:
    """Names that other vocabularies give a MeSH record, and whose keys are not taken.

    Acronyms are not borrowed: too many things share them.
    """
    borrowed: dict[str, list[str]] = {}
    for term in (*vocabularies.diseases, *vocabularies.chemicals):
        if len(term.mesh_ids) == 1:
            borrowed.setdefault(term.mesh_ids[0], []).extend(
                name
                for name in term.names
                if is_printed(name) and not name.isupper() and name_key(name) not in taken
            )
    return borrowed
