"""The names that a font's encoding gives its glyphs."""

import io
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pdfminer.encodingdb import name2unicode
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream, dict_value, list_value, resolve1
from pdfminer.psparser import PSLiteral, literal_name

from codex.pdf.fonts import describe_face

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # it remarks on every oddity

ENCODING_ENTRY = re.compile(rb"dup\s+(\d{1,3})\s*/([\w.]+)\s+put")
TEX_SIZE = re.compile(r"(?:[bB]igg?|display|text|wide(?:r|st)?)$")
# Names from TeX's and other mathematical fonts that Adobe's glyph list lacks.
MORE_NAMES = {
    "prime": "′",
    "epsilon1": "ϵ",
    "rho1": "ϱ",
    "pi1": "ϖ",
    "sigma1": "ς",
    "lscript": "ℓ",
    "planckover2pi": "ℏ",
    "planckover2pi1": "ℏ",
    "lessmuch": "≪",
    "greatermuch": "≫",
    "lessorequalslant": "⩽",
    "greaterorequalslant": "⩾",
    "lessorsimilar": "≲",
    "greaterorsimilar": "≳",
    "similarequal": "≃",
    "minusplus": "∓",
    "angbracketleft": "⟨",
    "angbracketright": "⟩",
    "bardbl": "‖",
    "contintegral": "∮",
    "circledot": "⊙",
    "negationslash": "\u0338",
    "suppress": "\u0337",
    "followsequal": "⪰",
    "precedesequal": "⪯",
    "defines": "≜",
    "notexistential": "∄",
    "hat": "ˆ",
    "star": "⋆",
    "square": "□",
    "triangle": "△",
    "check": "✓",
    "owner": "∋",
    "latticetop": "⊤",
    "circlecopyrt": "○",
    "turnstileleft": "⊢",
    "dblbracketleft": "⟦",
    "dblbracketright": "⟧",
    "bracehtipdownleft": "⏞",
    "bracehtipdownright": "⏞",
    "bracehtipupleft": "⏟",
    "bracehtipupright": "⏟",
}


def from_glyph_name(name: str) -> str | None:
    for spelling in (name, TEX_SIZE.sub("", name)):
        with suppress(KeyError, ValueError):
            return MORE_NAMES.get(spelling) or name2unicode(spelling) or None
    return None


def glyph_names(font: Mapping[str, Any]) -> dict[int, str]:
    """By code: the differences in a font's dictionary, over its Type 1 program's own encoding."""
    encoding = resolve1(font.get("Encoding"))
    program = resolve1(dict_value(font.get("FontDescriptor", {})).get("FontFile"))
    built_in = encoding is None or (isinstance(encoding, dict) and "BaseEncoding" not in encoding)
    header = program.get_data() if built_in and isinstance(program, PDFStream) else b""
    entries = ENCODING_ENTRY.findall(header.partition(b"eexec")[0])
    names, code = {int(code): name.decode() for code, name in entries}, 0
    for entry in list_value(encoding.get("Differences", [])) if isinstance(encoding, dict) else []:
        if isinstance(entry, int):
            code = entry
        elif isinstance(entry, PSLiteral):
            names[code] = literal_name(entry)
            code += 1
    return names


def named_characters(data: bytes, password: str | None) -> dict[tuple[str, int], str]:
    """The text for each font name and code on which all fonts of that name agree."""
    found: dict[tuple[str, int], str | None] = {}
    with suppress(Exception):  # names are only more evidence, and pdfminer fails in many ways
        for font in _fonts(PDFDocument(PDFParser(io.BytesIO(data)), password or "")):
            face = describe_face(literal_name(resolve1(font["BaseFont"])))
            for code, name in glyph_names(font).items():
                key, text = (face.name, code), from_glyph_name(name)
                found[key] = text if found.get(key, text) == text else None
    return {key: text for key, text in found.items() if text}


def _fonts(document: PDFDocument) -> Iterator[dict[str, Any]]:
    """Those of every page and form."""
    waiting, seen = [document.catalog["Pages"]], set()
    while waiting:
        node = resolve1(waiting.pop())
        if id(node) in seen:
            continue
        seen.add(id(node))
        entries = node.attrs if isinstance(node, PDFStream) else dict_value(node)
        if "BaseFont" in entries:
            yield entries
        resources = dict_value(entries.get("Resources", {}))
        waiting += list_value(entries.get("Kids", []))
        for kind in ("Font", "XObject"):
            waiting += dict_value(resources.get(kind, {})).values()
