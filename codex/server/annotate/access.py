"""How a request gets at its project."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends, Request

from codex.annotation.runs import Trainer
from codex.annotation.store import Project, open_project, project_path, snapshot
from codex.errors import UsageError

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


class Access:
    """Each call has a connection of its own, as SQLite keeps one to its thread."""

    def __init__(self, key: str) -> None:
        self.path: Path = project_path(key)

    def change(
        self,
        call: Callable[Concatenate[Project, Arguments], T],
        *values: Arguments.args,
        **named: Arguments.kwargs,
    ) -> T:
        with open_project(self.path) as project:
            try:
                return call(project, *values, **named)
            except (OverflowError, UnicodeEncodeError) as error:
                raise UsageError("a number or a text cannot be stored", "correct it") from error

    def read(
        self,
        call: Callable[Concatenate[Project, Arguments], T],
        *values: Arguments.args,
        **named: Arguments.kwargs,
    ) -> T:
        def in_snapshot(project: Project) -> T:
            with snapshot(project):
                return call(project, *values, **named)

        return self.change(in_snapshot)


async def trainer_of(request: Request) -> Trainer:
    trainer: Trainer = request.app.state.trainer
    return trainer


Opened = Annotated[Access, Depends()]
Training = Annotated[Trainer, Depends(trainer_of)]
