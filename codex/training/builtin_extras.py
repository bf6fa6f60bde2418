"""The built-in graph beyond MeSH: genes, cells, places, licences and the project's own terms.

Where two sources have one thing, the graph has it once, or neither could win its name.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from codex.corpora.wheels import Extras, Records
from codex.entities.terms import concepts
from codex.kg.build import QUALIFIER
from codex.kg.formats.records import GEONAMES
from codex.kg.names import MAX_ACRONYM_LENGTH, name_key
from codex.kg.nodes import Node
from codex.kg.terms import OBO, SUBCLASS, TAXON, TYPE, TYPE_PREFIX, WITHIN

SOURCES = [
    "HGNC, HUGO Gene Nomenclature Committee, CC0",
    "DrugBank Open Data, CC0",
    "Cell Ontology, CC BY 4.0",
    "Cellosaurus, SIB Swiss Institute of Bioinformatics, CC BY 4.0",
    "GeoNames, CC BY 4.0",
    "SPDX License List, Linux Foundation, CC0",
]
GENES = "https://identifiers.org/"
BORDERS = "urn:codex:borders"
EARLY_CELL_LINE = re.compile(r"CVCL_\d{4}")  # the first 10,000, which hold the much used ones
PEOPLE_PER_EDGE = 20_000  # how a place's population counts towards how well it is known
STATE_POPULATION = 5_000_000  # the source has none
MIN_ALIAS_LENGTH = 3
MAX_SYNONYM_WORDS = 10
EVERYDAY_NAMES = {
    "United States": ["USA", "US", "United States of America"],
    "United Kingdom": ["UK", "Britain", "Great Britain"],
    "United Arab Emirates": ["UAE"],
    "China": ["PR China", "People's Republic of China"],
    "Russia": ["Russian Federation"],
    "South Korea": ["Republic of Korea"],
    "Turkey": ["Türkiye"],
    "Vietnam": ["Viet Nam"],
}


def _typed(*types: str) -> list[tuple[str, str]]:
    return [(TYPE, TYPE_PREFIX + name) for name in types]


def with_extras(mesh: Sequence[Node], extras: Extras) -> list[Node]:
    """MeSH keeps the cells and proteins that it has, and gives up its places to GeoNames."""
    named: defaultdict[str, dict[str, Node]] = defaultdict(dict)  # by class and key
    for node in mesh:
        for kind in (target for predicate, target in node.edges if predicate == TYPE):
            for name in (*node.synonyms, node.label):
                named[kind.removeprefix(TYPE_PREFIX)][name_key(name)] = node
    places = list(_places(extras))
    greatest = {name_key(node.label): node for node in sorted(places, key=lambda node: node.fame)}
    countries = {GEONAMES.format(country["geonameid"]) for country in extras.countries.values()}
    for key, old in named["location"].items():
        renamed = greatest[key] if key in greatest and greatest[key].id in countries else None
        new = greatest.get(name_key(QUALIFIER.sub("", old.label)), renamed)
        if new and old.linkable:
            new.synonyms += [old.label, *old.synonyms]
            old.linkable = False
    _lend_drug_names(extras.drugs, mesh, named["protein"] | named["chemical"])
    cells = named["cell_type"] | named["cell_line"]
    nodes = [
        *mesh,
        *_genes(extras.genes, named["protein"] | named["chemical"], named["species"]["human"]),
        *_cell_types(extras.cell_types, cells),
        *_cell_lines(extras.cell_lines, cells),
        *places,
        *_terms(extras.licences),
    ]
    classes = sorted({target for node in nodes for verb, target in node.edges if verb == TYPE})
    labels = (iri.removeprefix(TYPE_PREFIX).replace("_", " ") for iri in classes)
    return nodes + [
        Node(iri, label.upper() if label.endswith("na") else label.capitalize(), linkable=False)
        for iri, label in zip(classes, labels, strict=True)
    ]


def _lend_drug_names(
    drugs: Sequence[Sequence[str]], mesh: Sequence[Node], chemicals: dict[str, Node]
) -> None:
    """Trade names and codes, unless they are taken or as short as an acronym."""
    taken = {name_key(n) for node in mesh for n in (node.label, *node.synonyms, *node.borrowed)}
    for common, *others in drugs:
        if node := chemicals.get(name_key(common)):
            names = {name_key(name): name for name in others if is_printed(name)}
            node.borrowed += [
                name
                for key, name in names.items()
                if key not in taken and len(key) > MAX_ACRONYM_LENGTH
            ]
            taken.update(names)


def is_printed(name: str) -> bool:
    """Systematic names and inverted ones (`Failure, Renal`) double the size and are not met."""
    return ", " not in name and name_key(name).count(" ") < MAX_SYNONYM_WORDS


def _genes(
    genes: Sequence[dict[str, str]], proteins: dict[str, Node], human: Node
) -> Iterator[Node]:
    for gene in genes:
        if gene["Status"] == "Approved":
            symbol = gene["Approved symbol"]
            others = f"{gene['Alias symbols']}, {gene['Previous symbols']}".split(", ")
            yield Node(
                GENES + gene["HGNC ID"].lower(),
                symbol,
                synonyms=[n for n in [gene["Approved name"]] if name_key(n) not in proteins],
                borrowed=[
                    name
                    for name in others
                    if len(name) >= MIN_ALIAS_LENGTH and name_key(name) not in proteins
                ],
                edges=[*_typed("protein", "dna", "rna"), (TAXON, human.id)],
            )


def _cell_types(terms: Records, cells: dict[str, Node]) -> Iterator[Node]:
    ids = {
        id: same.id if (same := cells.get(name_key(term["label"]))) else OBO + id.replace(":", "_")
        for id, term in terms.items()
        if id.startswith("CL:") and not term["deprecated"]
    }
    for id, iri in ids.items():
        if iri.startswith(OBO):
            term = terms[id]
            parents = (above for above, steps in term["ancestors"].items() if steps == 1)
            yield Node(
                iri,
                term["label"],
                synonyms=[name for name in term.get("synonyms", ()) if name_key(name) not in cells],
                edges=[*_typed("cell_type"), *((SUBCLASS, ids[p]) for p in parents if p in ids)],
            )


def _cell_lines(lines: Records, cells: dict[str, Node]) -> Iterator[Node]:
    for id, line in lines.items():
        label = re.sub(r" \[.*\]$", "", line["label"])  # what tells two lines of one name apart
        if EARLY_CELL_LINE.fullmatch(id) and not line["deprecated"]:
            names = [label, f"{label} cells", re.sub(r"[\W_]", "", label)]
            if same := cells.get(name_key(names[1])):
                same.synonyms += names
            else:
                iri = f"https://www.cellosaurus.org/{id}"
                yield Node(iri, line["label"], synonyms=names, edges=_typed("cell_line"))


def _places(extras: Extras) -> Iterator[Node]:
    def place(number: int, name: str, population: int, *edges: tuple[str, str]) -> Node:
        known = [(predicate, target) for predicate, target in edges if target]
        fame = population // PEOPLE_PER_EDGE
        return Node(GEONAMES.format(number), name, edges=_typed("location") + known, fame=fame)

    continents = {code: GEONAMES.format(c["geonameId"]) for code, c in extras.continents.items()}
    countries, states = (
        defaultdict(str, {code: GEONAMES.format(each["geonameid"]) for code, each in group.items()})
        for group in (extras.countries, extras.states)
    )
    for each in extras.continents.values():
        yield place(each["geonameId"], each["name"], each["population"])
    for each in extras.countries.values():
        borders = ((BORDERS, countries[code]) for code in each["neighbours"].split(","))
        above = WITHIN, continents[each["continentcode"]]
        name = each["name"].strip().removeprefix("The ")
        country = place(each["geonameid"], name, each["population"], above, *borders)
        country.synonyms += EVERYDAY_NAMES.get(name, ())
        yield country
    for each in extras.states.values():
        yield place(each["geonameid"], each["name"], STATE_POPULATION, (WITHIN, countries["US"]))
    for each in extras.cities.values():
        code = each["countrycode"]
        if each["name"] != extras.countries[code]["name"]:  # Singapore is the country
            above = WITHIN, states[each["admin1code"]] if code == "US" else ""
            within = WITHIN, countries[code]
            yield place(each["geonameid"], each["name"], each["population"], within, above)


def _terms(licences: dict[str, str]) -> Iterator[Node]:
    listed: dict[str, Node] = {}
    for id, name in licences.items():
        node = Node(f"https://spdx.org/licenses/{id}", name, [id], edges=_typed("license"))
        listed |= dict.fromkeys([name_key(id), name_key(name)], node)
        yield node
    for kind, (label, *names) in concepts():
        same = [listed[key] for key in map(name_key, (label, *names)) if key in listed]
        if kind == "license" and same:
            yield Node(same[0].id, synonyms=[label, *names])
        else:
            iri = f"urn:codex:{kind}:{quote(label.replace(' ', '_'), safe='')}"
            yield Node(iri, label, names, edges=_typed(kind))
