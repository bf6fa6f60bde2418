"""Check a server's reconciliation replies against the specification's JSON Schemas.

The folder is `0.2` of github.com/reconciliation-api/specs. Each of its example batches is sent too.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import httpx
import typer
from jsonschema import Draft7Validator
from referencing import Registry
from referencing.jsonschema import DRAFT7

from benchmarks.serving import served

SUGGESTED = {"entity": "entities", "type": "types", "property": "properties"}


def main(folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)]) -> None:
    schemas = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("schemas/*.json")}
    registry = Registry().with_resources(
        (schema["$id"].rstrip("#"), DRAFT7.create_resource(schema)) for schema in schemas.values()
    )
    examples = sorted(folder.glob("examples/reconciliation-query-batch/valid/*.json"))
    checked = faults = 0
    with served("--workers", "1", "--structure-only") as (client, _):
        for graph in client.get("/v1/graphs").json():
            for name, reply in replies(client, f"/reconcile/{graph['name']}", examples):
                checked += 1
                for fault in Draft7Validator(schemas[name], registry=registry).iter_errors(reply):
                    faults += 1
                    print(graph["name"], name, fault.message, sep=": ")
    print(f"{checked} replies, {faults} faults")
    raise typer.Exit(1 if faults else 0)


def replies(client: httpx.Client, url: str, examples: list[Path]) -> Iterator[tuple[str, Any]]:
    """Each kind of reply, with the name of its schema. The graph's own names fill the queries."""

    def get(address: str, **fields: str) -> Any:
        return client.get(address, params=fields).raise_for_status().json()

    yield "manifest", (manifest := get(url))
    for what, plural in SUGGESTED.items():
        address = "".join(manifest["suggest"][what].values())
        for kind in manifest["defaultTypes"]:
            yield f"suggest-{plural}-response", get(address, prefix=kind["name"][:2])
    proposal = get("".join(manifest["extend"]["propose_properties"].values()))
    yield "data-extension-property-proposal", proposal
    entities = get("".join(manifest["suggest"]["entity"].values()), prefix="a")["result"]
    own = json.dumps({entity["id"]: {"query": entity["name"]} for entity in entities})
    for batch in (own, *(example.read_text("utf-8") for example in examples)):
        yield "reconciliation-result-batch", get(url, queries=batch)
    columns = {
        "ids": [entity["id"] for entity in entities],
        "properties": proposal["properties"][:20],
    }
    yield "data-extension-response", get(url, extend=json.dumps(columns))


if __name__ == "__main__":
    typer.run(main)
