"""How true the text is, against publishers' JATS: line-end hyphens, and signs in tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import typer

from codex.cli.scores import AsJson, Data, print_scores
from codex.corpora.jats import parse_jats
from codex.corpora.pairs import list_pairs
from codex.layout import read_layout
from codex.layout.joining import Joiner
from codex.pdf import read_pdf

SAME = str.maketrans("‐‑–−⩽⩾˚º∆", "----≤≥°°Δ")
SIGN = re.compile(r"[α-ω±×<>≤≥°]|(?<!\w)-(?=\d)")
Check = tuple[str, bool]  # what was tried, and whether it came out right


def hyphens(lines: list[str], joiner: Joiner, truth: str) -> Iterator[Check]:
    """Each line-end hyphen for which the JATS has just one of the two spellings."""
    for line, following in pairwise(lines):
        head, tail = re.search(r"[\w-]*\w-$", line), re.match(r"\w[\w-]*( \w+)?", following)
        if head and tail:
            kept, dropped = (start + tail[0] in truth for start in (head[0], head[0][:-1]))
            if kept != dropped:
                right = joiner.ending(line, following) == (line if kept else line[:-1])
                yield "hyphens of the word" if kept else "hyphens that only break", right


def signs(lines: list[str], cells: list[str]) -> Iterator[Check]:
    """Each sign of a table, which must be printed with the characters around it."""
    printed = _squeezed("".join(lines))
    for cell in map(_squeezed, cells):
        for sign in SIGN.finditer(cell):
            yield "signs in tables", cell[max(sign.start() - 2, 0) : sign.end() + 3] in printed


def _squeezed(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.translate(SAME)).translate(SAME)
    return re.sub(r"[^\w±×<>≤≥°=.-]", "", plain.lower())


def main(data: Data, split: str | None = None, as_json: AsJson = False) -> None:
    checks: Counter[Check] = Counter()
    for pair in list_pairs(data, split):
        layout, article = read_layout(read_pdf(pair.pdf.read_bytes())), parse_jats(pair.truth)
        lines = [line.text for frame in layout.frames for line in frame.lines]
        truth = " ".join("".join(article.itertext()).split()).translate(SAME)
        checks.update(hyphens(lines, layout.joiner, truth))
        checks.update(signs(lines, ["".join(cell.itertext()) for cell in article.iter("td", "th")]))
    counts = {name: checks[name, True] + checks[name, False] for name, _ in sorted(checks)}
    scores = {name: {"right": checks[name, True] / n, "count": n} for name, n in counts.items()}
    print_scores("Text", scores, as_json)


if __name__ == "__main__":
    typer.run(main)
