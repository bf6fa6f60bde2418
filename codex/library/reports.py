"""What a library holds, and what its papers talk about and cite."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from codex.library.catalogue import paper_of
from codex.library.filters import type_named
from codex.library.store import Store, readable

Report = dict[str, Any]

STATUSES = ("done", "failed", "pending", "no_pdf")
UNTELLING = ("numeric_value", "version")  # listed only when asked for

TOP_ENTITIES = """
    SELECT type, entity AS id, label, papers, mentions FROM (
        SELECT *, row_number() OVER (
            PARTITION BY type ORDER BY papers DESC, mentions DESC, entity
        ) AS place FROM (
            SELECT type, entity, min(label) AS label, count(*) AS papers, sum(count) AS mentions
            FROM mentions GROUP BY type, entity
        )
    ) WHERE place <= ? ORDER BY type, place
"""
# One work may be cited by its title here and by its DOI or its place there. Wherever a reference
# gives two of these, the weaker key is replaced by the stronger.
LACKING = """
    WITH lacking AS MATERIALIZED (
        SELECT paper, position, lower(doi) AS doi, place_key AS place,
            title_key || ' ' || coalesce(year, '') AS title
        FROM cited_works AS work WHERE NOT EXISTS (
            SELECT 1 FROM resolved WHERE citing = work.paper AND position = work.position
        )
    ), titles AS MATERIALIZED (
        SELECT title, min(doi) AS doi FROM lacking WHERE title NOT NULL AND doi NOT NULL GROUP BY 1
    ), places AS MATERIALIZED (
        SELECT place, coalesce(min(lacking.doi), min(titles.doi), min(title)) AS work
        FROM lacking LEFT JOIN titles USING (title) WHERE place NOT NULL GROUP BY 1
    ), works AS (
        SELECT count(DISTINCT paper) AS cited_by, paper, position,
            max((lacking.doi NOT NULL) + 2 * (title NOT NULL)) AS fullest,
            coalesce(lacking.doi, titles.doi, places.work, title, place) AS work
        FROM lacking LEFT JOIN titles USING (title) LEFT JOIN places USING (place)
        GROUP BY 5 HAVING coalesce(lacking.doi, title, place) NOT NULL
        ORDER BY cited_by DESC, 5 LIMIT ?
    )
    SELECT cited_by, title, year, doi, raw FROM works JOIN cited_works USING (paper, position)
    ORDER BY cited_by DESC, work
"""


def counts(store: Store) -> dict[str, int]:
    found = dict(store.execute("SELECT status, count(*) FROM papers GROUP BY status").fetchall())
    return {"papers": sum(found.values()), **{name: found.get(name, 0) for name in STATUSES}}


def status(store: Store) -> Report:
    def papers_that_are(status: str) -> list[Report]:
        query = "SELECT id, error FROM papers WHERE status = ? ORDER BY id"
        return [
            asdict(paper_of(store, paper)) | {"error": error}
            for paper, error in store.execute(query, (status,))
        ]

    sources = store.execute(
        "SELECT path, kind, (SELECT count(*) FROM entries WHERE source = sources.id)"
        " FROM sources ORDER BY id"
    )
    missing = store.execute(
        "SELECT DISTINCT path, problem FROM files WHERE problem NOT NULL ORDER BY path"
    )
    return {
        **counts(store),
        "sources": [{"path": readable(p), "kind": kind, "entries": n} for p, kind, n in sources],
        "failures": papers_that_are("failed"),
        "without_pdf": papers_that_are("no_pdf"),
        "missing_files": [{"path": readable(path), "error": error} for path, error in missing],
    }


def stats(store: Store, top: int = 10, types: Sequence[str] = ()) -> Report:
    wanted = {type_named(store, name) for name in types}
    entities: dict[str, list[Report]] = {}
    for row in map(dict, store.execute(TOP_ENTITIES, (top,))):
        if (kind := row.pop("type")) in wanted or not (wanted or kind in UNTELLING):
            entities.setdefault(kind, []).append(row)
    cited = store.execute(
        "SELECT cited, count(DISTINCT citing) FROM citations GROUP BY 1 ORDER BY 2 DESC, 1"
    ).fetchall()
    first_year, last_year = store.execute("SELECT min(year), max(year) FROM papers").fetchone()
    return {
        **counts(store),
        "first_year": first_year,
        "last_year": last_year,
        "references": store.execute("SELECT count(*) FROM cited_works").fetchone()[0],
        "citations_within": sum(count for _, count in cited),
        "entities": entities,
        "most_cited": [
            {"cited_by": count, **asdict(paper_of(store, paper))} for paper, count in cited[:top]
        ],
        "most_cited_lacking": list(map(dict, store.execute(LACKING, (top,)))),
    }
