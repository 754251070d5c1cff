"""The routes that every box has: the scoreboard, the phone's page, and what they ask for."""

import asyncio
import logging
import socket
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox import language
from shutbox.box import Box
from shutbox.console import Console
from shutbox.ledger.ledger import Ledger
from shutbox.web.code import TableCode
from shutbox.web.connections import serve_within_bounds
from shutbox.web.guard import LARGEST_BODY, add_headers, guard, is_our_fault
from shutbox.web.phones import add_phones
from shutbox.web.server import Server
from shutbox.web.state import bests_of, state_of
from shutbox.web.stream import Stream
from shutbox.web.usher import Usher

STATIC = Path(__file__).with_name("static")
# By name, because Windows' registry can call a script text/plain.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
PUBLIC_TOPICS = ("table", "state", "bests")
IDLE_SECONDS = 30  # before a connection that asks nothing is closed


class Site:
    def __init__(
        self,
        server: Server,
        box: Box,
        ledger: Ledger,
        console: Console,
        size: Callable[[], int],
        scoreboard: str = "/",
    ) -> None:
        """`size` is the box's number of flaps, and `scoreboard` that page's path."""
        self._box, self.stream = box, Stream()
        self.app = web.Application(middlewares=[guard(server.names)], client_max_size=LARGEST_BODY)
        self.app.on_response_prepare.append(add_headers)
        self._usher = Usher(box, console, TableCode(), server.listening, scoreboard)

        box.viewers.append(self.stream.add_topic("state", lambda: state_of(box.view())))
        bests_changed = self.stream.add_topic(
            "bests", lambda: bests_of(ledger.leaders(box.view().table.rules))
        )
        box.viewers.append(bests_changed)
        ledger.watchers.append(bests_changed)
        add_phones(self.app, self.stream, box, self._usher.code, size, scoreboard)

        router = self.app.router
        router.add_get(scoreboard, static("scoreboard.html"))
        router.add_get("/table", static("phone.html"))
        router.add_get("/api/state", self._state)
        router.add_get("/api/words", _words)
        router.add_get("/api/events", self._events, allow_head=False)
        for path in STATIC.iterdir():
            if path.suffix in TYPES and path.name != "head.html":
                router.add_get(f"/static/{path.name}", static(path.name))

    def serve(self, listener: socket.socket) -> None:
        # Strangers' malformed requests are answered, not logged.
        logging.getLogger("aiohttp.server").addFilter(is_our_fault)
        # Not asyncio.run, whose clearing up is for a loop that ends.
        asyncio.new_event_loop().run_until_complete(self.serving(listener))

    async def serving(self, listener: socket.socket) -> None:
        runner = web.AppRunner(
            self.app, access_log=None, handler_cancellation=True, keepalive_timeout=IDLE_SECONDS
        )
        await runner.setup()
        assert runner.server
        accepting = serve_within_bounds(listener, runner.server, self.stream.is_viewer)
        await asyncio.gather(self._keep_inviting(), self.stream.beat(), accepting)

    async def _keep_inviting(self) -> NoReturn:
        while True:
            await asyncio.sleep(self._usher.step())

    async def _state(self, request: web.Request) -> web.Response:
        return web.json_response(state_of(self._box.view()))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await self.stream.serve(request, PUBLIC_TOPICS)


async def _words(request: web.Request) -> web.Response:
    return web.json_response({"language": language.spoken(), "words": language.words()})


def static(name: str) -> Handler:
    path = STATIC / name
    parts = [STATIC / "head.html", path] if path.suffix == ".html" else [path]

    async def serve(request: web.Request) -> web.Response:
        body = b"".join(part.read_bytes() for part in parts)
        return web.Response(body=body, content_type=TYPES[path.suffix], charset="utf-8")

    return serve
