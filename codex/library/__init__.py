"""A reference library in one SQLite file: filled by `adding`, and asked through `search`.

Searching and reporting import neither the models nor pydantic, so that they start at once.
"""
