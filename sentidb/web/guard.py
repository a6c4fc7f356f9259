"""Who may ask, and what browsers may do with the answer."""

import base64
import ipaddress
import secrets
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sentidb.web.refusals import refusal

MAX_BODY_BYTES = 1_000_000

_HEADERS = {
    # The report and the charts carry their own styles. Scripts come only from this server.
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "private, no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refused = self._refuse(scope["path"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send_with_headers)

    def _refuse(self, path: str, headers: Headers) -> Response | None:
        # Another site can point a name of its own at this machine, but it cannot know the token.
        if not self._token and not is_loopback(_host_name(headers.get("host", ""))):
            return refusal(headers, 403, "Use localhost, or start the server with SENTIDB_TOKEN to allow other names.")
        if _is_cross_site(headers) and not (path == "/" and headers.get("sec-fetch-mode") == "navigate"):
            return refusal(headers, 403, "Pages of other sites may not call this server.")
        if self._token and path != "/health" and not _knows(self._token, headers.get("authorization", "")):
            message = (
                "Give any name, and as the password the SENTIDB_TOKEN that the server was started with. "
                "A program sends it as `Authorization: Bearer TOKEN`."
            )
            return refusal(headers, 401, message, {"www-authenticate": 'Basic realm="sentidb", charset="UTF-8"'})
        if "transfer-encoding" in headers:
            return refusal(headers, 411, "Send the body with a Content-Length.")
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return refusal(headers, 413, f"A body may have at most {MAX_BODY_BYTES:,} bytes.")
        return None


def _host_name(host: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{host}").hostname or ""
    return ""


def _is_cross_site(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    # A proxy may give the name that the browser used in a header of its own, which no other site's page can set.
    return origin is not None and origin.partition("://")[2] not in map(headers.get, ("host", "x-forwarded-host"))


def _knows(token: str, authorization: str) -> bool:
    scheme, _, credentials = authorization.partition(" ")
    given = b""
    if scheme.lower() == "bearer":
        given = credentials.strip().encode("latin-1")
    elif scheme.lower() == "basic":
        with suppress(ValueError):
            given = base64.b64decode(credentials).partition(b":")[2]
    return secrets.compare_digest(given, token.encode())
