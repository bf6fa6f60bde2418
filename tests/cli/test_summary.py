from codex.cli.summary import print_summary
from codex.document import Cell, Document, Entity, Link, Metadata, Section, Source, Table


def mention(text, label=None):
    link = Link(id="x", label=label, score=1) if label else None
    return Entity(
        id="e", type="chemical", text=text, passage="p0", start=0, end=1, score=1, link=link
    )


def test_the_summary_fits_the_screen_and_shows_text_as_text(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    cell = Cell(id="c", row=2, col=0, col_span=4, text="")
    document = Document(
        source=Source(name="a.pdf", sha256="", pages=1),
        metadata=Metadata(title="[bold]Ca²⁺[/bold] :smile: \x1b[2J"),
        sections=[Section(title=f"Part {number}") for number in range(40)],
        tables=[Table(id="t0", label="Table 1", caption="Doses " * 50, cells=[cell])],
        entities=[mention("salt"), mention("ASA", "Aspirin"), mention("aspirin", "Aspirin")],
    )
    print_summary(document)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "[bold]Ca²⁺[/bold] :smile: [2J"
    assert "and 26 more" in lines
    assert "Tables Table 1 (3 x 4): Doses Doses Doses Doses ..." in lines
    assert "Entities 3 mentions, 2 linked" in lines
    assert "chemical: Aspirin; salt" in lines
