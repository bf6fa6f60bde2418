"""The first reader: PDFium, asked about whole columns of glyphs at a time."""
