"""Wikidata's live API, as a small graph of the entities that a document's names might mean.

As Wikimedia asks of clients: one request at a time, 50 entities a request, a user agent that names
the program, `maxlag`, and a wait whenever the server asks for one. Replies are kept for 30 days.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any
from urllib.parse import urlencode

from codex.errors import CodexError
from codex.kg.formats.records import wikidata_nodes
from codex.kg.nodes import Node
from codex.kg.terms import TYPE, local_name
from codex.kg.web import MAX_ATTEMPTS, open_url, wait
from codex.resources import home

API = "https://www.wikidata.org/w/api.php"
HITS = 10
BATCH = 50
MAX_NAMES = 2000
MAX_AGE = 30 * 24 * 3600
SCHEMA = "CREATE TABLE IF NOT EXISTS replies_1 (key TEXT PRIMARY KEY, time REAL, body TEXT)"


def nodes_for(names: Iterable[str], language: str = "en") -> Iterator[Node]:
    """The entities that a search for each name gives, and the labels of their classes."""
    wanted = list(dict.fromkeys(names))
    if len(wanted) > MAX_NAMES:
        raise CodexError(
            f"{len(wanted):,} names are over the {MAX_NAMES:,} that Wikidata is asked for",
            "import a dump with `codex kg add`",
        )
    home().mkdir(parents=True, exist_ok=True)
    # The lock on the cache also makes the workers of one run ask one at a time.
    path = home() / "wikidata.sqlite"
    with closing(sqlite3.connect(path, timeout=3600, isolation_level=None)) as cache:
        cache.execute(SCHEMA)
        client = Client(cache, language)
        hits = [hit for name in wanted for hit in client.search(name)]
        nodes = list(client.entities(hits, "labels|aliases|descriptions|claims"))
        classes = {local_name(kind) for node in nodes for verb, kind in node.edges if verb == TYPE}
        yield from nodes
        yield from client.entities(sorted(classes.difference(hits)), "labels")


class Client:
    def __init__(self, cache: sqlite3.Connection, language: str) -> None:
        self.cache, self.language = cache, language
        self.url = os.environ.get("CODEX_SCI_WIKIDATA_API", API)

    def search(self, name: str) -> list[str]:
        if (hits := self._recall(f"search {name}")) is None:
            reply = self._ask(
                action="wbsearchentities", search=name, language=self.language, limit=HITS
            )
            hits = [hit["id"] for hit in reply["search"]]
            self._keep(f"search {name}", hits)
        return list(hits)

    def entities(self, ids: Iterable[str], parts: str) -> Iterator[Node]:
        records = {id: self._recall(f"{parts} {id}") for id in ids}
        missing = [id for id, record in records.items() if record is None]
        for first in range(0, len(missing), BATCH):
            batch = missing[first : first + BATCH]
            languages = f"{self.language}|mul"
            reply = self._ask(
                action="wbgetentities", ids="|".join(batch), props=parts, languages=languages
            )
            for id in batch:
                records[id] = reply["entities"].get(id, {"missing": ""})
                self._keep(f"{parts} {id}", records[id])
        for record in records.values():
            if "missing" not in record:
                yield from wikidata_nodes(record, self.language)

    def _ask(self, **query: object) -> Any:
        url = f"{self.url}?{urlencode({**query, 'format': 'json', 'maxlag': 5})}"
        self.cache.execute("BEGIN IMMEDIATE")
        try:
            for attempt in range(MAX_ATTEMPTS):
                with open_url(url) as response:
                    reply = json.load(response)
                if "error" not in reply:
                    return reply
                if reply["error"]["code"] not in ("maxlag", "ratelimited"):
                    break
                wait(response.headers, attempt)
            raise CodexError(f"Wikidata refuses ({reply['error']['info']})", "try again later")
        except ValueError as error:
            raise CodexError(f"{self.url} does not answer in JSON", "try again later") from error
        finally:
            self.cache.execute("COMMIT")

    def _recall(self, key: str) -> Any:
        query = "SELECT body FROM replies_1 WHERE key = ? AND time > ?"
        row = self.cache.execute(query, (self._key(key), time.time() - MAX_AGE)).fetchone()
        return json.loads(row[0]) if row else None

    def _keep(self, key: str, body: object) -> None:
        row = (self._key(key), time.time(), json.dumps(body))
        self.cache.execute("INSERT OR REPLACE INTO replies_1 VALUES (?, ?, ?)", row)

    def _key(self, key: str) -> str:
        return f"{self.url} {self.language} {key}"
