from codex.corpora.annotated import Annotation, Fact, Statement, Text
from codex.corpora.pubtator import MESH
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
