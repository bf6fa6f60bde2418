"""How importing, opening and linking grow with a graph: `python -m benchmarks.graphs SIZE...`.

Each size is a number of triples. The graph is generated, with seven triples an entity as in
DBpedia, and names of made-up words whose frequencies follow Zipf's law.
"""

import random
import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from codex.kg.build import write_graph
from codex.kg.formats import read_nodes
from codex.kg.store import Graph
from codex.kg.terms import RDFS, TYPE
from codex.linking.settings import Linking
from codex.linking.tables import link_table
from codex.linking.target import Target
from codex.pipeline.sheets import table_of

SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]
TRIPLES_PER_ENTITY = 7
CLASSES = 40
TABLES, ROWS = 40, 50


def word(number: int) -> str:
    number += len(SYLLABLES)
    syllables = []
    while number:
        number, last = divmod(number, len(SYLLABLES))
        syllables.append(SYLLABLES[last])
    return "".join(syllables).title()


def zipf(size: int, seed: int) -> int:
    """A number under `size` that depends on the seed alone; small ones are commonest."""
    return int(size ** (seed * 0.6180339887 % 1)) - 1


def label(entity: int, size: int) -> str:
    return f"{word(entity * 7919 % (size // 2))} {word(zipf(size, entity))}"


def triples(size: int) -> Iterator[str]:
    for entity in range(size):
        yield f'<x:{entity}> <{RDFS}label> "{label(entity, size)}"@en .\n'
        yield f"<x:{entity}> <{TYPE}> <x:class{entity % CLASSES}> .\n"
        yield f'<x:{entity}> <x:year> "{1800 + entity % 211}" .\n'
        yield f'<x:{entity}> <x:size> "{entity * 31 % 100_003}" .\n'
        for step in (2, 3, 5):
            yield f"<x:{entity}> <x:p{step}> <x:{zipf(size, entity * step)}> .\n"


def measure(count: int) -> str:
    size, dice = count // TRIPLES_PER_ENTITY, random.Random(0)
    with TemporaryDirectory() as scratch:
        source, folder = Path(scratch, "graph.nt"), Path(scratch, "graph")
        with source.open("w", encoding="utf-8") as file:
            file.writelines(triples(size))
        started = process_time()
        write_graph(read_nodes(source), folder)
        imported = process_time()
        graph = Graph(folder)
        opened = process_time()
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
        seconds = 0.0
        for kind in range(TABLES):
            entities = dice.sample(range(kind % CLASSES, size, CLASSES), ROWS)
            rows = [
                [label(e, size), label(zipf(size, 2 * e), size), str(1800 + e % 211)]
                for e in entities
            ]
            table, before = table_of(rows, "t0", header_rows=0), process_time()
            link_table(table, [Target(graph)], Linking())
            seconds += process_time() - before
    return (
        f"{count:,} triples: import {imported - started:.1f} s and {megabytes:,} MB, "
        f"open {opened - imported:.3f} s, {TABLES * ROWS * 3 / seconds:,.0f} cells a second"
    )


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # each with its own peak memory
        for line in pool.map(measure, map(int, sys.argv[1:])):
            print(line, flush=True)
