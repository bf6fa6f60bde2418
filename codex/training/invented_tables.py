"""Tables made from a graph, with the faults of real ones: typos, initials and missing entities."""

import random
import re
from collections.abc import Iterator
from string import ascii_lowercase

import numpy as np

from codex.corpora.semtab import GoldTable
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.kg.terms import TYPE
from codex.linking.tables.profiles import profiles_of
from codex.linking.tables.scoring import SMALL_GRAPH
from codex.linking.target import Target

QUALIFIER = re.compile(r" \(.*\)$|, .*")
COMMON = 1000  # names with one word
SIZES = (2, 3, 5, 8, 12, 20, 30)
MAX_OTHER_COLUMNS = 3
TYPOS = {"typos": 0.8, "slips": 0.2}  # the share of a column's names
STYLES = (
    "plain",
    "plain",
    "typos",
    "plain",
    "typos",
    "initials",
    "noted",
    "inverted",
    "clipped",
    "core",
)


def invent_tables(graph: Graph, count: int, seed: int = 0) -> Iterator[tuple[GoldTable, Target]]:
    """Each with a view of the graph that lacks some of the table's entities."""
    dice = random.Random(seed)
    subjects, (predicates, objects) = graph.edges.owners(), graph.edges.columns
    for number in range(count):
        edge = dice.randrange(len(subjects))
        if number % 6 == 0:  # more tables of places, whose labels are like `Paris, Texas`
            trials = dice.choices(range(len(subjects)), k=50)
            edge = max(trials, key=lambda n: len(_namesakes(int(subjects[n]), graph, dice)))
        fellows = predicates == predicates[edge]
        if predicates[edge] != graph.predicate(TYPE) and dice.random() < 0.3:
            pool = objects[fellows]  # such as authors, each as often as it is pointed at
        else:
            pool = subjects[fellows & (objects == objects[edge])]
            if len(pool) < 3 or dice.random() < 0.3:
                pool = subjects[fellows]
            if dice.random() < 0.5 or graph.is_general:  # real tables list well-known things
                pool = np.repeat(pool, 1 + np.asarray(graph.degree)[pool].clip(0, 200))
        drawn = dict.fromkeys(
            int(pool[dice.randrange(len(pool))]) for _ in range(dice.choice(SIZES))
        )
        if number % 12 == 1:  # a list of all sorts of things
            drawn = dict.fromkeys(
                subjects[dice.choices(range(len(subjects)), k=len(drawn))].tolist()
            )
        if number % 6 == 0:
            drawn |= dict.fromkeys(n for e in list(drawn)[:8] for n in _namesakes(e, graph, dice))
        if named := list(filter(graph.names, drawn)):
            yield _table(f"invented-{number}", named, graph, dice)


def _namesakes(entity: int, graph: Graph, dice: random.Random) -> list[int]:
    senses = graph.senses(name_key(QUALIFIER.sub("", graph.label(entity))))
    placed = [other for other, _ in senses if ", " in graph.label(other)]
    return dice.sample(placed, min(len(placed), 6))


def _table(
    id: str, entities: list[int], graph: Graph, dice: random.Random
) -> tuple[GoldTable, Target]:
    profiles = profiles_of(graph)
    known = sorted(profiles(entities[0]).predicates)
    known += dict(profiles(entities[0]).edges)  # so that more columns hold names
    drawn = dice.sample(known, min(len(known), dice.randint(0, MAX_OTHER_COLUMNS)))
    chosen = list(dict.fromkeys(drawn))
    # In a graph of terms, tables use synonyms. In a large one of things, they shorten labels.
    of_terms = graph.is_general or len(graph) < SMALL_GRAPH
    styles = [
        dice.choice(STYLES + ("slips", "slips") * of_terms),
        *(dice.choice(("plain", "typos", "clipped", "clipped", "noted")) for _ in chosen),
    ]
    gold = GoldTable(id, [[""] * (len(styles) + 1)])
    if dice.random() < 0.3:  # the header names the type
        gold.rows[0][0] = " ".join(map(graph.label, graph.direct_types(entities[0])[:1]))
    placed = dice.random() < 0.7  # the last column holds what tells a label from its namesakes
    hidden: dict[str, dict[str, bool]] = {}
    missing = dice.choice((0, 0, 0.1, 0.3, 0.6))
    synonyms = dice.choice((0, 0.2, 0.5)) if of_terms else 0
    for row, entity in enumerate(entities, 1):
        targets, facts = dict(profiles(entity).edges), dict(graph.facts(entity))
        gold.rows.append(["", *(facts.get(predicate, "")[:10] for predicate in chosen), ""])
        if placed and ", " in graph.label(entity):
            place = graph.label(entity).rpartition(", ")[2]
            gold.rows[row][-1] = _written(place, dice.choice(STYLES[:3]), graph, dice)
        for col, shown in enumerate([entity, *map(targets.get, chosen)]):
            if shown is not None:
                name = graph.label(shown)
                if dice.random() < synonyms:
                    name = dice.choice(graph.names(shown) or [name])
                text = gold.rows[row][col] = _written(name, styles[col], graph, dice)
                gold.cells[row, col] = {graph.identifier(shown)}
                if col == 0 and dice.random() < missing:
                    hidden[name_key(text)] = {graph.identifier(shown): False}
    _fill_gaps(gold.rows[1:], len(styles), dice)
    return gold, Target(graph, feedback=hidden)


def _fill_gaps(rows: list[list[str]], width: int, dice: random.Random) -> None:
    """A real table has values also where the graph has no statement."""
    for col in range(1, width):
        values = [row[col] for row in rows if row[col]] or [""]
        for row in rows:
            row[col] = row[col] or dice.choice(values)


def _written(label: str, style: str, graph: Graph, dice: random.Random) -> str:
    name = label if graph.is_general else QUALIFIER.sub("", label)
    first, _, rest = name.partition(" ")
    if dice.random() < TYPOS.get(style, 0):
        for _ in range(dice.choice((1, 1, 1, 2))):
            name = mistyped(name, dice)
    elif style == "initials" and rest.isalpha():
        name = f"{first[0]}.{dice.choice(('', ' '))}{rest}"
    elif style == "inverted" and rest.isalpha():
        name = f"{rest}{dice.choice((',', ''))} {first}"
    elif style == "clipped" and rest:  # of a word such as Lake or Party
        words = name.split()
        ends = {end: graph.index.frequency(name_key(words[end])) for end in (0, -1)}
        if max(ends.values()) > min(COMMON, len(graph) / 30):
            del words[max(ends, key=ends.__getitem__)]
        name = " ".join(words)
    elif style == "core":  # a surname, or the town of a university
        name = min(name.split(), key=lambda word: graph.index.frequency(name_key(word)) or COMMON)
    elif style == "noted" and dice.random() < 0.3:
        name = f"{name} ({dice.randrange(500)} {dice.choice(('mg', 'cases', 'km'))})"
    elif style == "noted":
        words = graph.label(dice.randrange(len(graph))).split()
        note = " ".join(words[: dice.choice((1, 1, 2, 3))])
        name = dice.choice(("{} ({})", "{} {}.", "{}, {}", "{} {}")).format(name, note)
    return name


def mistyped(name: str, dice: random.Random) -> str:
    if len(name) < 4:
        return name
    at = dice.randrange(1, len(name))
    head, letter, tail = name[:at], name[at], name[at + 1 :]
    return dice.choice(
        (
            head + tail,
            head + letter * 2 + tail,
            name + name[-1],
            head + dice.choice(ascii_lowercase) + tail,
            head + tail[:1] + letter + tail[1:],
        )
    )
