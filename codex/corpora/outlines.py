"""A paper's title and headings as JSON: the truth for papers that have no JATS."""

from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from codex.corpora.files import read_packed
from codex.errors import InputError

ENDINGS = (".json", ".json.gz")


class Heading(BaseModel):
    level: int
    title: str


class Outline(BaseModel):
    title: str
    headings: list[Heading] = Field(
        default=[], validation_alias=AliasChoices("headings", "outline")
    )


def read_outline(path: Path) -> Outline:
    try:
        return Outline.model_validate_json(read_packed(path))
    except ValidationError as error:
        raise InputError(f"{path.name} is not an outline", "replace or remove it") from error
