"""Markdown that reads the same on GitHub and in pandoc.

Only what could be taken for markup is escaped, so that `p < 0.05 [3]` stays as printed.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote

from codex.document import Document, Figure, Table
from codex.export import Pictures
from codex.export.grid import flat
from codex.export.prose import Heading, ListItem, Part, parts, stack
from codex.export.wording import full_caption, one_line

_DEEPEST_HEADING = 6

# Each branch begins with its own character, which lets the search skip ordinary text quickly.
_MARKUP = re.compile(
    r"""
      \\ | ` | \* | \| | \$ | ~ | \^ | \{
    | _ (?: (?<! [^\W_] _ ) | (?! [^\W_] ) )        # harmless inside a word
    | \[ (?! \d [\d,;\ –−-]{0,80} \] (?! [(\[:] ) )  # harmless around the numbers of a citation
    | < (?! [\ \d.=] )
    | & (?= \#? \w{1,32} ; )
    | @ (?<! [^\W_] @ )                             # pandoc's citations
    | : (?= [a-z0-9_+-]{1,40} : )                   # emoji
    """,
    re.VERBOSE,
)
_BLOCK_OPENER = re.compile(r"^(?:(?=[-+>#:%=(])|(?:\d+|[A-Za-z]|[ivxlcdmIVXLCDM]+)(?=[.)](?: |$)))")
_LINK_OPENER = re.compile(r":(?=//)|(?<=www)\.|(?<=mailto):|(?<!\\)@", re.IGNORECASE)


def to_markdown(document: Document, pictures: Pictures | None = None) -> str:
    figure_files = pictures.figure_files if pictures else {}
    return stack([_block(part, figure_files) for part in parts(document)])


def _inline(text: str) -> str:
    escaped, count = _MARKUP.subn(r"\\\g<0>", one_line(text))
    if count and _LINK_OPENER.search(escaped):
        # A reader that links bare addresses would keep the backslashes in them.
        words = escaped.split(" ")
        return " ".join(_LINK_OPENER.sub(r"\\\g<0>", w) if "\\" in w else w for w in words)
    return escaped


def _paragraph(text: str) -> str:
    return _BLOCK_OPENER.sub(r"\g<0>\\", _inline(text))


def _block(part: Part, figure_files: dict[str, str]) -> str:
    match part:
        case str():
            return _paragraph(part)
        case Heading(text, level):
            title = _inline(text).replace("#", r"\#")
            return title and f"{'#' * min(level, _DEEPEST_HEADING)} {title}"
        case ListItem(text):
            return f"- {_paragraph(text)}"
        case Figure():
            name = figure_files.get(part.id)
            image = f"![]({quote(name)})" if name else ""
            return stack([image, _paragraph(full_caption(part))]).rstrip()
        case Table():
            caption, *notes = map(_paragraph, [full_caption(part), *part.notes])
            return stack([caption, _pipe_table(part), *notes]).rstrip()


def _pipe_table(table: Table) -> str:
    names, body = flat(table)
    rows = [names, ["---"] * len(names), *([c.text if c else "" for c in row] for row in body)]
    return "\n".join(map(_pipe_row, rows)) if names else ""


def _pipe_row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(map(_inline, texts))} |"
