"""The application: its routes, and limits on time and load."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sentidb.api.warehouse import Warehouse
from sentidb.version import __version__
from sentidb.web import charts, classify, corpora, lexicons, questions, report
from sentidb.web.guard import Guard
from sentidb.web.refusals import EXPLAINED, explain
from sentidb.web.remembering import Remembering

# More at once would only share the same cores, and use up the database's connections.
QUERIES_AT_ONCE = 6
MAX_WAIT_SECONDS = 120

_STATIC = Path(__file__).parent / "static"


def for_serving(warehouse: Warehouse, seconds: float) -> Warehouse:
    """The same warehouse, on connections that cannot write and that stop a statement after `seconds`."""
    database = warehouse.database
    settings = {"default_transaction_read_only": 1, "statement_timeout": max(1, round(seconds * 1000))}
    # Given no URL, it starts an embedded server again that has been stopped.
    return Warehouse(None if database.server else database.url, home=warehouse.home, settings=settings)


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
    app.add_middleware(Remembering, warehouse=warehouse)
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
    for routes in (corpora, questions, lexicons, classify, report):
        app.include_router(routes.router, prefix="/api/corpora", dependencies=checks)

    @app.get("/health")
    def health() -> dict[str, str]:
        """Whether the database answers. It needs no token."""
        warehouse.sql("select")
        return {"status": "ok"}

    app.include_router(charts.router)
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    for kind in EXPLAINED:
        app.add_exception_handler(kind, explain)
    parameters = {
        operation["operationId"]: [entry["name"] for entry in operation.get("parameters", ()) if entry["in"] == "query"]
        for path in app.openapi()["paths"].values()
        for operation in path.values()
    }
    return app
