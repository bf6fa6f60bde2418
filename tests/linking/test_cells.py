import pytest

from codex.document import Cell, Document, Metadata, Source, Table
from codex.linking.cells import name_in
from codex.pipeline.options import Options
from codex.pipeline.stages import add_knowledge


def linked(rows, abstract=None):
    """The label that each linked cell's text gets, and the type of each typed column."""
    cells = [
        Cell(id=f"t0.r{row}.c{col}", row=row, col=col, text=text, header=row == 0)
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
    ]
    table = Table(id="t0", cells=cells)
    source, metadata = Source(name="paper", sha256=""), Metadata(abstract=abstract)
    add_knowledge(Document(source=source, metadata=metadata, tables=[table]), Options())
    labels = {cell.text: cell.link.label for cell in cells if cell.link}
    return labels, {column.col: column.type.label for column in table.columns}


def test_names_are_linked_and_numbers_are_not():
    rows = [["Drug", "Dose"], ["Metformin", "500"], ["Aspirin (75 mg)", "2-4"], ["Warfarinᵃ", "NA"]]
    labels = {"Metformin": "Metformin", "Aspirin (75 mg)": "Aspirin", "Warfarinᵃ": "Warfarin"}
    assert linked(rows) == (labels, {0: "Chemical"})


def test_the_column_says_what_a_name_is():
    birds, _ = linked([["Bird"], ["Chicken"], ["Duck"], ["Turkey"], ["Goose"]])
    countries, _ = linked([["Country"], ["Kenya"], ["Peru"], ["Turkey"]])
    assert (birds["Turkey"], countries["Turkey"]) == ("Turkeys", "Turkey")


def test_a_cell_with_more_than_one_name_is_not_linked():
    rows = [["Arm"], ["Aspirin and warfarin"], ["No aspirin"], ["AF"]]
    assert linked(rows, "Adults had atrial fibrillation (AF).") == (
        {"AF": "Atrial Fibrillation"},
        {},
    )


@pytest.mark.parametrize(
    "names",
    [["Precision", "Recall", "Time", "Memory"], ["Iris", "Wine", "Adult", "Yeast", "Glass"]],
)
def test_common_words_that_mesh_has_are_not_linked(names):
    prose = "The model was fitted to each of the data sets. " * 100
    assert linked([["Name"], *([name] for name in names)], prose) == ({}, {})


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("– Asthma, n (%)", "Asthma"),
        ("Glucose, mg/dL*", "Glucose"),
        ("Morphine 10 mg/kg", "Morphine"),
        ("Vitamin B12", "Vitamin B12"),
        ("12.5 (3.1)", None),
    ],
)
def test_the_name_in_a_cell(text, name):
    assert name_in(text) == name
