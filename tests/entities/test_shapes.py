"""Patterns for numbers and identifiers."""

import pytest

from codex.entities.numbers import numeric_mentions, quantity_of
from codex.entities.patterns import shaped_mentions
from codex.entities.reading import read


def found(finder, text):
    return [(each.text(m), m.type) for each in read([text])[0] for m in finder(each)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5 mg/kg", {"value": 5, "unit": "mg/kg"}),
        ("12.3 ± 0.4 mmHg", {"value": 12.3, "uncertainty": 0.4, "unit": "mmHg"}),
        ("10–20%", {"low": 10, "high": 20, "unit": "%"}),
        ("3 to 5 days", {"low": 3, "high": 5, "unit": "days"}),
        ("−80 °C", {"value": -80, "unit": "°C"}),
        ("2.5 × 10⁻³ mol L⁻¹", {"value": 0.0025, "unit": "mol L⁻¹"}),
        ("< 0.05", {"value": 0.05, "comparator": "<"}),
        ("1,200 rpm", {"value": 1200, "unit": "rpm"}),
        ("13 TeV", {"value": 13, "unit": "TeV"}),
        ("1e-4", {"value": 0.0001}),
        ("$3 million", {"value": 3, "unit": "$ million"}),
    ],
)
def test_a_value_has_its_numbers_and_unit(text, expected):
    assert found(numeric_mentions, f"It was {text}.") == [(text, "numeric_value")]
    assert quantity_of(text).model_dump(exclude_none=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        "See Figure 2.1, Eq. (3.4) and Sections 4.1 and 4.2 [12].",
        "In 2019 and the 1990s, 3 groups met in room 12.",
        "IL-2.5, H1N1, 10.1000/xyz, 1.2.3 and Fig. 2h are names.",
    ],
)
def test_labels_years_and_names_are_no_values(text):
    assert found(numeric_mentions, text) == []


@pytest.mark.parametrize(
    ("text", "name", "entity_type"),
    [
        ("Code is here (https://a.org/b_(c)).", "https://a.org/b_(c)", "website"),
        ("See www.a.org/x?y=1, too.", "www.a.org/x?y=1", "website"),
        ("Registered as NCT01234567.", "NCT01234567", "clinical_trial"),
        ("Reads are in GEO (GSE12345).", "GSE12345", "accession"),
        ("Its GenBank accession is MN908947.3.", "MN908947.3", "accession"),
        ("The structure (PDB ID: 6VXX) is known.", "6VXX", "accession"),
        ("Carriers of rs1801133 were few.", "rs1801133", "variant"),
        ("We found c.35G>A twice.", "c.35G>A", "variant"),
        ("We found p.Val600Glu twice.", "p.Val600Glu", "variant"),
        ("The V600E mutation is common.", "V600E", "variant"),
    ],
)
def test_identifiers(text, name, entity_type):
    assert found(shaped_mentions, text) == [(name, entity_type)]


def test_a_catalogue_number_is_no_identifier():
    assert found(shaped_mentions, "Antibody AB123456 stained T47D cells.") == []
