"""`codex eval grotoap`."""

import json
from functools import partial

import typer

from codex.cli import parameters
from codex.cli.evaluate.batch import Workers, run_each
from codex.cli.messages import plural, say
from codex.cli.scores import AsJson, Data, print_scores
from codex.errors import InputError
from codex.pipeline.options import Options

COLUMNS = 5


def grotoap(
    data: Data,
    labeller: parameters.Labeller = Options.labeller,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Score words, lines, blocks and their labels against GROTOAP or GROTOAP2."""
    from codex.corpora.trueviz import list_truths
    from codex.evaluation.grotoap import Tally, score_document

    files = list(list_truths(data).items())
    if alone := sum(pdf is None for _, pdf in files):
        say(
            f"No PDF for {plural(alone, 'document')}", "using the truth's characters, without fonts"
        )
    total, failed = Tally(), False
    task = partial(score_document, labeller=labeller)
    for tally in run_each(task, files, lambda pair: pair[0], workers):
        total.add(tally or Tally())
        failed |= tally is None
    if not total.outcomes:
        raise InputError("no document could be scored", "check that the folder holds GROTOAP")
    segmentation, labels = total.segmentation(), total.contingency()
    if as_json:
        print(json.dumps({"segmentation": segmentation, "labels": labels}, indent=2))
    else:
        print_scores("Unit", segmentation, as_json=False)
        # In pieces, since all labels side by side are wider than a terminal.
        ours = list(next(iter(labels.values()), {}))
        for start in range(0, len(ours), COLUMNS):
            shown = ours[start : start + COLUMNS]
            table = {zone: {label: row[label] for label in shown} for zone, row in labels.items()}
            print_scores("Zone", table, as_json=False)
    raise typer.Exit(failed)
