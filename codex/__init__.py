"""Turn scientific PDFs into knowledge."""

__version__ = "0.1.0"
