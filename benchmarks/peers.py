"""Runs one peer on a folder, in the peers' own environment: peers.py TOOL INPUTS OUTPUT.

Each tool gets its default settings with OCR off, and writes a Markdown file for each PDF.
"""

import sys
import traceback
from pathlib import Path


def pymupdf4llm(pdf: Path) -> str:
    from pymupdf4llm import to_markdown

    return str(to_markdown(str(pdf), use_ocr=False))


def camelot(pdf: Path) -> str:
    from camelot.io import read_pdf

    tables = read_pdf(str(pdf), pages="all", flavor="auto", suppress_stdout=True)
    return "\n\n".join(pipe_table(table.data) for table in tables)


def pdfium(pdf: Path) -> str:
    from pypdfium2 import PdfDocument

    text = "\n".join(page.get_textpage().get_text_range() for page in PdfDocument(pdf))
    # PDFium marks a hyphen that breaks a word. It knows no paragraphs, so each line is one.
    return "\n\n".join(text.replace("\ufffe", "").splitlines())


def pipe_table(rows: list[list[str]]) -> str:
    cells = [[" ".join(cell.replace("|", r"\|").split()) for cell in row] for row in rows]
    cells.insert(1, ["---"] * len(cells[0]))
    return "\n".join(f"|{'|'.join(row)}|" for row in cells)


TOOLS = {"pymupdf4llm": pymupdf4llm, "camelot": camelot, "PDFium": pdfium}

if __name__ == "__main__":
    read, inputs, output = TOOLS[sys.argv[1]], Path(sys.argv[2]), Path(sys.argv[3])
    output.mkdir(exist_ok=True)
    for pdf in sorted(inputs.iterdir()):
        try:
            (output / f"{pdf.stem}.md").write_text(read(pdf), "utf-8", "replace")
        except Exception:  # a PDF that a tool cannot read costs it that PDF's score
            traceback.print_exc(limit=0)
