"""Headings and paragraphs into nested sections of the body and the back matter."""

from itertools import accumulate
from operator import or_

from codex.article.drafts import Draft, read_drafts, read_small_print
from codex.article.roles import BACK_TITLES, BODY_TITLES
from codex.article.toc import heading_levels
from codex.article.units import Unit
from codex.document import Equation, Role, Section
from codex.layout.types import Layout

LATE_ROLES = ("references", "acknowledgements", "appendix")
# Log odds that a section is back matter.
SURE = 3.0  # the most that the labeller may claim
TITLED = 4.0  # what a title such as "Acknowledgements" or "Results" adds or takes away
STATEMENT = 600  # characters; each such length of an unknown section takes away one


def read_sections(units: list[Unit], layout: Layout) -> tuple[list[Section], list[Equation]]:
    drafts, equations = read_drafts(units, layout)
    count = sum(len(draft.paragraphs) for draft in drafts)
    end = _end_of_body(drafts)
    asides = read_small_print(units, layout, count)
    return [
        *_nest(drafts[:end], layout, back=False),
        *_nest(drafts[end:], layout, back=True),
        *_nest(asides, layout, back=True),
    ], equations


def _end_of_body(drafts: list[Draft]) -> int:
    """The one cut that best agrees with the evidence of all the sections."""
    if not any(draft.role in BACK_TITLES for draft in drafts):
        return len(drafts)  # perhaps a few pages only, or a language whose titles are unknown
    # From one of the late roles on, long sections are back matter too.
    late = accumulate((draft.role in LATE_ROLES for draft in drafts[1:]), or_)
    odds = list(map(_back_odds, drafts[1:], late))
    gains = list(accumulate(reversed(odds), initial=0.0))
    return len(drafts) - gains.index(max(gains))


def _back_odds(draft: Draft, late: bool) -> float:
    odds = max(-SURE, min(sum(draft.back_odds) / len(draft.back_odds), SURE))
    if draft.role is None and not late:
        odds -= min(sum(len(p.text) for p in draft.paragraphs) / STATEMENT, 2 * SURE)
    return odds + TITLED * ((draft.role in BACK_TITLES) - (draft.role in BODY_TITLES))


def _nest(drafts: list[Draft], layout: Layout, back: bool) -> list[Section]:
    headings = [draft.heading for draft in drafts if draft.heading]
    empty = {d.heading for d in drafts if d.heading and not d.paragraphs and d.role != "references"}
    levels = iter(heading_levels(headings, empty, layout.pdf.bookmarks))
    sections = []
    path: list[Section] = []
    for draft in drafts:
        if not (heading := draft.heading):
            if draft.paragraphs:
                page = draft.paragraphs[0].regions[0].page
                sections.append(Section(title="", page=page, paragraphs=draft.paragraphs))
            continue
        role = draft.role
        del path[next(levels) - 1 :]
        if back and path and not _can_hold(path[-1].role, role):
            path.clear()
        parent = path[-1] if path else None
        aside = parent.part == "back" if parent else role in BACK_TITLES
        section = Section(
            title=heading.title,
            level=len(path) + 1,
            part="back" if back or aside else "body",
            role=role if not parent or role in BACK_TITLES else parent.role,
            page=heading.page,
            bbox=heading.bbox,
            paragraphs=draft.paragraphs,
        )
        path.append(section)
        sections.append(section)
    return sections


def _can_hold(parent: Role | None, child: Role | None) -> bool:
    """Back matter is set in many sizes, but one statement is no part of another."""
    if parent in ("references", "acknowledgements"):
        return False
    return child not in BACK_TITLES or parent in ("notes", None)
