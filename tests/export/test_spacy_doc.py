import spacy

from tests.export.samples import METFORMIN, OPENING, document, entity, paper, paragraph


def test_entities_keep_their_text_type_and_identifier():
    doc = paper().to_spacy()
    assert {(e.id_, e.text, e.label_) for e in doc.ents} == {
        (e.id, e.text, e.type) for e in paper().entities
    }
    assert doc.ents[0].kb_id_ == METFORMIN["id"]
    assert {span.id_: span.text for span in doc.spans["passages"]}["p0"] == OPENING


def test_an_entity_may_lie_inside_a_token_or_another_entity():
    text = "Both antiTNF receptors bind."
    written = document(
        sections=[{"title": "", "paragraphs": [paragraph("p0", text)]}],
        entities=[
            entity("e0", "protein", "p0", text, "TNF"),
            entity("e1", "protein", "p0", text, "TNF receptors"),
        ],
    )
    nlp = spacy.blank("de")
    doc = written.to_spacy(nlp)
    assert (doc.text, doc.vocab) == (text, nlp.vocab)
    assert [span.text for span in doc.ents] == ["TNF receptors"]
    assert [span.text for span in doc.spans["entities"]] == ["TNF", "TNF receptors"]


def test_an_empty_paper_is_an_empty_doc():
    assert len(document().to_spacy()) == 0
