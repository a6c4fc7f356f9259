"""Gives an answer again for as long as nothing in the database has changed."""

from collections import OrderedDict
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sentidb.api.warehouse import Warehouse
from sentidb.errors import SentidbError

MAX_BYTES = 64_000_000

# Equal snapshots see equal data, and any committed write makes a new one.
_STATE = "select pg_current_snapshot()::text as snapshot, pg_postmaster_start_time() as started"


class Remembering:
    def __init__(self, app: ASGIApp, warehouse: Warehouse) -> None:
        self._app = app
        self._warehouse = warehouse
        self._looking = anyio.CapacityLimiter(2)
        self._answers: OrderedDict[tuple[Any, ...], tuple[Message, bytes]] = OrderedDict()
        self._bytes = 0
        self._at_work: WeakValueDictionary[tuple[Any, ...], anyio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = await self._state() if _may_be_remembered(scope) else None
        if state is None:
            await self._app(scope, receive, send)
            return
        key = (*state, scope["path"], scope["query_string"])
        # Those who ask the same at once wait for one answer.
        async with self._at_work.setdefault(key, anyio.Lock()):
            start, body = self._answers.get(key) or await self._answer(scope, receive)
            if start["status"] == 200:
                self._keep(key, start, body)
        await send({**start, "headers": list(start["headers"])})
        await send({"type": "http.response.body", "body": body})

    async def _state(self) -> tuple[Any, ...] | None:
        """None if the database does not answer, which the route then explains."""
        with suppress(SentidbError):
            [row] = await anyio.to_thread.run_sync(self._warehouse.sql, _STATE, limiter=self._looking)
            return tuple(row.values())
        return None

    async def _answer(self, scope: Scope, receive: Receive) -> tuple[Message, bytes]:
        messages: list[Message] = []

        async def record(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, record)
        return messages[0], b"".join(message.get("body", b"") for message in messages)

    def _keep(self, key: tuple[Any, ...], start: Message, body: bytes) -> None:
        if key not in self._answers:
            self._answers[key] = start, body
            self._bytes += len(body)
        self._answers.move_to_end(key)
        # Answers from an earlier state may hold reviews that have been erased since.
        while self._answers and (self._bytes > MAX_BYTES or next(iter(self._answers))[:2] != key[:2]):
            self._bytes -= len(self._answers.popitem(last=False)[1][1])


def _may_be_remembered(scope: Scope) -> bool:
    is_question = scope["type"] == "http" and scope["method"] == "GET" and scope["path"].startswith("/api/")
    return is_question and "no-cache" not in Headers(scope=scope).get("cache-control", "")
