"""`codex eval` for the corpora of relations and results."""

from typing import Annotated, Literal

import typer

from codex.cli.evaluate.entities import Split, print_beside
from codex.cli.messages import progress
from codex.cli.scores import AsJson, Data, print_scores

REL_PUBLISHED = {
    "Turku, on the test set": 0.577,
    "CODE protein_component, both given": 0.72,
    "CODE subunit_complex, both given": 0.52,
}


def bionlp_rel(data: Data, split: Split = "test", as_json: AsJson = False) -> None:
    """Components and complexes of given proteins. The test set is the corpus's devel set."""
    from codex.corpora.mentions import read_bionlp_rel
    from codex.evaluation.parts import part_nouns, score_parts, with_equivalents, with_nouns
    from codex.relations.classifier import Classifier
    from codex.training.relations import train_relations

    known, texts = read_bionlp_rel(data, "train"), read_bionlp_rel(data, split)
    if split == "test":
        known += read_bionlp_rel(data, "dev")
    nouns = part_nouns(known)
    finder = Classifier(train_relations([with_nouns(text, nouns) for text in known]))
    found = score_parts(texts, [with_nouns(text, nouns) for text in texts], finder)
    given = score_parts(texts, texts, Classifier(train_relations([*map(with_equivalents, known)])))
    scores = found | {f"{name}, both given": row for name, row in given.items()}
    print_beside(scores, REL_PUBLISHED, as_json)


def relations(
    corpus: Annotated[
        Literal["bc5cdr", "somesci", "scier", "funding"], typer.Argument(help="Its name.")
    ],
    data: Data,
    split: Split = "test",
    as_json: AsJson = False,
) -> None:
    """The relations that `codex extract` finds in a corpus's texts."""
    from codex.corpora.mentions import READERS
    from codex.corpora.related import read_grants, read_scier
    from codex.evaluation.relations import score_facts, score_statements

    texts = (READERS | {"scier": read_scier, "funding": read_grants})[corpus](data, split)
    with progress(len(texts), shown=True) as advance:
        if corpus == "bc5cdr":
            scores, published = score_facts(texts, advance), {"best of BioCreative V": 0.570}
        else:
            scores, published = score_statements(texts, advance), {}
    print_beside(scores, published, as_json)


def nlp_tdms(data: Data, split: Split = "test", as_json: AsJson = False) -> None:
    """The scores that leaderboards took from papers on language processing."""
    from codex.corpora.leaderboards import read_leaderboards
    from codex.evaluation.results import score_results

    papers = read_leaderboards(data, split)
    with progress(len(papers), shown=True) as advance:
        print_scores("field", score_results(papers, advance), as_json)
