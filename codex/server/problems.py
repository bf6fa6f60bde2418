"""Every failure as a status and one line that names the cause and what to do."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from codex import errors
from codex.errors import CodexError

RETRY_SECONDS = 2

log = logging.getLogger("codex.server")


class NotFound(CodexError):
    """The request names something that is not there."""


class Overloaded(CodexError):
    """The same request can succeed a little later."""


class Problem(BaseModel):
    code: str = Field(examples=["password"])
    detail: str = Field(description="The cause and what to do, in one line.")


# The first that fits counts.
KINDS: dict[type[CodexError], tuple[int, str]] = {
    errors.UsageError: (400, "usage"),
    NotFound: (404, "not-found"),
    Overloaded: (503, "overloaded"),
    errors.PasswordError: (422, "password"),
    errors.NoTextError: (422, "no-text"),
    errors.LimitError: (422, "limit"),
    errors.InputError: (422, "bad-input"),
    CodexError: (500, "fault"),
}


def problem_of(error: CodexError) -> tuple[int, Problem]:
    status, code = next(kind for cls, kind in KINDS.items() if isinstance(error, cls))
    if status == HTTPStatus.INTERNAL_SERVER_ERROR:
        log.error("%s\n%s", error.cause, "".join(getattr(error, "__notes__", ())))
    return status, Problem(code=code, detail=str(error))


def reply(status: int, problem: Problem, headers: Mapping[str, str] | None = None) -> JSONResponse:
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        headers = {"Retry-After": str(RETRY_SECONDS)}
    return JSONResponse(problem.model_dump(), status, headers)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(CodexError)
    async def ours(_: Request, error: CodexError) -> JSONResponse:
        return reply(*problem_of(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:] or first["loc"]))
        return reply(400, Problem(code="usage", detail=f"{field}: {first['msg']}; see /docs"))

    @app.exception_handler(HTTPException)
    async def starlettes(_: Request, error: HTTPException) -> JSONResponse:
        code = HTTPStatus(error.status_code).name.lower().replace("_", "-")
        return reply(error.status_code, Problem(code=code, detail=error.detail), error.headers)
