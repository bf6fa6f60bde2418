"""The shipped model and gazetteers, as `codex extract` runs them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.document import (
    Cell,
    Document,
    Figure,
    Metadata,
    Paragraph,
    Reference,
    Region,
    Section,
    Source,
    Table,
)
from codex.entities import find_entities
from codex.entities.field import BIOMEDICAL

SOURCE = Source(name="paper", sha256="")
BOX = (0, 0, 1, 1)
MEDICINE = "Patients with hypertension and pneumonia were given metformin and aspirin."


def paper(*texts):
    paragraphs = [Paragraph(id=f"p{i}", text=text) for i, text in enumerate(texts)]
    return Document(source=SOURCE, sections=[Section(title="", paragraphs=paragraphs)])


def in_medicine(text):
    return [e for e in find_entities(paper(MEDICINE, text)) if e.passage == "p1"]


def test_every_kind_of_passage_is_read_but_no_reference():
    regions = [Region(page=2, bbox=BOX), Region(page=3, bbox=BOX, start=17)]
    text = Paragraph(id="p0", text="Nausea was rare. Warfarin was stopped.", regions=regions)
    cell = Cell(id="t0.r0.c0", row=0, col=0, text="Cisplatin", page=5)
    document = Document(
        source=SOURCE,
        metadata=Metadata(title="Aspirin in adults", abstract="We treated asthma."),
        sections=[Section(title="", paragraphs=[text])],
        figures=[Figure(id="f0", caption="Rates of pneumonia.", page=4, bbox=BOX)],
        tables=[Table(id="t0", caption="Doses of morphine.", page=5, cells=[cell])],
        references=[Reference(raw="Lee A. Heparin and thrombosis. 2001.")],
    )
    assert [(e.id, e.passage, e.start, e.text, e.page) for e in find_entities(document)] == [
        ("e0", "title", 0, "Aspirin", None),
        ("e1", "abstract", 11, "asthma", None),
        ("e2", "p0", 0, "Nausea", 2),
        ("e3", "p0", 17, "Warfarin", 3),
        ("e4", "f0", 9, "pneumonia", 4),
        ("e5", "t0", 9, "morphine", 5),
        ("e6", "t0.r0.c0", 0, "Cisplatin", 5),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cocaine-induced seizures stopped.", {"Cocaine": "chemical", "seizures": "disease"}),
        ("It is linked to asthma¹²,¹⁴.", {"asthma": "disease"}),
        ("Alanine aminotransferase rose.", {"Alanine aminotransferase": "protein"}),
        ("We grew influenza virus in Kenya.", {"influenza virus": "species", "Kenya": "location"}),
        ("TP53 is lost in HeLa cells.", {"TP53": "protein", "HeLa cells": "cell_line"}),
        ("Samples were kept in 0.9% NaCl.", {"0.9%": "numeric_value", "NaCl": "chemical"}),
        ("The FDA and IBM advised 5 cm H2O; NA.", {"5 cm H2O": "numeric_value"}),
        ("HDL cholesterol and LDL fell.", {"cholesterol": "chemical"}),
        ("We used the Beck Depression Inventory.", {"Depression": "disease"}),
        ("The impact rose, as Hare et al. and Harman's test show.", {}),
        (
            "Use of Python and a decision tree.",
            {"Python": "software", "decision tree": "algorithm"},
        ),
    ],
)
def test_types_in_a_medical_paper(text, expected):
    assert {e.text: e.type for e in in_medicine(text)} == expected


@pytest.mark.parametrize(
    ("text", "short", "long", "entity_type"),
    [
        ("Most had multiple sclerosis (MS). MS is rare.", "MS", "multiple sclerosis", "disease"),
        ("Rats got cyclophosphamide (CTX). CTX is cheap.", "CTX", "cyclophosphamide", "chemical"),
        (
            "We grew Candida albicans. Only C. albicans did.",
            "C. albicans",
            "Candida albicans",
            "species",
        ),
    ],
)
def test_abbreviations_are_resolved(text, short, long, entity_type):
    last = in_medicine(text)[-1]
    assert (last.text, last.start, last.long_form, last.type) == (
        short,
        text.rindex(short),
        long,
        entity_type,
    )


def test_an_abbreviation_of_something_else_is_no_entity():
    assert in_medicine("We used the least significant difference (LSD). LSD was low.") == []


@pytest.mark.parametrize(
    "text",
    [
        "The shock leads to a collapse of the hydrogen and helium plasma at 5 MeV and 300 K. "
        "Galactic rotation causes stress, fatigue and fracture in the lead target.",
        "BERT beats the gold standard on SQuAD. Each neuron adds confusion, and a mouse click "
        "in Python causes starvation of the ACL worker. We report F1 and AUC.",
    ],
)
def test_physics_and_computing_have_no_biomedical_entities(text):
    assert not BIOMEDICAL & {entity.type for entity in find_entities(paper(text))}


def test_suppliers_are_no_chemicals():
    found = in_medicine("Kits came from Promega and AstraZeneca (CA, USA).")
    assert not BIOMEDICAL & {entity.type for entity in found}


@pytest.mark.parametrize(
    ("text", "name", "entity_type"),
    [
        ("We train a conditional random field.", "conditional random field", "algorithm"),
        ("We propose ZorbNet, a model for this.", "ZorbNet", "algorithm"),
        ("It is a deep zorb network (DZN) too.", "DZN", "algorithm"),
        ("We collect the Quillo dataset.", "Quillo", "corpus"),
        ("Its task is named entity recognition.", "named entity recognition", "task"),
        ("We report precision.", "precision", "performance"),
        ("It is common in computer vision.", "computer vision", "domain"),
        ("Data were analysed using Zorbit version 2.1.", "Zorbit", "software"),
        ("Trees were fitted with the R package zorblearn.", "zorblearn", "software"),
        ("We tuned the learning rate.", "learning rate", "parameter"),
        ("Output is JSON.", "JSON", "format"),
        ("It is under the MIT License.", "MIT License", "license"),
        ("We ran it on an NVIDIA Tesla V100 GPU.", "NVIDIA Tesla V100", "artifact"),
        ("It appeared at NeurIPS 2020.", "NeurIPS 2020", "scientific_event"),
        ("It is by the ATLAS Collaboration.", "ATLAS Collaboration", "research_team"),
        ("This work was funded by the Zorb Foundation.", "Zorb Foundation", "funding"),
        ("We thank Maria Schmidt for her comments.", "Maria Schmidt", "person"),
        ("It was built at Stanford University.", "Stanford University", "organisation"),
        ("The texts were collected in Kenya.", "Kenya", "location"),
        ("The texts were written by German authors.", "German", "misc"),
    ],
)
def test_types_in_a_paper_on_computing(text, name, entity_type):
    found = find_entities(paper(text), domain="computing")
    assert (name, entity_type) in {(entity.text, entity.type) for entity in found}


def test_types_in_molecular_biology():
    text = "NF-kappa B binds the IL-2 promoter and raises IL-2 mRNA in Jurkat cells and monocytes."
    assert {entity.text: entity.type for entity in find_entities(paper(text))} == {
        "NF-kappa B": "protein",
        "IL-2 promoter": "dna",
        "IL-2 mRNA": "rna",
        "Jurkat cells": "cell_line",
        "monocytes": "cell_type",
    }


def test_the_domain_overrides_the_field():
    assert find_entities(paper(MEDICINE), domain="general") == []
    found = find_entities(paper("The patient had a stroke."), domain="biomedical")
    assert [entity.text for entity in found] == ["stroke"]


def test_a_listed_acronym_outlives_its_definition():
    text = "We use Bidirectional Encoder Representations from Transformers (BERT). BERT is large."
    assert [e.type for e in find_entities(paper(text)) if e.text == "BERT"] == ["algorithm"] * 2


def test_a_borrowed_word_is_a_disease_beside_a_drug_only():
    assert [e.text for e in find_entities(paper("Aspirin prevents stroke."))] == [
        "Aspirin",
        "stroke",
    ]
    assert find_entities(paper("Each stroke of the piston caused depression.")) == []


def test_one_disease_does_not_make_a_long_paper_medical():
    prose = ["The model was fitted to the data, and the confusion matrix was then drawn."] * 200
    assert find_entities(paper(*prose, *["We use the leukemia data set."] * 9)) == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*MEDICINE.split(), "(", ")", "(HT)", "😀", "\n", "e\u0301", "²", "'s", "-", " "]
        )
    )
)
def test_offsets_hold_and_mentions_do_not_overlap(pieces):
    text = " ".join([*pieces, MEDICINE])
    entities = find_entities(paper(text))
    assert entities
    assert all(text[e.start : e.end] == e.text and 0 < e.score <= 1 for e in entities)
    bounds = [offset for e in entities for offset in (e.start, e.end)]
    assert bounds == sorted(bounds)


def test_a_latin_name_that_the_paper_shortens_is_a_species():
    found = in_medicine("Larvae of Zorbia quillensis were fed, and Z. quillensis grew.")
    assert [(e.text, e.type) for e in found if "quill" in e.text] == [
        ("Zorbia quillensis", "species"),
        ("Z. quillensis", "species"),
    ]


def test_a_listed_disease_keeps_the_place_that_it_is_named_after():
    found = in_medicine("Patients with Middle East respiratory syndrome had fever.")
    assert [(e.text, e.type) for e in found] == [
        ("Middle East respiratory syndrome", "disease"),
        ("fever", "disease"),
    ]
