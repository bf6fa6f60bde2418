"""The shipped taggers and classifier together."""

import pytest

from codex.pipeline.options import Options
from codex.pipeline.stages import extract


def relations(text):
    paper = extract(text.encode(), "paper.txt", Options())
    names = {entity.id: entity.text for entity in paper.entities}
    assert all(names[r.head] in r.evidence and names[r.tail] in r.evidence for r in paper.relations)
    return {(names[r.head], r.type, names[r.tail]) for r in paper.relations}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Cisplatin caused acute renal failure.",
            [("Cisplatin", "induces", "acute renal failure")],
        ),
        (
            "Naloxone did not reverse morphine-induced hypotension.",
            [("morphine", "induces", "hypotension")],
        ),
        (
            "Images were analysed with ImageJ version 1.53 (https://imagej.net) and SPSS 22.0.",
            [
                ("ImageJ", "has_version", "1.53"),
                ("ImageJ", "has_url", "https://imagej.net"),
                ("SPSS", "has_version", "22.0"),
            ],
        ),
        (
            "Work was funded by the Wellcome Trust (grant 204911) and by NIH grant R01GM123456.",
            [("Wellcome Trust", "has_grant", "204911"), ("NIH", "has_grant", "R01GM123456")],
        ),
        (
            "This work was funded by the NIH (R01GM123456), the NSF (IIS-0448168).",
            [("NIH", "has_grant", "R01GM123456"), ("NSF", "has_grant", "IIS-0448168")],
        ),
        (
            "We apply RoBERTa to question answering. RoBERTa was then evaluated on HotpotQA.",
            [
                ("RoBERTa", "used_for", "question answering"),
                ("RoBERTa", "evaluated_on", "HotpotQA"),
            ],
        ),
        (
            "T cells express the gene. The p65 subunit of NF-kappa B enters the nucleus.",
            [("p65 subunit", "subunit_of", "NF-kappa B")],
        ),
        (
            "The SH2 domain of STAT3 is needed for gene expression in T cells.",
            [("STAT3", "has_component", "SH2 domain")],
        ),
        (
            "T cells secrete IL-2. The gene is silenced when the IL-2 promoter is methylated.",
            [("IL-2", "has_component", "IL-2 promoter")],
        ),
        (
            "Conditional random fields remain a strong choice for named entity recognition.",
            [("Conditional random fields", "used_for", "named entity recognition")],
        ),
    ],
)
def test_relations_read_from_head_to_tail(text, expected):
    assert relations(text) == set(expected)


@pytest.mark.parametrize(
    "text",
    [
        "Cisplatin did not cause renal failure.",
        "Cisplatin doesn’t cause renal failure.",
        "There is no evidence that aspirin causes asthma.",
        "We asked whether aspirin causes asthma.",
        "Neither aspirin nor heparin caused thrombocytopenia.",
        "Cisplatin-induced nephrotoxicity was not observed.",
        "Metformin is used to treat diabetes mellitus.",
        "Aspirin lowered the risk of myocardial infarction.",
        "Low vitamin D levels are associated with the risk of asthma.",
        "We studied the association between aspirin and the risk of asthma.",
        "A cohort showed reduced risk of sepsis in patients who were treated with statins.",
        "Trials are ongoing of statin therapy after the development of sepsis.",
        "Low levels of estrogen caused osteoporosis.",
        "We did not evaluate BERT on SQuAD.",
        "ResNet-50 was pre-trained on ImageNet.",
    ],
)
def test_a_denial_a_question_or_a_cure_is_no_relation(text):
    assert relations(text) == set()
