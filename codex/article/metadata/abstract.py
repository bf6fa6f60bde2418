"""The abstract: the passage most like one, grown over its other parts, columns and pages."""

import re

from codex.article.metadata import cues
from codex.article.metadata.front import Front
from codex.article.metadata.language import is_english
from codex.article.passages import Passage
from codex.document import Label
from codex.geometry import x_overlap, y_overlap
from codex.layout.types import Layout, Line

HEADS = (cues.ABSTRACT_HEAD, cues.KEYWORDS_HEAD, cues.AFTER_ABSTRACT, cues.FIRST_HEADING)
ANY_HEAD = re.compile("|".join(head.pattern for head in HEADS))
SMALL_PRINT = re.compile(
    r"(?i)creative ?commons|open.access article|all rights reserved|©|\w@\w|\bdoi\b|universit"
)
FINISHED = re.compile(r"[.?!)\]][\"”’]?\W{0,8}[\d⁰-⁹¹²³]*$|https?:\S+$|\d{6}$")
COPYRIGHT = re.compile(
    r"\s(?:Crown )?(?:Copyright )?(?:©|Ó|ª|\([Cc]\)|c ?[©○⃝]) ?(?:\d{4}|The Author).{0,400}$"
    # The sign itself is often lost in a symbol font.
    r"|(?<=\.)\s(?:Copyright )?\S?\s?\d{4} [A-Z].{0,200}(?:reserved|Published by|open access).*"
)
OPENS_A_NOTE = re.compile(r"\d\d?\) |[^\w\s(“\"‘] ")
DOTTED_RULES = (". . . .", "......", "______")
SHORTEST_ABSTRACT = 60  # characters
USUAL_ABSTRACT = 600
LONGEST_ABSTRACT = 5000
SAME_SIZE = 0.035


def find_abstract(front: Front, taken: set[Line]) -> list[Line]:
    """Of abstracts in several languages, the one in the language of the body."""
    labelled = [len(front.lines(Label.ABSTRACT, pages=pages)) for pages in (2, 3)]
    passages = [
        part
        for whole in front.passages(pages=2 + (labelled[1] > labelled[0]))
        for part in whole.cut(lambda a, b: a in taken or b in taken or _starts_anew(a, b))
        if part.lines[0] not in taken
    ]
    english = _body_is_english(front.layout)
    headed = {_under(head, passages) for head in passages if _is_bare_head(head)}
    scores = [_score(passage, passage in headed, english, front) for passage in passages]
    if max(scores, default=0) <= 0:
        return []
    best = scores.index(max(scores))
    first = _first_part(passages, best, headed)
    return [line for part in _grown(passages[first:], passages[best]) for line in part.lines]


def abstract_text(lines: list[Line], layout: Layout) -> str | None:
    text = layout.text(lines)
    head = cues.ABSTRACT_HEAD.match(text)
    text = COPYRIGHT.sub("", text[head.end() if head else 0 :])
    return text if len(text) > SHORTEST_ABSTRACT else None


def _starts_anew(above: Line, line: Line) -> bool:
    """Whether its words, or its type and its label together, start something new."""
    if ANY_HEAD.match(line.text) or cues.FIRST_HEADING.match(above.text):
        return True
    if above.text.startswith(DOTTED_RULES) or line.text.startswith(DOTTED_RULES):
        return True
    if line.label is above.label or not line.opens:
        return False
    ended = above.box.width < 0.9 * line.box.width and FINISHED.search(above.text[-20:])
    return line.style != above.style or bool(ended)


def _body_is_english(layout: Layout) -> bool:
    middle = layout.frames[len(layout.frames) // 3 :][:3]
    prose = [line.text for frame in middle for line in frame.lines if len(line.words) > 6]
    return is_english(" ".join(prose[:60]))


def _is_bare_head(passage: Passage) -> bool:
    return len(passage.lines) == 1 and cues.ABSTRACT_HEAD.fullmatch(passage.text) is not None


def _under(head: Passage, passages: list[Passage]) -> Passage | None:
    """The text that the word "Abstract" stands over or, in a margin, beside."""
    box = head.box
    near = [
        (x_overlap(box, other.box) <= 0, other.box.top, i)
        for i, other in enumerate(passages)
        if other.frame is head.frame
        and len(other.text) > SHORTEST_ABSTRACT
        and box.top - head.size < other.box.top < box.bottom + 5 * head.size
        and other.box.x1 > box.x0
        and (x_overlap(box, other.box) > 0 or other.share(Label.ABSTRACT) > 0.5)
    ]
    return passages[min(near)[-1]] if near else None


def _is_something_else(passage: Passage) -> bool:
    text = passage.lines[0].text
    return bool(cues.KEYWORDS_HEAD.match(text) or cues.AFTER_ABSTRACT.match(text))


def _score(passage: Passage, headed: bool, english: bool, front: Front) -> float:
    text = passage.text
    if len(text) <= SHORTEST_ABSTRACT or _is_something_else(passage):
        return 0
    labelled, pages_on = passage.share(Label.ABSTRACT), passage.frame.page - front.frames[0].page
    headed = headed or cues.ABSTRACT_HEAD.match(text) is not None
    # Unlabelled prose on the title page may be the abstract, if its type is its own.
    apart = not pages_on and _stands_apart(passage, front.layout)
    likeness = 2 * headed + labelled + (labelled > 0) / 4 + apart / 2
    if not headed and OPENS_A_NOTE.match(text):
        return 0
    if not likeness or 2 * sum(word[0].isupper() for word in text.split()) > text.count(" ") + 1:
        return 0  # names or addresses
    length = min(len(text) / USUAL_ABSTRACT, 1)
    small_print = 0 if headed else len(SMALL_PRINT.findall(text)) / (1 + labelled)
    score = likeness * (1 + length) / 2 - 0.6 * pages_on - small_print / 2 - 0.3
    return score if is_english(text) == english else score / 20


def _stands_apart(passage: Passage, layout: Layout) -> bool:
    if passage.share(Label.METADATA) > 0.5:
        return len(passage.text) > USUAL_ABSTRACT / 2
    own, body = layout.styles[passage.style], layout.body
    in_own_type = own.font != body.font or abs(own.size - body.size) > SAME_SIZE * body.size
    high = passage.box.top < 0.7 * passage.frame.height and own.size > 0.85 * body.size
    return (
        in_own_type
        and high
        and len(passage.text) > USUAL_ABSTRACT
        and passage.share(Label.PARAGRAPH) > 0.5
    )


def _same_type(a: Passage, b: Passage) -> bool:
    return abs(a.size - b.size) < SAME_SIZE * a.size


def _is_subheading(passage: Passage) -> bool:
    text = passage.text
    return len(text) < 45 and "." not in text[:-1] and _opens_part(passage)


def _opens_part(passage: Passage) -> bool:
    text = passage.text[:100]
    text = text[head.end() :] if (head := cues.ABSTRACT_HEAD.match(text)) else text
    return bool(cues.OPENS_ABSTRACT.match(text) or cues.OPENS_LATER_PART.match(text))


def _is_first_part(passage: Passage) -> bool:
    text = passage.lines[0].text
    return bool(cues.OPENS_ABSTRACT.match(text)) and not cues.OPENS_LATER_PART.match(text)


def _first_part(passages: list[Passage], best: int, headed: set[Passage | None]) -> int:
    """Where the abstract starts, when its likeliest passage is a later part of it."""
    first, seed = best, passages[best]
    for i in range(best - 1, -1, -1):
        passage, start = passages[i], passages[first]
        opened = start in headed or cues.ABSTRACT_HEAD.match(start.text)
        if _is_subheading(passage) and first == i + 1 and not cues.ABSTRACT_HEAD.match(start.text):
            first = i
        elif opened or _is_bare_head(passage) or _is_first_part(start):
            break
        elif passage.style == seed.style and len(passage.text) > SHORTEST_ABSTRACT:
            leads_on = start.text[0].islower() or cues.OPENS_LATER_PART.match(start.text)
            labelled = passage.share(Label.ABSTRACT) > 0.5 and not SMALL_PRINT.search(passage.text)
            if _is_something_else(passage) or not (leads_on or labelled):
                break
            first = i
    return first


def _grown(passages: list[Passage], seed: Passage) -> list[Passage]:
    parts, heading = passages[:1], None
    english = is_english(seed.text)
    structured = any(_opens_part(passage) for passage in (passages[0], seed))
    for passage in passages[1:]:
        last, text = parts[-1], passage.text
        unfinished = not FINISHED.search(last.lines[-1].text[-80:])
        skipped = passage.share(Label.FURNITURE) > 0.5 or text.startswith(DOTTED_RULES)
        if skipped or _is_beside(passage, last, seed, unfinished):
            continue
        if _opens_part(passage) and not structured and passage.share(Label.ABSTRACT) <= 0.5:
            break
        if _is_subheading(passage) and not cues.FIRST_HEADING.match(text):
            heading = passage
        elif _ends_abstract(passage):
            final = cues.FIRST_HEADING.match(text) or cues.KEYWORDS_HEAD.match(text)
            if final or not unfinished or _is_next_below(passage, last):
                break
        elif _same_type(passage, seed):
            goes_on = _goes_on(passage, heading or last, seed, unfinished, heading is not None)
            if not goes_on or (len(text) > SHORTEST_ABSTRACT and is_english(text) != english):
                if unfinished and passage.frame.page <= last.frame.page + 1:
                    continue
                break
            parts += [heading, passage] if heading else [passage]
            heading = None
        elif passage.share(Label.PARAGRAPH) > 0.5 and _is_next_below(passage, last):
            break
        if sum(len(part.text) for part in parts) > LONGEST_ABSTRACT:
            break
    return parts


def _is_beside(passage: Passage, last: Passage, seed: Passage, unfinished: bool) -> bool:
    """Whether a passage is in a side column, or a note under the abstract's first column."""
    if passage.style == seed.style or _is_subheading(passage):
        return False
    to_the_left = passage.frame is last.frame and passage.box.x1 < last.box.x0
    smaller = passage.size < seed.size * (1 - SAME_SIZE)
    return to_the_left or (smaller and (unfinished or not _is_next_below(passage, last)))


def _is_next_below(passage: Passage, last: Passage) -> bool:
    gap = -y_overlap(passage.box, last.box)
    return passage.frame is last.frame and gap < 3 * last.size and passage.box.top > last.box.top


def _ends_abstract(passage: Passage) -> bool:
    text = passage.lines[0].text
    short = len(passage.text) < SHORTEST_ABSTRACT and not FINISHED.search(text)
    heading = passage.lines[0].label is Label.HEADING and not cues.OPENS_LATER_PART.match(text)
    return (
        _is_something_else(passage)
        or bool(cues.ABSTRACT_HEAD.match(text) or cues.FIRST_HEADING.match(text))
        or (heading and short)
    )


def _goes_on(
    passage: Passage, last: Passage, seed: Passage, unfinished: bool, headed: bool
) -> bool:
    """Whether a passage of the abstract's size is more of it."""
    text, same_style = passage.text, passage.style == seed.style
    labelled = passage.share(Label.ABSTRACT) > 0.5
    if headed or _is_subheading(last):
        return labelled or same_style
    if cues.OPENS_LATER_PART.match(text):
        return labelled or same_style or _is_next_below(passage, last)
    above = last.lines[-1]
    if same_style and passage.frame is last.frame and passage.lines[0].cluster == above.cluster:
        return labelled or passage.lines[0].box.x0 < last.box.x0 + 2 or not passage.lines[0].opens
    if unfinished and same_style:
        broken_off = above.box.width > 0.9 * last.box.width or not passage.lines[0].opens
        return labelled or text[0].islower() or (text[0].isalnum() and broken_off)
    if not same_style or cues.OPENS_ABSTRACT.match(text):
        return labelled and _is_next_below(passage, last) and abs(passage.box.x0 - last.box.x0) < 2
    return labelled or (passage.share(Label.ABSTRACT) > 0.2 and _is_next_below(passage, last))
