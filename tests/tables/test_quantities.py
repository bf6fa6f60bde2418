import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.document import Cell, Table
from codex.tables.quantities import add_quantities, parse_quantity


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12.3 ± 0.4", {"value": 12.3, "uncertainty": 0.4}),
        ("12.3 (±0.4)", {"value": 12.3, "uncertainty": 0.4}),
        ("45 (12%)", {"value": 45, "percent": 12}),
        ("45 (12.5)", {"value": 45, "bracketed": 12.5}),
        ("45/375 (12%)", {"value": 45, "total": 375, "percent": 12}),
        ("<0.001**", {"value": 0.001, "comparator": "<"}),
        ("1.2 × 10⁻³", {"value": 0.0012}),
        ("10⁵", {"value": 100000}),
        ("3.1E−05", {"value": 0.000031}),
        ("0.8 (0.5–1.1)", {"value": 0.8, "low": 0.5, "high": 1.1}),
        ("−0.2 [−0.5, −0.1]", {"value": -0.2, "low": -0.5, "high": -0.1}),
        ("18–65", {"low": 18, "high": 65}),
        ("$1,234,567", {"value": 1234567, "unit": "$"}),
        ("12 500", {"value": 12500}),
        ("0·45ᵃ,ᵇ", {"value": 0.45}),
        ("0.42 ± 0.06a", {"value": 0.42, "uncertainty": 0.06}),
        ("8.2 ± 0.2 bc", {"value": 8.2, "uncertainty": 0.2}),
        ("(0.66, 5.68) *", {"low": 0.66, "high": 5.68}),
        ("(15.2)", {"bracketed": 15.2}),
        ("1.05（0.99-1.12）", {"value": 1.05, "low": 0.99, "high": 1.12}),
        ("19,586/35,877", {"value": 19586, "total": 35877}),
        ("p = 0.42", {"value": 0.42}),
        ("P<0.01", {"value": 0.01, "comparator": "<"}),
        (".05", {"value": 0.05}),
        ("98.5%", {"value": 98.5, "unit": "%"}),
    ],
)
def test_shapes(text, expected):
    assert parse_quantity(text).model_dump(exclude_none=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "–",
        "IL-6",
        "2004-05",
        "1.2.3",
        "12 34",
        "5²",
        "9e999",
        "3a",
        "p53",
        "(3, 1)",
        "[58]",
        "[3, 4]",
    ],
)
def test_what_is_not_a_number(text):
    assert parse_quantity(text) is None


def table(*rows, header_rows=1):
    cells = [
        Cell(id=f"t0.r{r}.c{c}", row=r, col=c, text=text, header=r < header_rows)
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    ]
    add_quantities(cells)
    return Table(id="t0", cells=cells)


@pytest.mark.parametrize(("other", "value"), [("0,5", 1.234), ("0.5", 1234), ("7", 1234)])
def test_the_table_decides_what_a_comma_is(other, value):
    assert table(["1,234", other], header_rows=0).cells[0].quantity.value == value


@settings(derandomize=True, max_examples=100)
@given(st.text("0123456789.,·-+±()%<e×⁻³ /to", max_size=20), st.sampled_from(".,"))
def test_any_text_gives_a_number_or_none(text, point):
    quantity = parse_quantity(text, point)
    assert quantity is None or quantity.value is not None or quantity.low <= quantity.high


def test_to_pandas_names_columns_and_keeps_bounds_as_text():
    drugs = table(["Drug", "Dose", "p"], ["A", "5 ± 1", "<0.01"], ["B", "7.5", ""])
    assert drugs.to_pandas()["Dose"].tolist() == ["5 ± 1", "7.5"]
    frame = drugs.to_pandas(numeric=True)
    assert frame["Dose"].sum() == 12.5
    assert frame["p"][0] == "<0.01"


def test_to_pandas_with_a_spanning_header():
    doses = table(["Drug", "Dose"], ["", "Low", "High"], ["A", "1", "2"], header_rows=2)
    doses.cells[1].col_span = 2
    assert doses.to_pandas()["Dose"].to_dict("list") == {"Low": ["1"], "High": ["2"]}
