"""`codex eval linking` and `codex eval semtab`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, get_args

import typer

from codex.cli import link_options
from codex.cli.scores import AsJson, Data, print_scores
from codex.errors import UsageError
from codex.linking.settings import Linking, Radar, Ranking
from codex.resources import BUILTIN

Graph = Annotated[str, typer.Option("--kg", metavar="NAME", help="The graph of the gold links.")]


def linking(
    data: Data,
    kg: Graph = BUILTIN,
    kind: Annotated[
        Literal["disease", "chemical"] | None, typer.Option("--type", help="Only these mentions.")
    ] = None,
    medic: Annotated[
        Path | None, typer.Option(exists=True, help="Link to this release of MEDIC instead.")
    ] = None,
    documents: Annotated[
        list[Path] | None,
        typer.Option(exists=True, help="Repeatable. Texts that MEDIC learns from."),
    ] = None,
    grow: Annotated[
        list[Path] | None,
        typer.Option(exists=True, help="Repeatable. Graphs to add to MEDIC in turn."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rank the candidates of annotated mentions. DATA is a PubTator file."""
    from codex.corpora.links import annotated, read_medic
    from codex.corpora.pubtator import read_pubtator
    from codex.evaluation.linking import calibration, grown_graphs, outcomes, score_outcomes
    from codex.kg.catalog import open_graph
    from codex.kg.vectors import open_vectors
    from codex.linking.target import Target, thesaurus_for

    if (documents or grow) and not medic:
        raise UsageError("--documents and --grow need --medic", "or use `codex kg add`, then --kg")
    abstracts, scores = read_pubtator(data), {}
    nodes, entries = read_medic(medic) if medic else ([], {})
    texts = [
        annotated(each, kind, entries) for path in documents or () for each in read_pubtator(path)
    ]
    with TemporaryDirectory() as folder:
        graphs = grown_graphs(nodes, texts, grow or [], Path(folder)) if medic else [open_graph(kg)]
        for number, graph in enumerate(graphs):
            target = Target(graph, open_vectors(graph), thesaurus=thesaurus_for(graph))
            for ranking in reversed(get_args(Ranking)[: 1 if number else None]):
                results = list(outcomes(abstracts, kind, target, Linking(ranking=ranking), entries))
                scores[f"{ranking}, of {len(graph):,}"] = score_outcomes(results, Linking.min_score)
            if not number:
                scores |= calibration(results, Linking.min_score)
    print_scores("ranking", scores, as_json)


def semtab(
    data: Data,
    kg: Graph = BUILTIN,
    types: link_options.Types = Linking.types,
    radar: link_options.UseRadar = True,
    study: Annotated[
        Literal["names", "linker"] | None,
        typer.Option(help="Measure Radar Station instead, over names and priors or the linker."),
    ] = None,
    short: Annotated[bool, typer.Option("--short", help="Cut the tables to two rows.")] = False,
    tolerance: Annotated[
        list[float] | None, typer.Option(metavar="T", help="Repeatable for a --study.")
    ] = None,
    k: link_options.K = Radar.k,
    alpha: link_options.Alpha = Radar.alpha,
    as_json: AsJson = False,
) -> None:
    """Cells, column types and properties. DATA is a folder or tar in SemTab's layout."""
    from codex.corpora.semtab import read_semtab
    from codex.evaluation.radar import scenes, score_radar, short_tables
    from codex.evaluation.semtab import score_tables
    from codex.kg.catalog import open_graph
    from codex.kg.vectors import embeddings, open_vectors
    from codex.linking.target import Target, thesaurus_for

    graph, tolerances = open_graph(kg), tolerance or [Radar.tolerance]
    settings = Radar(tolerance=tolerances[0], k=k, alpha=alpha)
    golds = short_tables(read_semtab(data)) if short else read_semtab(data)
    if study:
        spaces = {name: v for name in sorted(embeddings(graph)) if (v := open_vectors(graph, name))}
        columns = list(scenes(golds, graph, full=study == "linker"))
        print_scores("embedding", score_radar(columns, spaces, settings, tolerances), as_json)
    else:
        chosen = Linking(types=types, radar=settings if radar else None)
        target = Target(graph, open_vectors(graph), thesaurus=thesaurus_for(graph))
        print_scores("task", score_tables(golds, [target], chosen), as_json)
