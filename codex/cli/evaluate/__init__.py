"""`codex eval`: one module a benchmark, each added here with `app.command(name)(function)`."""

import typer

from codex.cli.evaluate import articles, entities, grotoap, icdar, linking, relations

app = typer.Typer(help="Score the product on a benchmark.", no_args_is_help=True)
app.command()(articles.articles)
app.command()(articles.outlines)
app.command()(grotoap.grotoap)
for name, command in entities.COMMANDS.items():
    app.command(name)(command)
app.command()(relations.bionlp_rel)
app.command()(relations.relations)
app.command()(relations.nlp_tdms)
app.command()(icdar.icdar)
app.command()(linking.linking)
app.command()(linking.semtab)
