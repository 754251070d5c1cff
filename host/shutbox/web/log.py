"""`/api/log`: the box's events, by cursor or live."""

import asyncio
import json
from functools import lru_cache
from typing import NamedTuple

from aiohttp import web

from shutbox.errors import Failure
from shutbox.storage import database, events, log
from shutbox.storage.store import SqliteStore
from shutbox.web.guard import refusal
from shutbox.web.stream import Stream
from shutbox.words import records, troubles

MOST_EVENTS = 1000  # in one answer
AT_ONCE = 100  # of a stream, which a slow reader must take before it is sent more


class Cursor(NamedTuple):
    """One that is no place in the box's log is answered from the start."""

    seq: int
    history: str = ""


class LogReaders:
    def __init__(self, store: SqliteStore, stream: Stream) -> None:
        self._store, self._folder, self._stream = store, store.folder, stream
        self._changes = 0
        self._one_at_a_time = asyncio.Lock()  # so that a crowd leaves the interpreter to the game
        self._shared = lru_cache(2)(self._read)  # those who follow live all ask for the same
        stream.add_topic("log", lambda: self._changes)
        store.on_logged.append(self._changed)

    def routes(self) -> list[web.RouteDef]:
        async def schema(request: web.Request) -> web.Response:
            return web.json_response(body=events.SCHEMA.read_bytes())

        return [
            web.get("/api/log", self._serve, allow_head=False),
            web.get("/api/log/schema", schema),
        ]

    def _changed(self) -> None:
        self._changes += 1
        self._stream.changed("log")

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        try:
            cursor = await self._cursor(request)
            if "text/event-stream" not in request.headers.get("Accept", ""):
                async with self._one_at_a_time:
                    _cursor, found = await asyncio.to_thread(self._read, cursor, MOST_EVENTS)
                return web.json_response(text=f"[{','.join(found.values())}]")
        except Failure as failure:
            raise refusal(web.HTTPServiceUnavailable, records.UNREADABLE()) from failure

        async def more() -> bytes:
            nonlocal cursor
            try:
                async with self._one_at_a_time:
                    asked = cursor, AT_ONCE, self._changes
                    cursor, found = await asyncio.to_thread(self._shared, *asked)
            except Failure:  # the disk may get better
                return b""
            return "".join(f"id: {seq}\ndata: {text}\n\n" for seq, text in found.items()).encode()

        return await self._stream.serve(request, ["log"], more)

    async def _cursor(self, request: web.Request) -> Cursor:
        if asked := request.headers.get("Last-Event-ID"):  # which is later than the address
            return Cursor(_number(asked))
        if (asked := request.query.get("after", "0")) == "now":
            return Cursor(await asyncio.to_thread(self._last))
        return Cursor(_number(asked), request.query.get("history", ""))

    def _last(self) -> int:
        with database.reading(self._folder) as db:
            return self._store.last_seen(db)

    def _read(self, cursor: Cursor, most: int, changes: int = 0) -> tuple[Cursor, dict[int, str]]:
        """The next cursor, and each event's JSON by its number. `changes` is for the cache."""
        with database.reading(self._folder) as db:
            is_ours = cursor.seq <= log.last_seq(db) and cursor.history in ("", log.history(db))
            seq = cursor.seq if is_ours else 0
            most = max(min(most, self._store.last_seen(db) - seq), 0)
            found = events.after(db, seq, most, self._store.given_name())
        texts = {event["seq"]: json.dumps(event) for event in found}
        return Cursor(max(texts, default=seq)), texts


def _number(asked: str) -> int:
    if not (asked.isascii() and asked.isdecimal() and len(asked) <= 18):
        raise refusal(web.HTTPBadRequest, troubles.BAD_CURSOR())
    return int(asked)
