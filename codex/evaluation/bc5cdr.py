"""Score mentions and links on abstracts with annotated mentions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from codex.corpora.pubtator import Abstract
from codex.entities.abbreviations import definitions
from codex.kg import open_graph
from codex.kg.store import Graph
from codex.linking.mentions import link_name
from codex.pipeline.options import Options
from codex.pipeline.stages import extract

ALL = "all"


def score_abstracts(
    abstracts: Sequence[Abstract], options: Options
) -> dict[str, dict[str, float | None]]:
    """Rows for each annotated type and for all of them: first mentions, then links.

    Mentions are those that `codex extract` gives for each abstract as a text file, and count when
    span and type are exact. Links are scored apart from that, on the annotated mentions.
    """
    graphs = [open_graph(name) for name in options.graphs]
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for abstract in abstracts:
        for entity_type, event in (
            *_mention_events(abstract, options),
            *_link_events(abstract, graphs),
        ):
            counts[entity_type][event] += 1
    rows = {name: counts[name] for name in sorted(counts) if counts[name]["annotated"]}
    rows[ALL] = sum(rows.values(), Counter[str]())
    return {name: _mention_row(count) for name, count in rows.items()} | {
        f"links of {name}": _link_row(count) for name, count in rows.items()
    }


def _mention_row(count: Counter[str]) -> dict[str, float | None]:
    return {
        "mentions": count["annotated"],
        "precision": _share(count["right"], count["found"]),
        "recall": _share(count["right"], count["annotated"]),
        "f1": _share(2 * count["right"], count["found"] + count["annotated"]),
    }


def _link_row(count: Counter[str]) -> dict[str, float | None]:
    return {
        "mentions": count["linkable"],
        "precision": _share(count["linked right"], count["linked"]),
        "accuracy": _share(count["linked right"], count["linkable"]),
    }


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _mention_events(abstract: Abstract, options: Options) -> Iterator[tuple[str, str]]:
    document = extract(abstract.text.encode(), f"{abstract.id}.txt", options)
    starts, position = {}, 0
    for paragraph in document.paragraphs():
        starts[paragraph.id] = abstract.text.index(paragraph.text, position)
        position = starts[paragraph.id] + len(paragraph.text)
    annotated = {annotation[:3] for annotation in abstract.annotations}
    yield from ((entity_type, "annotated") for _, _, entity_type in annotated)
    for entity in document.entities:
        yield entity.type, "found"
        shift = starts[entity.passage]
        if (shift + entity.start, shift + entity.end, entity.type) in annotated:
            yield entity.type, "right"


def _link_events(abstract: Abstract, graphs: Sequence[Graph]) -> Iterator[tuple[str, str]]:
    """Mentions of a concept that no graph has are left out. One link for two concepts is wrong."""
    long_forms = {found.short: found.long for found in definitions(abstract.text)}
    for start, end, entity_type, concepts in abstract.annotations:
        if any(all(graph.entity(concept) is None for graph in graphs) for concept in concepts):
            continue
        if concepts:
            yield entity_type, "linkable"
        name = abstract.text[start:end]
        if link := link_name(long_forms.get(name, name), entity_type, graphs):
            yield entity_type, "linked"
            if concepts == (link.id,):
                yield entity_type, "linked right"
