"""What a box's site and the league's have in common: the guard, the files and the serving."""

import asyncio
import logging
import socket
from collections.abc import Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox.web.connections import IDLE_SECONDS, Connections, Encryption
from shutbox.web.guard import LARGEST_BODY, add_headers, guard, is_our_fault
from shutbox.web.server import Server
from shutbox.web.stream import Stream
from shutbox.words import language

STATIC = Path(__file__).with_name("static")
HEAD = STATIC / "shared" / "head.html"  # of every page
# By name, because Windows' registry can call a script text/plain.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


class BaseSite:
    def __init__(self, server: Server, spoken: Callable[[], str]) -> None:
        self.stream = Stream()
        self.encryption: Encryption | None = None  # for a site that has an owner's page
        guarded = guard(server.names, spoken)
        self.app = web.Application(middlewares=[guarded], client_max_size=LARGEST_BODY)
        self.app.on_response_prepare.append(add_headers)
        self.app.router.add_get("/api/words", _words)
        self.add_files(STATIC, under="/static")

    def add_files(self, folder: Path, under: str = "") -> None:
        """By default under the name of the package that the folder is in."""
        under = under or f"/static/{folder.parent.name}"
        for path in folder.rglob("*"):
            if path.suffix in TYPES and path != HEAD:
                route = f"{under}/{path.relative_to(folder).as_posix()}"
                self.app.router.add_get(route, static(path))

    def serve(self, listener: socket.socket) -> None:
        # Strangers' malformed requests are answered, not logged.
        logging.getLogger("aiohttp.server").addFilter(is_our_fault)
        # Not asyncio.run, whose clearing up is for a loop that ends. Nor Windows' usual loop,
        # which cannot wait for a byte without taking it.
        asyncio.SelectorEventLoop().run_until_complete(self.serving(listener))

    async def serving(self, listener: socket.socket) -> None:
        runner = web.AppRunner(
            self.app, access_log=None, handler_cancellation=True, keepalive_timeout=IDLE_SECONDS
        )
        await runner.setup()
        assert runner.server
        connections = Connections(runner.server, self.stream.is_viewer, self.encryption)
        await asyncio.gather(self.stream.beat(), connections.serve(listener))


async def _words(request: web.Request) -> web.Response:
    return web.json_response(language.for_pages())


def static(name: str | Path) -> Handler:
    path = STATIC / name
    parts = [HEAD, path] if path.suffix == ".html" else [path]

    async def serve(request: web.Request) -> web.Response:
        body = b"".join(part.read_bytes() for part in parts)
        return web.Response(body=body, content_type=TYPES[path.suffix], charset="utf-8")

    return serve
