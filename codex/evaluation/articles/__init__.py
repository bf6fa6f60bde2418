"""An extracted article against its publisher's JATS. docs/evaluation.md defines each figure."""

from collections.abc import Iterator

from codex.corpora.keys import text_key
from codex.document import Document, Metadata
from codex.evaluation.articles.body import score_body, scored_sections
from codex.evaluation.articles.floats import score_floats
from codex.evaluation.articles.matching import alike
from codex.evaluation.articles.references import score_references

FIGURES = (
    *("title", "authors", "abstract", "body", "symbols", "headings", "toc_distance"),
    *("captions", "tables", "ref_entries", "ref_fields", "citations"),
)
LOWER_IS_BETTER = {"toc_distance"}


def score_article(found: Document, true: Document) -> dict[str, float]:
    """The figures for the parts that the truth has."""
    sections, true_sections = scored_sections(found), scored_sections(true)
    scores = [
        *_score_metadata(found.metadata, true.metadata),
        *score_body(sections, true_sections),
        *score_floats(found, true),
        *score_references(found.references, true.references, sections, true_sections),
    ]
    return {figure: float(value) for figure, value in scores}


def _score_metadata(found: Metadata, true: Metadata) -> Iterator[tuple[str, float]]:
    yield "title", text_key(found.title) == text_key(true.title)
    names, true_names = ([text_key(a.family) for a in side.authors] for side in (found, true))
    if true_names:
        yield "authors", names == true_names
    if true.abstract:
        yield "abstract", alike(text_key(found.abstract), text_key(true.abstract))
