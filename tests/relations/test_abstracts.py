"""Side effects, which are judged from an abstract as a whole."""

import numpy as np
import pytest

from codex.document import Document, Metadata, Paragraph, Section, Source
from codex.pipeline.options import Options
from codex.pipeline.stages import add_knowledge, extract
from codex.relations.effects.abstract import Abstract
from codex.relations.effects.model import rivalry
from codex.relations.pairs import Argument

MESH = "http://id.nlm.nih.gov/mesh/"
TITLE = "An adverse reaction to amiodarone: a case report."
COURSE = (
    "A 61-year-old man with atrial fibrillation was given amiodarone. {} "
    "He recovered after amiodarone was withdrawn."
)


def induced(paper):
    names = {entity.id: entity.text.lower() for entity in paper.entities}
    found = [r for r in paper.relations if r.type == "induces"]
    return {(names[r.head], names[r.tail]): r.evidence for r in found}


def in_text(text):
    return induced(extract(text.encode(), "a.txt", Options()))


def test_the_drug_and_the_harm_may_be_in_two_sentences():
    harm = "Two weeks later he developed hepatitis."
    assert in_text(f"{TITLE}\n{COURSE.format(harm)}") == {
        ("amiodarone", "hepatitis"): (
            f"A 61-year-old man with atrial fibrillation was given amiodarone. … {harm}"
        )
    }


@pytest.mark.parametrize(
    "denial",
    [
        "He never developed hepatitis.",
        "Hepatitis was not observed.",
        "Amiodarone did not cause hepatitis.",
        "There was no significant difference in the duration of the first stay or in the"
        " occurrence of hepatitis after amiodarone.",
    ],
)
def test_a_denied_harm_is_no_relation(denial):
    assert in_text(f"{TITLE}\n{COURSE.format(denial)}") == {}


def test_a_trial_of_a_cure_reports_no_side_effect():
    text = (
        "Metformin for type 2 diabetes: a randomised trial.\nWe assigned 200 patients with type 2"
        " diabetes to metformin or placebo. Metformin improved control. It should be offered."
    )
    assert in_text(text) == {}


def test_the_body_is_judged_by_sentence():
    body = COURSE.format("Two weeks later he developed hepatitis.") + " Cisplatin caused nausea."
    paper = Document(
        source=Source(name="a", sha256=""),
        metadata=Metadata(title=TITLE, abstract="We report a case. It is rare."),
        sections=[Section(title="Case", paragraphs=[Paragraph(id="p0", text=body)])],
    )
    add_knowledge(paper, Options())
    assert induced(paper) == {("cisplatin", "nausea"): "Cisplatin caused nausea."}


def test_a_narrower_disease_is_a_rival_of_the_broader_one():
    lithium, kidney_disease, acute_injury = (MESH + id for id in ("D008094", "D007674", "D058186"))
    arguments = [
        Argument(0, 0, 1, "chemical", lithium),
        Argument(0, 2, 3, "disease", kidney_disease),
        Argument(0, 4, 5, "disease", acute_injury),
    ]
    rows = rivalry(Abstract(["a b c"], arguments).candidates, np.array([0.6, 0.8]))
    assert rows[:, 1] == pytest.approx([0.8, 0.6])  # the best of all others
    assert rows[:, 4] == pytest.approx([0.8, 0], abs=0.01)  # the best narrower disease
