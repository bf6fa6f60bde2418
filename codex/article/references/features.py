"""What the field CRF sees of a reference."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from codex.article.identifiers import YEAR
from codex.article.names import ORGANISATION, PARTICLES
from codex.learn.crf import Columns, Template

KIND = "references/2"

Span = tuple[int, int]

# A token is a word or an address, with the marks that open it and all that follows it.
TOKEN = re.compile(
    r"([(\[“‘\"'«„]*)((?:https?:|www\.|10\.\d{4,9}/)\S+|[^\W_]+(?:['’][^\W_]+)?|&)"
    r"((?:[^\w\s&(\[“‘«„]|_)*(?:\s+(?:[^\w\s&]{1,3}(?=\s))?)*)"
)
IS_YEAR = re.compile(rf"{YEAR}[a-z]?")
MONTHS = frozenset(
    """
    jan january feb february mar march apr april may jun june jul july aug august sep sept
    september oct october nov november dec december
    """.split()  # noqa: SIM905
)
PLAIN_MARKS = str.maketrans("‐‑‒–—−“”‘’'«»„", '------""""""""')
CLAUSE_END = re.compile(r'[.,;:?!")\]]')
SENTENCE_END = re.compile(r'[")\]]*[.?!]"? |,?"[.,] |," ')
SMALL_WORDS = frozenset(["a", "an", "and", "de", "for", "in", "of", "on", "the", "to", "with"])


def tokenize(text: str) -> tuple[list[Span], Columns]:
    """Where each word is, without its marks; and the columns of the CRF."""
    matches = list(TOKEN.finditer(text.replace("\t", " ")))
    tokens = [match.span(2) for match in matches]
    forms = [_form(*match.groups()) for match in matches]
    return tokens, {
        "word": [form.word for form in forms],
        "form": [form.outline for form in forms],
        "place": _places(forms),
        "clause": _clauses(forms),
        "sentence": _sentences(forms),
        "mark": [a.after + b.before for a, b in pairwise([START, *forms])],
    }


class _Form(NamedTuple):
    word: str  # lower case; a number is its shape
    shape: str
    outline: str  # opening marks, shape and closing marks, parted by tabs
    opens: bool  # a bracket or quotation mark comes before it
    closing: str  # the mark with which it ends a clause
    stops: bool  # it may end a sentence
    before: str  # the marks that open it, and whether it is a number
    after: str  # the marks that close it


@lru_cache(maxsize=50_000)
def _form(before: str, word: str, after: str) -> _Form:
    shape = _shape(word)
    before, after = before.translate(PLAIN_MARKS)[:2], after.translate(PLAIN_MARKS)[:4]
    closing = "".join(CLAUSE_END.findall(after))[:2]
    # The stop after an initial may end a list of names, or not.
    if shape == "A" and closing == ".":
        closing = ""
    plain = word.lower() if word.isalpha() else shape
    stops = bool(SENTENCE_END.match(after)) and (shape != "A" or after[0] != ".")
    outline, opening = f"{before}\t{shape}\t{after}", f" {before}{shape[0] == '9':d}"
    return _Form(plain, shape, outline, bool(before), closing, stops, opening, after.strip()[:2])


def _shape(word: str) -> str:
    if word.isdecimal() or IS_YEAR.fullmatch(word):
        return "year" if IS_YEAR.fullmatch(word) else "9" * min(len(word), 6)
    if not word.replace("'", "").replace("’", "").isalpha():
        runs = re.sub(r"\d+", "9", re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", word)))
        return "link" if "." in word or "/" in word else runs[:4] if runs.isascii() else "a9"
    if word.lower() in MONTHS:
        return "month"
    if word.isupper():
        return "A" * min(len(word), 4)
    if word.islower():
        return "small" if word in SMALL_WORDS else "particle" if word in PARTICLES else "a"
    return "body" if ORGANISATION.fullmatch(word) else "Aa" if len(word) > 4 else "Ab"


START = _form("", "a", "^")


def _places(forms: list[_Form]) -> list[str]:
    """How far into the entry each token is, and what has come before it."""
    places = []
    years_left = sum(form.shape == "year" for form in forms)
    dated = quoted = within = False
    for i, form in enumerate(forms):
        quoted = quoted or form.outline[0] == '"'
        years_left -= form.shape == "year"
        eighth = "first" if i == 0 else "last" if i == len(forms) - 1 else 8 * i // len(forms)
        places.append(_place(eighth, dated, years_left > 0, quoted, within))
        dated = dated or form.shape == "year"
        quoted = quoted and '"' not in form.closing
        within = within or (form.word == "in" and form.shape == "Ab")
    return places


@cache
def _place(eighth: int | str, dated: bool, date_follows: bool, quoted: bool, within: bool) -> str:
    return f"{eighth} {dated:d}{date_follows:d} {quoted:d} {within:d}"


def _clauses(forms: list[_Form]) -> list[str]:
    """The run of words between two marks that each token is in, and the runs beside it."""
    ends = [i + 1 for i, form in enumerate(forms[:-1]) if form.closing or forms[i + 1].opens]
    runs = [forms[a:b] for a, b in zip([0, *ends], [*ends, len(forms)], strict=True) if a < b]
    kinds = ["^", *(_clause_kind(run) + run[-1].closing[:1] for run in runs), "$"]
    values: list[str] = []
    prose = False
    for i, run in enumerate(runs):
        values += [f"{kinds[i]} {kinds[i + 1]} {kinds[i + 2]} {prose:d}"] * len(run)
        prose = prose or kinds[i + 1].startswith(("prose", "long"))
    return values


def _sentences(forms: list[_Form]) -> list[str]:
    """The same for runs between full stops, with the last mark before each token.

    Where the title follows a full stop, one usually ends it too, and its commas mean nothing.
    """
    ends = [i + 1 for i, form in enumerate(forms[:-1]) if form.stops]
    runs = [forms[a:b] for a, b in zip([0, *ends], [*ends, len(forms)], strict=True) if a < b]
    kinds = ["^", *map(_sentence_kind, runs), "$"]
    values: list[str] = []
    for i, run in enumerate(runs):
        around = f"{kinds[i]} {kinds[i + 1]} {kinds[i + 2]} {min(i, 3)}"
        mark = "^"
        for form in run:
            values.append(f"{around} {mark}")
            mark = form.closing[:1] or ("-" if mark == "^" else mark)
    return values


def _sentence_kind(run: list[_Form]) -> str:
    shapes = [form.shape for form in run]
    small, initials = shapes.count("a"), shapes.count("A") + shapes.count("AA")
    numbered = "9" if shapes[-1][0] == "9" else "Y" if shapes[-1] == "year" else ""
    if small > 1:
        return ("named" if initials > 1 and {"A", "AA"} & {*shapes[:3]} else "prose") + numbered
    if shapes[0] == "year" or shapes[0][0] == "9":
        return "number"
    if "body" in shapes:
        return "body" + numbered
    size = "word" if len(run) == 1 else "short" if len(run) <= 5 else "long"
    return ("names" if 4 * initials >= len(run) else size) + numbered


def _clause_kind(run: list[_Form]) -> str:
    shapes = [form.shape for form in run]
    if shapes[0] == "year" or shapes[0][0] == "9":
        return "year" if shapes[0] == "year" else "number"
    last = "Y" if shapes[-1] == "year" else "9" if shapes[-1][0] == "9" else ""
    if "body" in shapes and shapes.count("a") < 2:
        return "body" + last
    if shapes.count("a") > 1 and "al" not in (run[-1].word, run[0].word):
        return "prose" + last
    if len(run) <= 5 and ("A" in shapes or shapes[-1] == "AA"):
        return "name" + last
    return ("word" if len(run) == 1 else "short" if len(run) <= 5 else "long") + last


def _word_features(word: str) -> tuple[str, ...]:
    return (word, f"<{word[:4]}", f">{word[-3:]}") if len(word) > 3 else (word,)


def _form_features(outline: str) -> Iterator[str]:
    before, shape, after = outline.split("\t")
    yield from (outline, shape, f">{after}")
    if before:
        yield f"<{before}"


def _place_features(place: str) -> list[str]:
    return [f"{i}={part}" for i, part in enumerate(place.split()) if part != "0"]


def _clause_features(clause: str) -> tuple[str, ...]:
    before, own, after, prose = clause.split()
    return f"<{before}", f">{after}", f"{own} {prose}", f"{before} <{own}", f"{own} >{after}"


def _sentence_features(sentence: str) -> tuple[str, ...]:
    before, own, after, count, mark = sentence.split()
    return f"{before} <{own} {mark}", f"{own} >{after} {mark}", f"{own} {count} {mark}"


TEMPLATES = (
    Template("word", _word_features, window=1),
    Template("form", _form_features, _form_features, window=2),
    Template("place", _place_features),
    Template("clause", _clause_features),
    Template("sentence", _sentence_features),
)
