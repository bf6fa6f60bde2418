"""Every failure as a status and one line that names the cause and what to do."""

import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from codex import errors
from codex.annotation.errors import Conflict, Missing
from codex.errors import CodexError
from codex.library.store import NoLibrary
from codex.pipeline.isolation import TimedOut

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
    Missing: (404, "not-found"),
    Conflict: (409, "conflict"),
    errors.UsageError: (400, "usage"),
    NotFound: (404, "not-found"),
    NoLibrary: (404, "not-found"),
    Overloaded: (503, "overloaded"),
    errors.PasswordError: (422, "password"),
    errors.NoTextError: (422, "no-text"),
    TimedOut: (422, "timeout"),
    errors.LimitError: (422, "limit"),
    errors.InputError: (422, "bad-input"),
    CodexError: (500, "fault"),
}
CODES = {401: "token", 403: "forbidden", 404: "not-found", 413: "too-large"}
# Remedies name the command line's options. A client has fields, and the rest is for the operator.
REWORDED = {
    "--password": "the field password",
    "--pages": "pages",
    "--reader pdfminer": "reader=pdfminer",
    "raise --timeout": "submit it as a job",
    "raise --max-memory": "start the server with a higher --max-memory",
    "run again with --verbose and report what it prints": "report what the server has logged",
}


def problem_of(error: CodexError) -> tuple[int, Problem]:
    status, code = next(kind for cls, kind in KINDS.items() if isinstance(error, cls))
    if status == HTTPStatus.INTERNAL_SERVER_ERROR:
        log.error("%s\n%s", error.cause, "".join(getattr(error, "__notes__", ())))
    remedy = error.remedy
    for option, wording in REWORDED.items():
        remedy = remedy.replace(option, wording)
    return status, Problem(code=code, detail=f"{error.cause}; {remedy}")


def reply(status: int, problem: Problem, headers: Mapping[str, str] | None = None) -> JSONResponse:
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        headers = {"Retry-After": str(RETRY_SECONDS)}
    return JSONResponse(problem.model_dump(), status, headers)


def refusal(error: HTTPException) -> JSONResponse:
    """Starlette's own messages name no remedy."""
    code = CODES.get(error.status_code, "usage")
    detail = error.detail if ";" in error.detail else f"{error.detail.rstrip('.')}; see /docs"
    return reply(error.status_code, Problem(code=code, detail=detail), error.headers)


def misuse(faults: Sequence[Mapping[str, Any]]) -> errors.UsageError:
    """The first of pydantic's complaints, reworded where it speaks of Python."""
    kind, place, fault = (faults[0][key] for key in ("type", "loc", "msg"))
    field = ".".join(str(part) for part in place if part not in ("body", "query", "path"))[:200]
    if place == ("body",):
        cause, remedy = "the body must be a JSON object", "send Content-Type: application/json"
    elif kind == "json_invalid" and field:
        cause, remedy = f"the JSON is broken at character {field}", "correct it"
    elif "Expected UploadFile" in fault:
        cause, remedy = f"{field} must be an upload", f"send it as curl's -F {field}=@FILE does"
    elif kind == "missing":
        cause, remedy = f"the field {field} is missing", "see /docs"
    else:
        cause, remedy = f"{field}: {fault}" if field else fault, "see /docs"
    return errors.UsageError(cause, remedy)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(CodexError)
    async def ours(_: Request, error: CodexError) -> JSONResponse:
        return reply(*problem_of(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return reply(*problem_of(misuse(error.errors())))

    @app.exception_handler(HTTPException)
    async def starlettes(_: Request, error: HTTPException) -> JSONResponse:
        return refusal(error)
