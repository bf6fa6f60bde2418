"""The pages that are no part of the web app: signing in, and the API's documentation."""

from importlib.resources import files
from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from codex.server.access import SIGN_IN, Access

router = APIRouter(include_in_schema=False)


def page(name: str) -> HTMLResponse:
    return HTMLResponse(files("codex.server").joinpath("pages", name).read_bytes())


@router.get("/docs")
def docs() -> HTMLResponse:
    return page("docs.html")


@router.get(SIGN_IN)
def sign_in_form() -> HTMLResponse:
    return page("signin.html")


@router.post(SIGN_IN)
async def sign_in(request: Request, token: Annotated[str, Form()] = "") -> RedirectResponse:
    access: Access = request.app.state.access
    if not access.is_token(token.encode()):
        return RedirectResponse(f"{SIGN_IN}#token", 303)  # which shows the complaint
    response = RedirectResponse("/", 303)
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(access.cookie, access.session, httponly=True, secure=secure, samesite="lax")
    return response
