"""CPU time of each endpoint on a small and a large input, in the server and its workers."""

import json
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any

import httpx
import typer

from benchmarks.serving import cpu_so_far, served
from codex.cli.scores import AsJson, print_scores

Pdf = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]
Call = tuple[str, dict[str, Any]]  # a method with its path, and httpx's arguments

SIZES = {"small": 10, "large": 500}  # citations, queries, rows and tens of words
LEAST_SECONDS = 0.3  # the clock ticks in hundredths, so a quick call is repeated


def main(small: Pdf, large: Pdf, as_json: AsJson = False) -> None:
    """Each paper needs references and entities, which make the other inputs."""
    scores: dict[str, dict[str, float]] = {}
    with served("--workers", "1") as (client, server):
        for (size, count), pdf in zip(SIZES.items(), (small, large), strict=True):
            for name, (line, arguments) in calls(client, pdf, count).items():
                for _ in range(2):  # the first round may start workers and import code
                    start, times = cpu_so_far(server), 0
                    while (spent := cpu_so_far(server) - start) < LEAST_SECONDS:
                        client.request(*line.split(), **arguments).raise_for_status()
                        times += 1
                scores.setdefault(name, {})[size] = round(1000 * spent / times)
    print_scores("CPU ms", scores, as_json)


def calls(client: httpx.Client, pdf: Path, count: int) -> dict[str, Call]:
    data = pdf.read_bytes()
    saved = client.post("/v1/extract", files={"file": data}).raise_for_status()
    document = saved.json()

    def some(items: list[str], count: int = count) -> list[str]:
        return list(islice(cycle(items), count))

    names = some(list(dict.fromkeys(entity["text"] for entity in document["entities"])))
    words = " ".join(block["text"] for block in document["blocks"]).split()
    text = " ".join(some(words, 10 * count))
    table = "\n".join(["Name\tCount", *(f"{name}\t{row}" for row, name in enumerate(names))])
    queries = json.dumps({row: {"query": name} for row, name in enumerate(names)})
    cited = some([reference["raw"] for reference in document["references"]])
    return {
        "extract": ("POST /v1/extract", {"files": {"file": data}}),
        "convert to md": ("POST /v1/convert?to=md", {"files": {"document": saved.content}}),
        "enrich": ("POST /v1/enrich", {"json": {"text": text}}),
        "disambiguate": (
            "POST /v1/disambiguate",
            {"json": {"mention": "MS", "context": text[:20_000]}},
        ),
        "link": ("POST /v1/link", {"files": {"file": ("names.tsv", table.encode())}}),
        "graph search": ("GET /v1/graphs/search", {"params": {"q": text[: count // 3 + 8]}}),
        "reconcile": ("POST /reconcile", {"data": {"queries": queries}}),
        "suggest": (
            "GET /reconcile/builtin/suggest/entity",
            {"params": {"prefix": "aspir"[: 50 // count + 1]}},
        ),
        **{
            name: (f"POST /api/{name}", {"files": {"input": data}})
            for name in ("processFulltextDocument", "processHeaderDocument", "processReferences")
        },
        "processCitationList": ("POST /api/processCitationList", {"data": {"citations": cited}}),
    }


if __name__ == "__main__":
    typer.run(main)
