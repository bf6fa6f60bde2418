"""`codex train`: one module a model, each added here with `app.command(name)(function)`."""

import typer

from codex.cli.train import (
    entities,
    glyphs,
    labeller,
    linking,
    references,
    relations,
    tables,
    tagger,
    typeset,
)

app = typer.Typer(help="Train a model from labelled data.", no_args_is_help=True)
app.command()(tagger.entities)
app.command()(tagger.builtin)
app.command()(tagger.clusters)
app.command()(relations.relations)
app.command()(entities.gazetteers)
app.command()(references.references)
app.command()(typeset.typeset)
app.command()(labeller.labeller)
app.command()(tables.tables)
app.command()(glyphs.glyphs)
app.command()(glyphs.words)
app.command()(linking.graph)
app.command()(linking.mention_links)
app.command()(linking.table_links)
