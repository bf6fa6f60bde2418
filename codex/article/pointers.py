"""Mentions of figures and tables in prose: "Table 2", "Figs. 3a and 4", "Tables 1–3"."""

import re
from collections.abc import Iterator

from codex.document import Figure, Paragraph, Pointer, Table
from codex.layout.captions import caption_label

NUMBER = r"(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+\b)"
ITEM = rf"{NUMBER}(?:[a-zA-Z]\b|\s?\([a-zA-Z]\))?(?:(?:[-–]|, ?)[a-zA-Z]\b(?! [a-z]{{2}}))*"
MENTION = re.compile(
    r"(?P<word>[FfTtS](?:ig(?:ur[ea])?|ab(?:le|ela|la)?|cheme|IG|ABLE))(?P<plural>s?)\.? ?"
    rf"(?P<first>{ITEM})(?P<more>(?:(?:,? and |, ?| & | ?[-–] ?| to ){ITEM})*)"
)
PART = re.compile(rf"(?P<range>[-–]|to)? ?(?P<number>{NUMBER})")
ELSEWHERE = re.compile(r"(?i)(supplementa(ry|l)|suppl?\.|extended data|appendix) $")
LONGEST_RANGE = 30


def add_pointers(paragraphs: list[Paragraph], floats: list[Figure | Table]) -> None:
    targets: dict[tuple[str, str], str] = {}
    for item in floats:
        if item.label and (label := caption_label(item.label)):
            targets.setdefault((item.label[:3].lower(), label.number), item.id)
    for paragraph in paragraphs if targets else ():
        paragraph.pointers = list(_pointers(paragraph.text, targets))


def _pointers(text: str, targets: dict[tuple[str, str], str]) -> Iterator[Pointer]:
    for mention in MENTION.finditer(text):
        start = mention.start()
        if text[start - 1 : start].isalpha() or ELSEWHERE.search(text, max(start - 15, 0), start):
            continue
        # After a singular, "Table 2, 15 patients" names one table.
        end = mention.end() if mention["plural"] else mention.end("first")
        keys = [
            (mention["word"][:3].lower(), n) for n in _numbers(text[mention.start("first") : end])
        ]
        if found := [targets[key] for key in keys if key in targets]:
            yield Pointer(start=start, end=end, targets=list(dict.fromkeys(found)))


def _numbers(listed: str) -> Iterator[str]:
    previous = ""
    for part in PART.finditer(listed):
        number = part["number"]
        if part["range"] and previous.isdecimal() and number.isdecimal():
            yield from map(str, range(int(previous) + 1, int(number))[:LONGEST_RANGE])
        yield number
        previous = number
