from codex.corpora.annotated import Annotation, Fact, Statement, Text
from codex.corpora.pubtator import MESH
from codex.corpora.related import read_grants
from codex.evaluation.relations import score_facts, score_statements


def test_a_retired_identifier_stands_for_the_concept_of_its_name():
    olanzapine, seizures = MESH + "C076029", MESH + "D012640"
    mentions = [Annotation(0, 10, "chemical", (olanzapine,)), Annotation(18, 26, "disease")]
    facts = [Fact("induces", olanzapine, seizures)]
    rows = score_facts(
        [Text("a", "Olanzapine caused seizures.", mentions, [], facts)], lambda: None
    )
    assert {name: row["f1"] for name, row in rows.items()} == {
        "induces": 1,
        "induces, identifiers as printed": 0,
    }


def test_mentions_need_only_overlap():
    sentence = "Data were analysed with the software SPSS 22.0 and with a spoon, version 3."
    spss, spoon = Annotation(28, 41, "software"), Annotation(58, 63, "software")
    new, old = Annotation(42, 46, "version"), Annotation(73, 74, "version")
    statements = [Statement("has_version", spss, new), Statement("has_version", spoon, old)]
    rows = score_statements(
        [Text("a", sentence, [spss, new, spoon, old], statements)], lambda: None
    )
    assert rows["has_version"]["recall"] == 0.5
    assert rows["has_version, both given"]["recall"] == 1


def test_grants_are_known_only_where_there_is_one_funder(tmp_path):
    funder, grant = "<funder>NIH</funder>", "<grantNumber>R01</grantNumber>"
    statements = f"<funding>{funder} {grant}</funding><funding>{funder * 2} {grant}</funding>"
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "a.xml").write_text(f"<TEI>{statements}</TEI>")
    (text,) = read_grants(tmp_path, "train")
    assert text.statements == [("has_grant", (0, 3, "funding", ()), (4, 7, "grant_number", ()))]
