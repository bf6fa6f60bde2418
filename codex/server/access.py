"""Who may ask: the holder of the token, and never another site through the user's browser."""

import base64
import hashlib
import hmac
import secrets
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from codex.server.settings import Settings, is_loopback

SIGN_IN = "/signin"
STYLES = ("/styles/tokens.css", "/styles/base.css", "/styles/controls.css", "/pages/plain.css")
OPEN_PATHS = (SIGN_IN, *STYLES, "/icon.svg", "/health", "/api/isalive")
LINKED_PAGES = ("/", "/docs", SIGN_IN)  # opening one does nothing, so any site may link to it


def is_reconciliation(request: Request) -> bool:
    """It only reads, and OpenRefine calls it from a page of its own."""
    return f"{request.scope['path']}/".startswith("/reconcile/")


class Access:
    def __init__(self, settings: Settings) -> None:
        self._token = settings.token and _digest(settings.token.encode(errors="surrogateescape"))
        self._public_reconcile = settings.public_reconcile
        # Browsers get a secret of this run, not the token. They send cookies to every port of a
        # host, so each server has a cookie of its own name.
        self.cookie, self.session = f"codex-{secrets.token_hex(4)}", secrets.token_urlsafe()

    def check(self, request: Request) -> Response | None:
        """Raises a refusal, or gives the way to the sign-in page, or lets the request pass."""
        # A hostile page can point its own name at 127.0.0.1. It has no token, though.
        if not (self._token or _names_loopback(request.headers.get("host", ""))):
            raise HTTPException(403, "this server goes only by localhost; give it a --token")
        if _from_another_site(request) and not (is_reconciliation(request) or _is_link(request)):
            raise HTTPException(403, "other sites may not use this server; open its own page")
        if not self._token or self.is_open(request) or self._is_vouched_for(request):
            return None
        wants_page = request.method == "GET" and "text/html" in request.headers.get("accept", "")
        if wants_page and request.scope["path"] in LINKED_PAGES:
            return RedirectResponse(f"{SIGN_IN}?next={request.scope['path']}", 303)
        raise HTTPException(
            401,
            "the token is missing or wrong; send it as Authorization: Bearer TOKEN",
            {"WWW-Authenticate": "Bearer"},
        )

    def is_open(self, request: Request) -> bool:
        if is_reconciliation(request):
            return self._public_reconcile or request.method == "OPTIONS"
        return request.scope["path"] in OPEN_PATHS

    def is_token(self, offered: bytes) -> bool:
        """Digests are compared, so that the time tells nothing, not even the length."""
        return not self._token or hmac.compare_digest(_digest(offered), self._token)

    def _is_vouched_for(self, request: Request) -> bool:
        cookie = request.cookies.get(self.cookie, "").encode()
        return hmac.compare_digest(cookie, self.session.encode()) or self.is_token(
            _offered(request.headers.get("authorization", ""))
        )


def _digest(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def _offered(authorization: str) -> bytes:
    """A bearer token, or Basic's password: some clients can only put it in their URL."""
    scheme, _, value = authorization.partition(" ")
    if scheme.lower() != "basic":
        return value.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
    try:
        return base64.b64decode(value).partition(b":")[2]
    except ValueError:
        return b""


def _names_loopback(host: str) -> bool:
    try:
        return "@" not in host and is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False


def _from_another_site(request: Request) -> bool:
    """Browsers say so outright on loopback and HTTPS. Elsewhere the origin tells."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _is_link(request: Request) -> bool:
    opened = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
    return opened and request.scope["path"] in LINKED_PAGES
