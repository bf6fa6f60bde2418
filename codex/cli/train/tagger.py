"""`codex train entities`, `codex train builtin` and `codex train clusters`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from codex.cli.messages import plural, progress, say
from codex.cli.scores import AsJson, print_scores
from codex.errors import UsageError
from codex.pipeline.options import Options

Output = Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write.")]
Shipped = Literal["medicine", "molecules", "software", "funding", "computing", "general"]


def entities(
    data: Annotated[
        list[Path],
        typer.Argument(
            exists=True, metavar="DATA...", help="CoNLL, PubTator or JSONL files, or brat folders."
        ),
    ],
    output: Output,
    held_out: Annotated[
        float,
        typer.Option(
            min=0, max=0.5, metavar="SHARE", help="Of the texts, to score on and not learn from."
        ),
    ] = 0.1,
    as_json: AsJson = False,
) -> None:
    """Learn entities, and any relations between them, from annotated texts: a file for --model."""
    from random import Random

    from codex.annotation.exported import train_on_unfinished
    from codex.corpora.labelled import read_labelled
    from codex.evaluation.entities import score_texts
    from codex.learn.modelfile import save_model
    from codex.training.entities import ITERATIONS, Settings, train_model

    if output.exists() and any(map(output.samefile, data)):
        raise UsageError(f"{output} is also an input", "choose another name with -o")
    texts = [text for path in data for text in read_labelled(path) if text.text.strip()]
    Random(0).shuffle(texts)
    kept = int(len(texts) * held_out)
    scored, learned = texts[:kept], texts[kept:]
    mentions = sum(len(text.annotations) for text in learned)
    say(f"Training on {plural(len(learned), 'text')} with {plural(mentions, 'mention')}")
    train = train_on_unfinished if any(text.unfinished for text in learned) else train_model
    with progress(ITERATIONS, shown=True) as advance:
        save_model(train(learned, Settings(), advance), output)
    say(f"Wrote {output}; {plural(kept, 'text')} held out")
    if any(text.unfinished for text in scored):
        say("Some are unfinished: a mention that is not marked yet counts as the model's mistake")
    if scored:
        print_scores("held out", score_texts(scored, Options(models=[output])), as_json)


def builtin(
    name: Annotated[Shipped, typer.Argument(help="The model.")],
    corpora: Annotated[
        Path,
        typer.Argument(exists=True, file_okay=False, help="Has a folder for each public corpus."),
    ],
    output: Output,
) -> None:
    """Train one of the shipped taggers."""
    from codex.learn.modelfile import save_model
    from codex.training.entities import ITERATIONS, train_tagger
    from codex.training.shipped import RECIPES

    examples, settings = RECIPES[name]
    with progress(ITERATIONS, shown=True) as advance:
        save_model(train_tagger(examples(corpora), settings, advance), output)


def clusters(
    pipeline: Annotated[
        Path,
        typer.Argument(exists=True, file_okay=False, help="The folder of en_core_web_lg 3.8.0."),
    ],
    output: Output,
) -> None:
    """Compress and cluster word vectors, for the taggers' features."""
    from codex.learn.modelfile import save_model
    from codex.training.clusters import cluster_words

    save_model(cluster_words(pipeline).model, output, packed=False)
