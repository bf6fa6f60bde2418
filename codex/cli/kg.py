"""`codex kg`: import, embed and search knowledge graphs, and correct their links."""

import csv
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from codex.cli import link_options
from codex.cli.messages import plural, printable, say
from codex.cli.scores import AsJson, print_scores
from codex.errors import UsageError
from codex.kg.recipe import Family, Recipe
from codex.linking.settings import Radar
from codex.resources import BUILTIN, LIVE

app = typer.Typer(help="Import and search knowledge graphs.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The graph's name, as --kg takes it.")]
Embed = Annotated[bool, typer.Option(help="Train the default embedding, for Radar Station.")]


@app.command()
def add(
    name: Name,
    files: Annotated[
        list[Path],
        typer.Argument(
            exists=True,
            dir_okay=False,
            metavar="FILE...",
            help="RDF, OWL, SKOS, OBO, Wikidata or ROR JSON, or CSV; also as .gz, .bz2 or .xz.",
        ),
    ],
    embed: Embed = True,
    language: Annotated[str, typer.Option(metavar="TAG", help="Of the names to keep.")] = "en",
    documents: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True, metavar="FILE", help="Repeatable. PubTator texts with links to learn from."
        ),
    ] = None,
) -> None:
    """Import a graph, in place of any with that name."""
    from codex.corpora.links import annotated
    from codex.corpora.pubtator import read_pubtator
    from codex.kg.importing import import_graph

    texts = [annotated(abstract) for path in documents or () for abstract in read_pubtator(path)]
    counts = import_graph(name, files, texts, language, embed).counts
    say(f"{name} has {', '.join(f'{count:,} {what}' for what, count in counts.items() if count)}")


@app.command()
def download(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Leave it out to list the vocabularies.")
    ] = None,
    embed: Embed = True,
) -> None:
    """Fetch a public vocabulary from the network, and import it."""
    from codex.kg import web

    if name is None:
        print(*(f"{key:8}{title}" for key, title in web.VOCABULARIES.items()), sep="\n")
        return
    with TemporaryDirectory() as folder:
        add(name, [web.download(name, Path(folder))], embed)


@app.command("list")
def list_graphs(as_json: AsJson = False) -> None:
    """Show the graphs that there are."""
    from codex.kg.catalog import graph_names, open_graph
    from codex.kg.vectors import embeddings

    listed = {}
    for name in graph_names():
        try:
            graph = open_graph(name)
        except UsageError as error:
            say(name, error)
        else:
            listed[name] = {
                **graph.counts,
                "embeddings": embeddings(graph),
                "sources": graph.sources,
            }
    if as_json:
        print(json.dumps(listed, indent=2))
        return
    for name, facts in listed.items():
        sizes = (f"{facts[what]:,} {what}" for what in ("entities", "names", "edges"))
        print(name, *sizes, " ".join(embeddings(open_graph(name))) or "no embedding", sep="\t")


@app.command()
def search(
    words: Annotated[
        list[str], typer.Argument(metavar="[NAME] TEXT", help="A graph, if not --kg, and a name.")
    ],
    kg: Annotated[str | None, typer.Option(metavar="NAME", help="[default: builtin]")] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Entities to show.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Find the entities whose names are like a text."""
    from codex.kg.catalog import open_graph
    from codex.linking.search import search_graph

    if kg is None and len(words) > 1:
        kg, *words = words
    hits = search_graph(" ".join(words), open_graph(kg or BUILTIN), limit)
    if as_json:
        print(json.dumps([hit._asdict() for hit in hits], indent=2))
        return
    for hit in hits:
        print(
            *map(printable, (f"{hit.fit:.2f}", hit.id, hit.label, ", ".join(hit.types))), sep="\t"
        )
    if not hits:
        say("no entity has a name like that")


@app.command()
def embed(
    name: Name,
    family: Annotated[
        Family, typer.Option("--model", case_sensitive=False, help="What to train.")
    ] = Recipe.family,
    dimensions: Annotated[int, typer.Option(metavar="N")] = Recipe.dimensions,
    epochs: Annotated[int, typer.Option(min=1, metavar="N")] = Recipe.epochs,
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            exists=True,
            dir_okay=False,
            help="Import vectors instead: PyTorch-BigGraph TSV, word2vec text or .npy.",
        ),
    ] = None,
    ids: Annotated[
        Path | None, typer.Option(exists=True, help="The identifier of each row of a .npy file.")
    ] = None,
    label: Annotated[str, typer.Option("--as", help="A name for imported vectors.")] = "imported",
    as_json: AsJson = False,
) -> None:
    """Train or import an embedding, which becomes the graph's default."""
    from codex.kg import vectors
    from codex.kg.catalog import open_graph, own_folder
    from codex.kg.pretrained import import_vectors

    own_folder(name)
    if source:
        say(f"{plural(import_vectors(open_graph(name), label, source, ids), 'vector')} imported")
    elif scores := vectors.embed(open_graph(name), Recipe(family, dimensions, epochs)):
        print_scores("link prediction", {family: scores}, as_json)
    else:
        say(f"{family} is trained; the graph has too few edges to hold any out for a test")


@app.command()
def radar(
    name: Name,
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="CSV of table,row,col,id,score.")
    ],
    embedding: link_options.Embedding = None,
    tolerance: link_options.Tolerance = Radar.tolerance,
    k: link_options.K = Radar.k,
    alpha: link_options.Alpha = Radar.alpha,
) -> None:
    """Run Radar Station on another system's candidates, and print each cell's winner."""
    from codex.kg.catalog import open_graph
    from codex.kg.formats import reading
    from codex.kg.vectors import open_vectors
    from codex.linking.foreign import COLUMNS, choose, read_offers

    graph = open_graph(name)
    if not (vectors := open_vectors(graph, embedding)):
        raise UsageError(f"the graph {name} has no embedding", "make one with `codex kg embed`")
    with reading(file):
        offers = read_offers(file.read_bytes())
    winners = choose(offers, graph, vectors, Radar(tolerance=tolerance, k=k, alpha=alpha))
    rows = ((*offer[:-1], f"{offer.score:.6g}") for offer in winners)
    csv.writer(sys.stdout, lineterminator="\n").writerows([COLUMNS, *rows])


@app.command()
def feedback(
    name: Name,
    text: Annotated[
        str | None, typer.Argument(help="A name. Without it, list all verdicts.")
    ] = None,
    identifier: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Its entity, or `nothing`.")
    ] = None,
    wrong: Annotated[bool, typer.Option("--wrong", help="The text never means ID.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Drop the text's verdicts.")] = False,
) -> None:
    """Say what a name means, or does not. Later links follow it."""
    from codex.kg.catalog import open_graph
    from codex.kg.feedback import NOTHING, forget_feedback, give_feedback, verdicts

    graph = None if name == LIVE else open_graph(name)
    if text is None:
        for said, entity, right in verdicts(name):
            print(*map(printable, (said, entity, "right" if right else "wrong")), sep="\t")
    elif forget:
        say(f"{plural(forget_feedback(name, text), 'verdict')} dropped")
    elif identifier is None or (
        graph and identifier != NOTHING and graph.entity(identifier) is None
    ):
        cause = f"{name} has no entity {identifier}" if identifier else "the entity is missing"
        raise UsageError(cause, "give an identifier that `codex kg search` shows")
    else:
        give_feedback(name, text, identifier, not wrong)


@app.command()
def remove(name: Name) -> None:
    """Delete a graph and its embeddings. Feedback on it stays."""
    from codex.kg.catalog import folder_of, own_folder

    own_folder(name)
    shutil.rmtree(folder_of(name))
