"""The application: routes, limits on time and load, and errors."""

import asyncio
import logging
from collections.abc import AsyncIterator
from importlib.util import find_spec
from pathlib import Path

import psycopg
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from starlette.exceptions import HTTPException

from sentidb.api.warehouse import Warehouse
from sentidb.errors import DatabaseError, NotFoundError, SentidbError
from sentidb.version import __version__
from sentidb.web import classify, corpora, lexicons, questions, search
from sentidb.web.guard import Guard, refusal

# More at once would only share the same cores, and use up the database's connections.
QUERIES_AT_ONCE = 6
MAX_WAIT_SECONDS = 120

_STATIC = Path(__file__).parent / "static"


def for_serving(warehouse: Warehouse, seconds: float) -> Warehouse:
    """The same warehouse, on connections that cannot write and that stop a statement after `seconds`."""
    url = warehouse.database.url
    options = f"-c default_transaction_read_only=on -c statement_timeout={max(1, round(seconds * 1000))}"
    given = conninfo_to_dict(url).get("options", "")
    return Warehouse(make_conninfo(url, options=f"{given} {options}"), home=warehouse.home)


def create_app(warehouse: Warehouse, token: str | None = None) -> FastAPI:
    # FastAPI's pages of documentation load scripts from other sites.
    app = FastAPI(
        title="sentidb",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.warehouse = warehouse
    app.add_middleware(Guard, token=token)
    turns = asyncio.Semaphore(QUERIES_AT_ONCE)

    async def take_turn(request: Request) -> AsyncIterator[None]:
        try:
            await asyncio.wait_for(turns.acquire(), MAX_WAIT_SECONDS)
        except TimeoutError:
            raise HTTPException(503, "The server is busy. Try again.") from None
        try:
            if await request.is_disconnected():
                raise HTTPException(408, "Nobody is waiting for the answer.")
            yield
        finally:
            turns.release()

    async def refuse_unknown(request: Request) -> None:
        """Or a misspelt condition would silently give the whole corpus's answer."""
        allowed = parameters[request.scope["route"].name]
        if unknown := sorted(set(request.query_params) - set(allowed)):
            raise HTTPException(422, f"There is no parameter {unknown[0]}. There are: {', '.join(allowed)}.")

    checks = [Depends(refuse_unknown), Depends(take_turn)]
    for routes in (corpora, questions, search, lexicons, classify):
        app.include_router(routes.router, prefix="/api/corpora", dependencies=checks)

    @app.get("/health")
    def health() -> dict[str, str]:
        """Whether the database answers. It needs no token."""
        warehouse.sql("select")
        return {"status": "ok"}

    @app.get("/plotly.min.js", include_in_schema=False)
    def plotly() -> FileResponse:
        package = find_spec("plotly")
        assert package and package.origin
        return FileResponse(Path(package.origin).parent / "package_data" / "plotly.min.js")

    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    for kind in (SentidbError, UnicodeError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    parameters = {
        operation["operationId"]: [entry["name"] for entry in operation.get("parameters", ()) if entry["in"] == "query"]
        for path in app.openapi()["paths"].values()
        for operation in path.values()
    }
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        return refusal(422, " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors()))
    if isinstance(error, UnicodeError):
        return refusal(400, "The request is not valid Unicode.")
    if isinstance(error.__cause__, psycopg.errors.QueryCanceled):
        return refusal(504, "The query took too long. Ask for less, or raise --time-limit.")
    if isinstance(error, DatabaseError) and not isinstance(error.__cause__, psycopg.DataError):
        # The driver's message may name the database's host and user.
        logging.getLogger("uvicorn.error").error("%s", error)
        return refusal(503, "The database did not answer. The server's log says why.")
    return refusal(404 if isinstance(error, NotFoundError) else 400, str(error))
