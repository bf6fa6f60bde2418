"""The predicates that the store gives a meaning. Importers turn their formats' own into these."""

import re
from urllib.parse import unquote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
OBO = "http://purl.obolibrary.org/obo/"
WIKIDATA = "http://www.wikidata.org/entity/"
WIKIDATA_PROPERTY = "http://www.wikidata.org/prop/direct/"

TYPE = RDF + "type"
SUBCLASS = RDFS + "subClassOf"  # also stands for skos:broader and is_a
DESCRIPTION = RDFS + "comment"
TAXON = OBO + "RO_0002162"  # "in taxon": the species that a gene belongs to
WITHIN = "urn:codex:within"
TYPE_PREFIX = "urn:codex:type:"
"""With an entity type such as `disease`, the identifier of the class of its entities."""

WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z][a-z])")


def local_name(identifier: str) -> str:
    return re.split("[/#:]", identifier.rstrip("/#"))[-1]


def label_from(identifier: str) -> str:
    """`birth Place` for `http://example.org/birthPlace`."""
    return WORD_BREAK.sub(" ", unquote(local_name(identifier))) or identifier
