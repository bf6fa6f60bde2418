"""`codex eval articles` and `codex eval outlines`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from codex.cli import parameters
from codex.cli.evaluate.batch import Split, Workers, run_each
from codex.cli.messages import complain, say
from codex.cli.scores import AsJson, Data, print_scores
from codex.corpora.pairs import Pair, list_pairs
from codex.errors import InputError
from codex.pipeline.api import extract_input
from codex.pipeline.options import Options

if TYPE_CHECKING:
    from codex.document import Document

Truth = TypeVar("Truth")
Scores = TypeVar("Scores")


def articles(
    data: Data,
    split: Split = None,
    labeller: parameters.Labeller = Options.labeller,
    worst: Annotated[
        int, typer.Option(min=0, metavar="N", help="Name the worst articles for each figure.")
    ] = 0,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Score articles against their publishers' JATS: a folder of NAME.pdf and NAME.xml."""
    from codex.corpora.jats import read_jats
    from codex.evaluation.articles import FIGURES, LOWER_IS_BETTER, score_article

    pairs = list_pairs(data, split)
    task = partial(extract_input, options=Options(structure_only=True, labeller=labeller))
    scores, failed = _score_each(pairs, task, read_jats, score_article, workers)
    table = {}
    for figure in FIGURES:
        if values := {name: own[figure] for name, own in scores.items() if figure in own}:
            table[figure] = {"mean": round(fmean(values.values()), 4), "articles": len(values)}
            if worst:
                names = sorted(values, key=values.__getitem__, reverse=figure in LOWER_IS_BETTER)
                perfect = 0 if figure in LOWER_IS_BETTER else 1
                say(figure, " ".join(name for name in names[:worst] if values[name] != perfect))
    print_scores("Figure", table, as_json)
    raise typer.Exit(failed)


def outlines(
    data: Data,
    split: Split = None,
    labeller: parameters.Labeller = Options.labeller,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Score titles and headings, with bookmarks ignored: a folder of NAME.pdf and NAME.json."""
    from codex.corpora.outlines import ENDINGS, read_outline
    from codex.evaluation.outlines import extract_without_bookmarks, score_outline

    pairs = list_pairs(data, split, ENDINGS)
    task = partial(extract_without_bookmarks, options=Options(labeller=labeller))
    scores, failed = _score_each(pairs, task, read_outline, score_outline, workers)
    table = {}
    for figure in next(iter(scores.values()), {}):
        right, count = map(sum, zip(*(own[figure] for own in scores.values()), strict=True))
        share = round(right / count, 4) if count else None
        table[figure] = {"share": share, "right": right, "of": count}
    print_scores("Figure", table, as_json)
    raise typer.Exit(failed)


def _score_each(
    pairs: list[Pair],
    extract: Callable[[Path], Document],
    read_truth: Callable[[Path], Truth],
    score: Callable[[Document, Truth], Scores],
    workers: int | None,
) -> tuple[dict[str, Scores], bool]:
    """The scores by name, and whether a file failed. A bad PDF scores as an empty result."""
    from codex.document import Document, Source

    empty = Document(source=Source(name="", sha256=""))
    scores, failed = {}, False
    results = run_each(extract, [pair.pdf for pair in pairs], str, workers)
    for pair, found in zip(pairs, results, strict=True):
        failed |= found is None
        try:
            scores[pair.id] = score(found or empty, read_truth(pair.truth))
        except InputError as error:
            complain(pair.truth.parent, error)
            failed = True
    return scores, failed
