"""What a request may choose. It picks models and graphs by name, and never gives a path."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from codex.choices import Reader
from codex.errors import UsageError
from codex.export import FORMATS, format_named
from codex.kg.catalog import graph_names
from codex.pipeline.options import Domain, Options
from codex.resources import BUILTIN, home
from codex.server.tasks import Packing

Fields = TypeVar("Fields", bound=BaseModel)


def listed(given: Any) -> Any:
    """One name needs no list around it. A browser sends a field that was left blank."""
    return list(filter(None, given if isinstance(given, list) else [given]))


Names = Annotated[list[str], Field(max_length=20), BeforeValidator(listed)]


class Strict(BaseModel):
    """A misspelt field is refused, since leaving it out would change the answer unnoticed."""

    @model_validator(mode="before")
    @classmethod
    def has_only_known(cls, given: Any) -> Any:
        if isinstance(given, dict):
            known(
                list(given),
                [field.alias or name for name, field in cls.model_fields.items()],
                "field",
            )
        return given


async def no_query(request: Request) -> None:
    if name := next(iter(request.query_params), None):
        raise UsageError(f"{name!r:.80} has no meaning in this query", "see /docs")


async def no_repeats(request: Request) -> None:
    """FastAPI would keep the last of two files or formats, and lose the other unnoticed."""
    given = [*request.query_params.multi_items(), *(await request.form()).multi_items()]
    for name, count in Counter(name for name, value in given if value != "").items():
        if count > 1 and name not in ("kg", "model"):
            raise UsageError(f"{name!r:.80} is given {count} times", "send a request for each")


NO_QUERY, NO_REPEATS = [Depends(no_query)], [Depends(no_repeats)]


class Output(Strict):
    to: str | None = Field(None, description=f"One of {', '.join(FORMATS)}. Default: json.")
    zip: bool | None = Field(None, description="A zip, with a file for each table or figure.")

    def packing(self) -> Packing:
        return Packing(format_named(self.to or "json"), bool(self.zip))


class Knowledge(Strict):
    """What is left out stays as the server was started."""

    kg: Names = Field([], description="Graphs to link to; see /v1/graphs.")
    model: Names = Field([], description="Entity models; see /v1/models.")
    domain: Domain | None = None

    def options(self, usual: Options, **changes: Any) -> Options:
        models = model_files(usual)
        return replace(
            usual,
            graphs=chosen_graphs(self.kg, usual),
            models=[models[name] for name in known(self.model, models, "model")] or usual.models,
            domain=self.domain or usual.domain,
            **{name: value for name, value in changes.items() if value is not None},
        )


class Reading(Output, Knowledge):
    pages: str | None = Field(None, max_length=200, description="Such as 1-3,7.")
    structure_only: bool | None = Field(None, description="No entities, links or relations.")
    reader: Reader | None = None


def merged(form: Fields, query: BaseModel) -> Fields:
    """The form, with what it leaves out taken from the query."""
    lacking = {name: value for name, value in query if getattr(form, name) in (None, [], "")}
    return form.model_copy(update=lacking)


def shown_with(*names: str) -> ConfigDict:
    """The docs list the other fields with the query. In a form they would fill in dummy values."""

    def keep(schema: dict[str, Any]) -> None:
        schema["properties"] = {name: schema["properties"][name] for name in names}

    return ConfigDict(json_schema_extra=keep)


def example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


def model_files(usual: Options) -> dict[str, str | PathLike[str]]:
    """The built-in model, those in the user's folder, and those that the server started with."""
    files = [*sorted((home() / "models").glob("*.npz")), *usual.models]
    return {BUILTIN: BUILTIN} | {Path(file).stem: file for file in files}


def usable_graphs(usual: Options) -> list[str]:
    """Wikidata's API is on the network, so only the operator can bring it in."""
    return list(dict.fromkeys([*usual.graphs, *graph_names()]))


def chosen_graphs(names: Sequence[str], usual: Options) -> Sequence[str]:
    return known(names, usable_graphs(usual), "graph") if names else usual.graphs


def graphs_to_correct(names: Sequence[str], usual: Options) -> Sequence[str]:
    """A verdict may be about any graph, and not just those that the server links to."""
    return chosen_graphs(names, usual) if names else usable_graphs(usual)


def known(names: Sequence[str], choices: Sequence[str] | Mapping[str, Any], what: str) -> list[str]:
    for name in names:
        if name not in choices:
            raise UsageError(
                f"there is no {what} named {name!r:.80}", f"choose from {', '.join(choices)}"
            )
    return list(dict.fromkeys(names))
