"""The second reader: pdfminer.six, which is slower and cannot draw glyphs."""
