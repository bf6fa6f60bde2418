"""What every request passes on its way in, and every reply on its way out."""

import asyncio
from urllib.parse import quote_from_bytes

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from codex.errors import explain
from codex.pipeline.limits import MEGABYTE
from codex.server.access import Access, is_reconciliation
from codex.server.problems import Overloaded, problem_of, refusal, reply

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:;"
        " connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
OPEN_TO_PAGES = {"Access-Control-Allow-Origin": "*"}
PARSED_MEGABYTES = 10  # JSON and plain forms, which take many times their size in memory
STRANGERS_MEGABYTES = 1  # for what needs no token, or is open to other pages
FRAMING_BYTES = 4096  # what multipart adds to a file
PLAIN_FORM = "application/x-www-form-urlencoded"
ASCII = bytes(range(128))
CLIENT_LEFT = 499  # as nginx has it; only the metrics see this


class Guard:
    def __init__(self, app: ASGIApp, access: Access, max_upload: float) -> None:
        self.app, self.access, self.max_upload = app, access, max_upload

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, started = Request(scope), False
        ours = HEADERS | OPEN_TO_PAGES if is_reconciliation(request) else HEADERS

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                for name, value in ours.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            answer = self.access.check(request) or self.app
            body = limited(request, receive, self.limit(request))
            if kind_of(request) == PLAIN_FORM:
                body = escaped(body)
            await answer(scope, body, send_with_headers)
        except (Exception, asyncio.CancelledError) as error:
            if started:
                raise
            await last_word(error)(scope, receive, send_with_headers)

    def limit(self, request: Request) -> float:
        if is_reconciliation(request) or self.access.is_open(request):
            return STRANGERS_MEGABYTES
        kind = kind_of(request)
        parsed = kind in ("", PLAIN_FORM) or kind.endswith("json")
        return min(PARSED_MEGABYTES, self.max_upload) if parsed else self.max_upload


def kind_of(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def escaped(receive: Receive) -> Receive:
    """`curl -d` leaves UTF-8 as it is, and Starlette would read that as Latin-1."""

    async def escaping() -> Message:
        message = await receive()
        if body := message.get("body"):
            message["body"] = quote_from_bytes(body, safe=ASCII).encode()
        return message

    return escaping


def limited(request: Request, receive: Receive, megabytes: float) -> Receive:
    """Refuses a body by its stated length, and one that states none as soon as it is too long."""
    count = 0

    def check(size: int) -> None:
        if size > megabytes * MEGABYTE + FRAMING_BYTES:
            raise HTTPException(413, f"it is over the limit of {megabytes:g} MB; send less at once")

    async def counting() -> Message:
        nonlocal count
        message = await receive()
        count += len(message.get("body", b""))
        check(count)
        return message

    check(int(request.headers.get("content-length", 0)))
    return counting


def last_word(error: Exception | asyncio.CancelledError) -> Response:
    match error:
        case HTTPException():
            return refusal(error)
        case ClientDisconnect():
            return Response(status_code=CLIENT_LEFT)
        case asyncio.CancelledError():
            return reply(*problem_of(Overloaded("the server is stopping", "try again later")))
    return reply(*problem_of(explain(error)))
