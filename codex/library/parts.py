"""The parts of a paper that a search can be confined to. Each is a column of the index."""

ROLES = (
    "introduction",
    "related_work",
    "methods",
    "results",
    "discussion",
    "conclusion",
    "acknowledgements",
    "funding",
    "conflicts",
    "contributions",
    "availability",
    "ethics",
    "abbreviations",
    "supplement",
    "notes",
    "appendix",
    "references",
)
OTHER = "other"
PRINTED = ("title", "abstract", *ROLES, OTHER, "caption", "table")

# These hold the catalogue's record, where the user's own metadata has won, and not passages.
LISTED = {
    "listed_title": "title",
    "listed_abstract": "abstract",
    "authors": "authors",
    "keywords": "keywords",
}

COLUMNS = (*PRINTED, *LISTED)
PARTS = tuple(dict.fromkeys((*PRINTED, *LISTED.values())))


def part_of(column: str) -> str:
    return LISTED.get(column, column)
