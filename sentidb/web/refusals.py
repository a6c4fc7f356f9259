"""Failures as answers: JSON for programs, and a page for a browser that came to the address itself."""

import html
import logging

import psycopg
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from sentidb.errors import DatabaseError, NotFoundError, SentidbError

EXPLAINED = (SentidbError, UnicodeError, RequestValidationError, HTTPException)

_TITLES = {401: "Please sign in", 403: "This address is not allowed", 404: "Nothing is here"}
# It carries its own style, since a visitor who is refused cannot fetch the explorer's.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · sentidb</title>
<main style="max-width: 34em; margin: 15vh auto; padding: 0 20px; font: 16px/1.5 system-ui, sans-serif; color: #1b2733">
<h1>{title}</h1><p>{message}</p><p><a href="">Try again</a></p>
</main>
</html>
"""


def refusal(asked: Headers, status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    if "text/html" in asked.get("accept", ""):
        title = _TITLES.get(status, "That did not work")
        return HTMLResponse(_PAGE.format(title=title, message=html.escape(message)), status, headers)
    return JSONResponse({"error": message}, status, headers)


def explain(request: Request, error: Exception) -> Response:
    return refusal(request.headers, *_status_and_message(request, error))


def _status_and_message(request: Request, error: Exception) -> tuple[int, str]:
    cause = error.__cause__
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        return 422, " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
    if isinstance(error, UnicodeError):
        return 400, "The request is not valid Unicode."
    if isinstance(cause, psycopg.errors.QueryCanceled):
        return 504, "The query took too long. Ask for less, or raise --time-limit."
    if not isinstance(error, DatabaseError) or isinstance(cause, psycopg.DataError):
        return 404 if isinstance(error, NotFoundError) else 400, str(error)
    # The driver's message may name the database's host and user.
    logging.getLogger("uvicorn.error").error("%s", error)
    if not _is_unreachable(cause):
        return 503, "The database refused the query. The terminal that runs `sentidb serve` shows why."
    if request.app.state.warehouse.database.server:
        return 503, "The database stopped. Try again, which starts it. If that fails, `sentidb status` says why."
    return 503, "The PostgreSQL server that SENTIDB_URL names does not answer. Start it, and try again."


def _is_unreachable(cause: BaseException | None) -> bool:
    """No server answered, or it is shutting down or starting."""
    if not isinstance(cause, psycopg.Error):
        return True
    return isinstance(cause, psycopg.OperationalError) and (cause.sqlstate or "08").startswith(("08", "57P"))
