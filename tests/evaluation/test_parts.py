from codex.corpora.annotated import Annotation, Statement, Text
from codex.evaluation.parts import part_nouns, score_parts, with_nouns
from codex.relations.classifier import Classifier
from codex.training.relations import train_relations


def text(sentence, part=None):
    """`Zorb` is the protein, and `Z1` its abbreviation."""

    def marked(words, kind):
        return Annotation(at := sentence.index(words), at + len(words), kind)

    proteins = [marked(name, "protein") for name in ("Zorb", "Z1") if name in sentence]
    parts = [marked(part, "entity")] if part else []
    statements = [Statement("component", proteins[0], each) for each in parts]
    return Text(sentence, sentence, proteins + parts, statements, equivalents=[proteins])


def test_a_word_of_the_part_and_either_name_of_the_protein_count_once():
    known = [
        text("We cut the Zorb (Z1) core promoter.", "core promoter"),
        text("Zorb binds to another promoter."),
    ] * 20
    texts = [
        text("We cut the Zorb (Z1) core promoter.", "core promoter"),
        text("We cut the Zorb (Z1) first intron.", "first intron"),  # its noun is unknown
        text("Zorb binds to another promoter."),
    ]
    nouns = part_nouns(known)
    assert nouns == {"promoter"}
    classifier = Classifier(train_relations([with_nouns(each, nouns) for each in known]))
    rows = score_parts(texts, [with_nouns(each, nouns) for each in texts], classifier)
    assert rows == {"component": {"count": 2, "precision": 1, "recall": 0.5, "f1": 2 / 3}}
