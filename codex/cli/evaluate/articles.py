"""`codex eval articles` and `codex eval outlines`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from codex.cli import parameters
from codex.cli.evaluate.batch import Split, Workers, run_each
from codex.cli.messages import say
from codex.cli.scores import AsJson, Data, print_scores
from codex.corpora.pairs import Pair, list_pairs
from codex.pipeline.api import extract_input
from codex.pipeline.options import Options

if TYPE_CHECKING:
    from codex.document import Document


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
    scores, failed = {}, False
    for pair, (found, ok) in zip(pairs, _extracted(task, pairs, workers), strict=True):
        scores[pair.id] = score_article(found, read_jats(pair.truth))
        failed |= not ok
    table = {}
    for figure in FIGURES:
        if values := {name: own[figure] for name, own in scores.items() if figure in own}:
            table[figure] = {"mean": round(fmean(values.values()), 4), "articles": len(values)}
            if worst:
                names = sorted(values, key=values.__getitem__, reverse=figure in LOWER_IS_BETTER)
                say(figure, " ".join(names[:worst]))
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
    scores, failed = [], False
    for pair, (found, ok) in zip(pairs, _extracted(task, pairs, workers), strict=True):
        scores.append(score_outline(found, read_outline(pair.truth)))
        failed |= not ok
    table = {}
    for figure in scores[0]:
        right, count = map(sum, zip(*(own[figure] for own in scores), strict=True))
        share = round(right / count, 4) if count else None
        table[figure] = {"share": share, "right": right, "of": count}
    print_scores("Figure", table, as_json)
    raise typer.Exit(failed)


def _extracted(
    task: Callable[[Path], Document], pairs: list[Pair], workers: int | None
) -> Iterator[tuple[Document, bool]]:
    """Each document and whether it could be read. One that could not scores as an empty one."""
    from codex.document import Document, Source

    for found in run_each(task, [pair.pdf for pair in pairs], str, workers):
        yield found or Document(source=Source(name="", sha256="")), found is not None
