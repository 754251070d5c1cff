"""Server-sent events. A viewer gets the latest of each topic, so a slow one queues nothing."""

import asyncio
import itertools
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from typing import NoReturn

from aiohttp import web

from shutbox.web.connections import greediest, peer
from shutbox.web.guard import refusal
from shutbox.words import troubles

MOST_VIEWERS = 256
HEARTBEAT_SECONDS = 15
PATIENCE_SECONDS = 10  # with a viewer that has stopped reading
REST_PER_VIEWER = 0.0005  # seconds after a push, so that a crowd leaves the interpreter to the game

More = Callable[[], Awaitable[bytes]]


class Stream:
    def __init__(self) -> None:
        self._sources: dict[str, Callable[[], object]] = {}
        self._values: dict[str, object] = {}
        self._events = {"beat": _event("beat", 0)}
        self._stale: set[str] = set()
        self._viewers: dict[asyncio.Transport, tuple[Collection[str], asyncio.Event]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._is_due = False  # a push is on its way, and will take in whatever else changes

    def add_topic(self, topic: str, source: Callable[[], object]) -> None:
        self._sources[topic] = source
        self._stale.add(topic)

    def changed(self, *topics: str) -> None:
        """From any thread, when these topics' sources may have something new."""
        self._stale.update(topics)
        if self._loop and self._viewers and not self._is_due:
            self._is_due = True
            self._loop.call_soon_threadsafe(self._push, self._loop)

    def is_viewer(self, transport: object) -> bool:
        return transport in self._viewers

    async def beat(self) -> None:
        """Lets each end find out that the other has gone. A page cannot hear a mere comment."""
        for count in itertools.count(1):
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._events["beat"] = _event("beat", count)
            for _topics, news in self._viewers.values():
                news.set()

    def _push(self, loop: asyncio.AbstractEventLoop) -> None:
        self._is_due = False
        if woken := self._refresh():
            self._is_due = True
            loop.call_later(woken * REST_PER_VIEWER, self._push, loop)

    def _refresh(self) -> int:
        """Wakes those who follow a topic that has changed, and counts them."""
        fresh = set()
        for topic in list(self._stale):
            self._stale.discard(topic)
            if (value := self._sources[topic]()) != self._values.get(topic):
                self._values[topic] = value
                self._events[topic] = _event(topic, value)
                fresh.add(topic)
        viewers = self._viewers.values() if fresh else ()
        woken = [news for topics, news in viewers if not fresh.isdisjoint(topics)]
        for news in woken:
            news.set()
        return len(woken)

    async def serve(
        self, request: web.Request, topics: Collection[str], more: More | None = None
    ) -> web.StreamResponse:
        """With `more`, a change of those topics sends what that gives, until it gives nothing."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        if not (transport := request.transport):
            return response
        self._make_room(transport)
        transport.set_write_buffer_limits(0)  # what the kernel will not take is waited for at once
        self._loop = asyncio.get_running_loop()
        self._viewers[transport] = topics, asyncio.Event()
        try:
            self._refresh()
            await response.prepare(request)
            await self._follow(request, response, transport, more)
        except (TimeoutError, ConnectionError):
            transport.abort()
        finally:
            del self._viewers[transport]
        return response

    def _make_room(self, newcomer: asyncio.Transport) -> None:
        """There is no quota, as many phones may share an address. But who has most gives way."""
        newest_first = [each for each in reversed(self._viewers) if not each.is_closing()]
        if len(newest_first) < MOST_VIEWERS:
            return
        leaver = greediest(newest_first)
        held = Counter(map(peer, newest_first))
        # An even swap would only go back and forth, but every address may have its first page.
        if held[peer(newcomer)] and held[peer(newcomer)] + 1 >= held[peer(leaver)]:
            raise refusal(web.HTTPServiceUnavailable, troubles.TOO_MANY_VIEWERS())
        leaver.abort()

    async def _follow(
        self,
        request: web.Request,
        response: web.StreamResponse,
        transport: asyncio.Transport,
        more: More | None,
    ) -> NoReturn:
        async def send(text: bytes) -> None:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await response.write(text)
                if transport.get_write_buffer_size():
                    await request.writer.drain()

        topics, news = self._viewers[transport]
        sent: list[bytes] = []
        while True:
            news.clear()
            if more:
                while text := await more():
                    await send(text)
                await send(b":\n\n")  # a comment, which serves as the beat
            else:
                events = [self._events[topic] for topic in (*topics, "beat")]
                fresh, sent = [event for event in events if event not in sent], events
                await send(b"".join(fresh))
            await news.wait()


def _event(topic: str, value: object) -> bytes:
    return f"event: {topic}\ndata: {json.dumps(value)}\n\n".encode()
