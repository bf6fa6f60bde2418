from codex.corpora.annotated import Annotation, Fact, Text, arguments_of
from codex.relations.effects.abstract import Abstract
from codex.relations.effects.model import Effects
from codex.training.effects import train_effects


def report(number):
    """Of two diseases, the drug induces the one that comes after it."""
    sentence = f"Patients with flu{number:02} took mab{number:02}. They got pox{number:02}."
    mentions = [
        Annotation(at := sentence.index(stem), at + 5, kind, (sentence[at : at + 5],))
        for stem, kind in (("flu", "disease"), ("mab", "chemical"), ("pox", "disease"))
    ]
    fact = Fact("induces", mentions[1].concepts[0], mentions[2].concepts[0])
    return Text(str(number), sentence, mentions, facts=[fact])


def test_it_learns_the_topic_and_which_disease_is_the_harm():
    others = [Text("", "Stars are far away.")] * 30
    model = Effects(train_effects([report(number) for number in range(30)], others))
    new = report(99)
    treated, harm = model.probabilities(Abstract([new.text], arguments_of(new)))
    assert treated < 0.2 < 0.8 < harm
    assert model.topicality([others[0].text]) < 0.3 < 0.7 < model.topicality([new.text])
