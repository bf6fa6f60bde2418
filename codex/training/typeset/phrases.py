"""Stock wording for what the source articles, mostly biomedical, seldom have.

Bars part the options. In an outline, commas part the sections, and * is a title from the source.
"""

import re
from random import Random

from codex.training.typeset.paper import Field

OUTLINES: dict[Field, list[str]] = {
    "life": [
        "Introduction|Background, Methods|Materials and methods|Patients and methods|Methodology,"
        " Results|Findings, Discussion, Conclusions|Conclusion|Limitations",
        "Introduction, Results, Discussion, Methods|Experimental procedures|Online methods",
        "Introduction, Experimental section|Study area|Literature review, Results and discussion,"
        " Concluding remarks|Conclusions|Summary and outlook",
        "Introduction, Case report|Case presentation|*, *, Discussion|Future directions",
        "Introduction|Overview, *, *, *, Conclusion|Perspectives",
    ],
    "computing": [
        "Introduction, Related work|Background|Preliminaries, Model|Our approach|Method|*,"
        " Experiments|Evaluation|Experimental results, Conclusion|Conclusions and future work",
        "Introduction|Motivation, Problem statement|System model|*, *|Design|Algorithm,"
        " Implementation|Analysis|*, Related work|Discussion, Conclusions|Summary",
    ],
    "physics": [
        "Introduction, Theory|The model|Formalism|Observations|*, Numerical results|Results|*,"
        " Discussion|*, Conclusions|Summary and conclusions|Outlook",
        "Introduction, Preliminaries|Notation, Main results|*, Proof of the main theorem|*,"
        " Examples|Applications|Open problems",
    ],
}
SUBHEADINGS = (
    "Data sets|Baselines|Experimental setup|Ablation study|Training|Inference|Features|Notation"
    "|Evaluation metrics|Error analysis|Complexity|Lower bounds|Implementation details|Overview"
    "|Contributions|Hyperparameters|Scalability|Threat model|Convergence|Boundary conditions"
    "|Systematic uncertainties|The general case|Comparison with earlier work|Why does it work?"
)
APPENDICES = (
    "Proofs|Proof of Theorem 1|Additional results|Derivation of the bound|Experimental details"
    "|Search strategy|Questionnaire|Further examples"
)
ACKNOWLEDGEMENTS = ["Acknowledgements", "Acknowledgments", "Acknowledgment"]
DECLARATIONS = {
    "Funding|Financial support|Funding information": (
        "This work was supported by the national research council under grant {number}."
        "|The authors received no specific funding for this study."
    ),
    "Conflict of interest|Competing interests|Declaration of competing interest|Disclosure": (
        "The authors declare no conflict of interest.|None declared."
        "|The authors have no financial or personal ties that could have influenced this paper."
    ),
    "Data availability|Data availability statement|Availability of data and materials": (
        "The data are available from the corresponding author on reasonable request."
        "|Code and data are deposited at https://example.org/record/{number}."
    ),
    "Author contributions|Authors’ contributions|CRediT authorship contribution statement": (
        "{name} designed the study and wrote the draft. All authors approved the final manuscript."
        "|{name}: Conceptualization, Methodology, Software, Writing – original draft."
    ),
    "Ethics statement|Ethical approval|Consent for publication": (
        "The institutional review board approved the protocol (number {number}).|Not applicable."
    ),
}
THANKS = [
    "We thank the anonymous reviewers for their helpful comments.",
    "The authors are grateful to {name} for many discussions, and to the staff who collected the "
    "data. This research was funded in part by award {number}.",
]
NOTES = [
    "Corresponding author: {name} ({email})|Correspondence to: {email}|E-mail address: {email}",
    "Received 12 March {year}; revised 3 June {year}; accepted 21 July {year}"
    "|Manuscript submitted January 8, {year}. Published online October 30, {year}.",
    "© {year} The Authors. This is an open access article under the terms of the Creative Commons "
    "Attribution License, which permits use and distribution in any medium."
    "|Copyright {year} by the authors. All rights reserved.",
    "Edited by: Maria Keller, University of Basel, Switzerland. Reviewed by: Tomás Duarte, "
    "Portugal; Wei Lin, Fudan University, China|Citation: {name} et al. ({year}) {title}."
    "|Running title: {title:.40}|Academic Editor: Jonas Berg",
    "These authors contributed equally to this work.|Handling editor: Maria Keller"
    "|This work was partly supported by grant {number}.|Preprint. Under review.",
]
ABSTRACT_PARTS = [
    ["Background", "Methods", "Results", "Conclusions"],
    ["Objective", "Design", "Setting", "Results", "Conclusion"],
    ["Context", "Aims", "Methods", "Results"],
    ["Purpose", "Findings", "Significance"],
]
VENUES = [
    "Proceedings of the Annual Meeting of the Association for Computational Linguistics",
    "Advances in Neural Information Processing Systems",
    "International Conference on Machine Learning",
    "Proc. IEEE Conf. on Computer Vision and Pattern Recognition",
    "Proceedings of the 12th ACM Symposium on Operating Systems Principles",
    "Workshop on Algorithms and Data Structures",
]
PANELS = (
    "Key points|Highlights|What is already known on this topic|What this study adds|Significance"
    "|Research in context|Key messages|Strengths and limitations of this study|Box 1"
)
BIOGRAPHY = (
    " received the Ph.D. degree in {year}, and now leads a group that works on modelling, "
    "measurement and their applications."
)
CITE_AS = "How to cite this article:|Cite this article as:|Citation:"
PUBLISHERS_NOTE = " The publisher takes no position on territorial claims in maps or addresses."
FOREIGN_WORDS = (
    "de de la el en los del y con para estudio análisis pacientes efecto salud resultados entre "
    "avaliação população sobre uma não foram tratamiento calidad región factores asociados uso"
)
STATEMENTS = ["Theorem", "Lemma", "Definition", "Proposition", "Corollary", "Remark", "Example"]
REFERENCES_TITLES = ["References"] * 6 + ["Bibliography", "Literature cited", "Works cited"]


def either(options: str, random: Random) -> str:
    return random.choice(options.split("|"))


def title_case(text: str) -> str:
    return re.sub(r"(?<![\w’'])[a-z](?=[a-z]{3})(?!ith\b|rom\b)", lambda m: m[0].upper(), text)
