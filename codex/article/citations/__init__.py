"""Citations in running text, resolved to entries of the reference list."""

from codex.article.citations import numbered
from codex.article.citations.named import NamedCitations
from codex.document import Citation, Reference


def find_citations(texts: list[str], references: list[Reference]) -> list[list[Citation]]:
    """The citations of each paragraph of a paper.

    A paper cites in one style: the one that reaches most of its references. Knowing it keeps
    equation numbers, intervals and footnote marks from being read as citations.
    """
    positions = numbered.positions(references)
    readings = []
    for style in numbered.STYLES:
        readings.append([style(text, positions) for text in texts])
        if _reach(readings[-1]) == len(references):
            break
    best = max(readings, key=_reach)
    labelled = any(reference.label for reference in references)
    if labelled and 2 * _reach(best) > len(references):
        return best
    named = list(map(NamedCitations(references).find, texts))
    # Entries without printed numbers are cited by number only if nothing else fits.
    fits = _reach(named) > _reach(best) or (not labelled and 4 * _reach(named) > len(references))
    return named if fits or (not labelled and 2 * _reach(best) <= len(references)) else best


def _reach(reading: list[list[Citation]]) -> int:
    return len({i for found in reading for citation in found for i in citation.references})
