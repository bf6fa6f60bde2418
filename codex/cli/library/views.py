"""Hits and reports for people to read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import typer

from codex.cli import messages
from codex.cli.messages import plural, printable
from codex.library.filters import TYPE_NAMES
from codex.library.reports import Report
from codex.library.search import Hit
from codex.library.snippets import Place

MOST_LINES = 20


def show(text: object, indent: int = 0, **style: Any) -> None:
    typer.secho(" " * indent + printable(text), **style)


def print_hits(hits: Sequence[Hit]) -> None:
    for number, hit in enumerate(hits, 1):
        paper, lead = hit.paper, f"{number}. "
        show(lead + (paper.title or paper.path or paper.citation_key or "Untitled"), bold=True)
        key = paper.citation_key and f"[{paper.citation_key}]"
        if about := known(", ", byline(paper.authors), paper.journal, paper.year, key):
            show(about, len(lead))
        if place := hit.place:
            where = known(", ", place.page and f"p. {place.page}", place.section or place.part)
            typer.echo(" " * len(lead) + typer.style(printable(f"{where}: "), "cyan") + lit(place))
        show(paper.path or "no PDF", len(lead), dim=True)
        print()


def lit(place: Place) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in place.marks:
        match = typer.style(printable(place.snippet[start:end]), "yellow", bold=True)
        pieces += printable(place.snippet[done:start]), match
        done = end
    return "".join(pieces) + printable(place.snippet[done:])


def known(separator: str, *parts: object) -> str:
    return separator.join(str(part) for part in parts if part)


def byline(authors: Sequence[str]) -> str:
    return f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)


def name(paper: Mapping[str, Any]) -> str:
    title = paper["title"] or paper["path"] or "Untitled"
    key = paper["citation_key"] and f"[{paper['citation_key']}]"
    return known(" ", title, paper["year"] and f"({paper['year']})", key)


def print_counts(report: Report) -> None:
    states = "{done:,} done, {failed:,} failed, {pending:,} pending, {no_pdf:,} with no PDF"
    show(f"{plural(report['papers'], 'paper')}: {states.format_map(report)}", bold=True)


def print_list(title: str, lines: Iterable[str], most: int | None = None) -> None:
    lines = list(lines)
    if lines:
        print()
        show(title, bold=True)
    for line in lines[:most]:
        show(line, 2)
    if most and len(lines) > most:
        show(f"and {len(lines) - most:,} more; --verbose lists all", 2, dim=True)


def print_status(report: Report) -> None:
    print_counts(report)
    lists = {
        "Sources": [
            f"{s['path']} ({s['kind']}, {s['entries']:,} listed)" for s in report["sources"]
        ],
        "Failed; codex library add --retry reads them again": [
            f"{paper['path']}: {paper['error']}" for paper in report["failures"]
        ],
        "Files out of reach": [f"{f['path']}: {f['error']}" for f in report["missing_files"]],
        "No PDF": [name(paper) for paper in report["without_pdf"]],
    }
    for title, lines in lists.items():
        print_list(title, lines, None if messages.verbose else MOST_LINES)


def print_stats(report: Report) -> None:
    print_counts(report)
    years = report["first_year"] and f"published {report['first_year']}-{report['last_year']}"
    within = f"{plural(report['citations_within'], 'citation')} within the library"
    show(known(", ", plural(report["references"], "reference"), within, years))
    for kind, entities in report["entities"].items():
        print_list(
            f"{TYPE_NAMES.get(kind, kind).replace('_', ' ').capitalize()} (papers, mentions)",
            (f"{e['papers']:6,} {e['mentions']:8,}  {e['label']}" for e in entities),
        )
    print_list("Most cited", (f"{p['cited_by']:6,}  {name(p)}" for p in report["most_cited"]))
    print_list(
        "Most cited, and not in the library",
        (f"{work['cited_by']:6,}  {work['raw']}" for work in report["most_cited_lacking"]),
    )
