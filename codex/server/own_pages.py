"""The pages that are no part of the web app: signing in, and the API's documentation."""

from importlib.resources import files
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from codex.server.access import LINKED_PAGES, SIGN_IN, Access

router = APIRouter(include_in_schema=False)


def page(name: str) -> str:
    return files("codex.server").joinpath("pages", name).read_text("utf-8")


@router.get("/docs")
def docs() -> HTMLResponse:
    return HTMLResponse(page("docs.html"))


@router.get(SIGN_IN)
def sign_in_form() -> HTMLResponse:
    return HTMLResponse(page("signin.html"))


@router.post(SIGN_IN)
def sign_in(request: Request, token: Annotated[str, Form()] = "", next: str = "/") -> Response:
    """The browser itself carries a link's fragment along, as no address here has one of its own."""
    access: Access = request.app.state.access
    if not access.is_token(token.encode()):
        return HTMLResponse(page("signin.html").replace('role="alert" hidden', 'role="alert"'), 403)
    response = RedirectResponse(next if next in LINKED_PAGES else "/", 303)
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(access.cookie, access.session, httponly=True, secure=secure, samesite="lax")
    return response
