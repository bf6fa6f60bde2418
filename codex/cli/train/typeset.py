"""`codex train typeset`."""

from pathlib import Path
from typing import Annotated

import typer

from codex.cli.messages import plural, progress, say
from codex.cli.scores import Data


def typeset(
    data: Data,
    out: Annotated[Path, typer.Argument(file_okay=False, metavar="OUT", help="A new folder.")],
    count: Annotated[int, typer.Option(min=1, help="How many papers to make.")] = 400,
) -> None:
    """Typeset the words of PDF and JATS pairs in other layouts, as more pairs to train on."""
    from codex.corpora.pairs import list_pairs
    from codex.training.typeset import typeset_corpus

    with progress(count, shown=True) as advance:
        typeset_corpus(list_pairs(data), out, count, advance)
    say(f"Wrote {plural(count, 'paper')} to {out}")
