"""PDFs written object by object, for fonts that misstate their glyphs."""

from functools import cache
from pathlib import Path

from reportlab.pdfbase.ttfonts import TTFontFile

from codex.layout import read_layout
from codex.pdf import read_pdf

REGULAR, BOLD, ITALIC = "Vera.ttf", "VeraBd.ttf", "VeraIt.ttf"
program = cache(TTFontFile)


def lines_of(data: bytes, **options) -> list[str]:
    frames = read_layout(read_pdf(data, **options)).frames
    return [line.text for frame in frames for line in frame.lines]


class Forge:
    """One page. `/T` is Helvetica; `font` and `shape` add others."""

    def __init__(self) -> None:
        self.objects: list[bytes] = []
        self.fonts = {"T": self.add("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>")}

    def add(self, entries: str, stream: bytes | None = None) -> str:
        body = entries.encode()
        if stream is not None:
            body = b"<<%s/Length %d>>stream\n%s\nendstream" % (body, len(stream), stream)
        self.objects.append(body)
        return f"{len(self.objects)} 0 R"

    def font(
        self, shown: str, claimed=None, *, name: str = "AdvP1", file: str = REGULAR, way: str = "H"
    ) -> str:
        """Operators that show these glyphs, which the font calls `claimed`, or nothing."""
        face = program(file)
        glyphs = [face.charToGlyph[ord(c)] for c in shown]
        widths = " ".join(f"{n} [{face.charWidths[ord(c)]:.0f}]" for n, c in enumerate(shown, 1))
        numbers = self.add("", b"".join(glyph.to_bytes(2) for glyph in [0, *glyphs]))
        descendant = self.add(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont/{name}/W[{widths}]/CIDToGIDMap {numbers}"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/FontDescriptor {self._descriptor(name, file)}>>"
        )
        codes = [f"{n:04x}" for n in range(1, len(shown) + 1)]
        mapping = self._unicode_map(codes, claimed) if claimed else ""
        return self._show(
            f"/Subtype/Type0/BaseFont/{name}/Encoding/Identity-{way}"
            f"/DescendantFonts[{descendant}]{mapping}",
            codes,
        )

    def shape(self, drawing: str, *, code=1, name="g1", scale=0.001, size=10, font="Drawn") -> str:
        """Operators that show a Type 3 glyph, 800 units wide."""
        procedure = self.add("", f"800 0 d0 {drawing}".encode())
        entries = (
            f"/Subtype/Type3/BaseFont/{font}/FontBBox[0 -200 800 800]/Widths[800]"
            f"/FontMatrix[{scale} 0 0 {scale} 0 0]/CharProcs<</{name} {procedure}>>"
            f"/FirstChar {code}/LastChar {code}/Encoding<</Differences[{code}/{name}]>>"
        )
        return self._show(entries, [f"{code:02x}"], size)

    def line(self, *parts: str) -> bytes:
        """A page of one line. Parts that are not operators are set in Helvetica."""
        shown = " ".join(p if p.startswith("/F") else f"/T 10 Tf ({p}) Tj" for p in parts)
        return self.page(f"BT 72 700 Td {shown} ET")

    def page(self, content: str, entries: str = "", forms: str = "") -> bytes:
        fonts = "".join(f"/{name} {reference}" for name, reference in self.fonts.items())
        contents = self.add("", content.encode("latin-1"))
        page = self.add(
            f"<</Type/Page/Parent {len(self.objects) + 2} 0 R/MediaBox[0 0 612 792]{entries}"
            f"/Resources<</Font<<{fonts}>>/XObject<<{forms}>>>>/Contents {contents}>>"
        )
        pages = self.add(f"<</Type/Pages/Count 1/Kids[{page}]>>")
        root = self.add(f"<</Type/Catalog/Pages {pages}>>")
        data, table = b"%PDF-1.5\n", "0000000000 65535 f \n"
        for number, body in enumerate(self.objects, 1):
            table += f"{len(data):010} 00000 n \n"
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        size = len(self.objects) + 1
        end = f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root {root}>>\n"
        return data + f"{end}startxref\n{len(data)}\n%%EOF\n".encode()

    def _show(self, entries: str, codes: list[str], size: float = 10) -> str:
        name = f"F{len(self.fonts)}"
        self.fonts[name] = self.add(f"<</Type/Font{entries}>>")
        return f"/{name} {size} Tf <{''.join(codes)}> Tj"

    def _descriptor(self, name: str, file: str) -> str:
        embedded = self.add("", Path(program(file).filename).read_bytes())
        return self.add(
            f"<</Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[-200 -240 1300 930]"
            f"/Ascent 760/Descent -240/ItalicAngle 0/StemV 0/FontFile2 {embedded}>>"
        )

    def _unicode_map(self, codes: list[str], claimed) -> str:
        pairs = " ".join(
            f"<{code}> <{text.encode('utf-16-be').hex()}>"
            for code, text in zip(codes, claimed, strict=True)
        )
        table = (
            "begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange "
            f"{len(codes)} beginbfchar {pairs} endbfchar endcmap"
        )
        return f"/ToUnicode {self.add('', table.encode())}"
