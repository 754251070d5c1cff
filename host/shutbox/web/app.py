"""The routes that every box has: the scoreboard, the phone's page, and what they ask for."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from ipaddress import ip_address
from typing import NoReturn, Self

from aiohttp import web

from shutbox.box.box import Box
from shutbox.box.component import Component, Parts
from shutbox.box.pages import feats_of, form_of, page_state
from shutbox.box.state import bests_of, state_of
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.storage.clock import Source
from shutbox.web import clock
from shutbox.web.base import BaseSite, static
from shutbox.web.code import TableCode
from shutbox.web.inviter import Inviter
from shutbox.web.lineup import knockout_routes, lineup_of, queue_routes
from shutbox.web.log import LogReaders
from shutbox.web.owner import owner_app
from shutbox.web.owner.entrance import Entrance, owners_language, players_stay_plain
from shutbox.web.server import Server
from shutbox.web.table import greet, spelling, table_routes, with_code
from shutbox.words.language import _, speaking

PUBLIC_TOPICS = ("table", "state", "bests", "feats", "lineup")


class Site(BaseSite):
    """The players' pages. `complete` adds those that need a disk and a settings file."""

    def __init__(self, server: Server, box: Box, scoreboard: str = "/") -> None:
        """`scoreboard` is that page's path."""
        self._box, self._view = box, box.view()
        super().__init__(server, lambda: self._view.language)
        self._is_public = not ip_address(server.listening.host).is_loopback
        self._scoreboard = scoreboard
        self._code = code = TableCode()
        self._links: dict[str, str] = {}
        self._inviter = Inviter(box, code, server.listening, scoreboard)

        def table(view: View) -> dict[str, object]:
            more = {"size": view.size, "edition": code.edition, "scoreboard": scoreboard}
            links = {path: _(label) for path, label in self._links.items()}
            return form_of(view) | more | {"links": links}

        self._topics: list[str] = []
        self._last_lineup: tuple[object, object] = None, None
        self.add_topic("state", page_state)
        self.add_topic("bests", lambda view: bests_of(view.leaders))
        self.add_topic("feats", feats_of)
        self.add_topic("table", table)
        self.add_topic("lineup", self._lineup)
        box.subscribe(self._show)

        router = self.app.router
        router.add_get(scoreboard, static("scoreboard/page.html"))
        router.add_get("/plain", static("plain/page.html"))
        router.add_get("/table", static("phone/page.html"))
        router.add_routes(queue_routes(box))
        router.add_get("/knockout", static("knockout/page.html"))
        for route, handler in knockout_routes(box, code).items():
            router.add_post(route, handler)
        router.add_get("/api/state", self._state)
        router.add_get("/api/spelling", spelling)
        router.add_get("/api/events", self._events, allow_head=False)
        # With the table's code a phone may choose and name, but never play or end a match.
        for name, handler in {"join": greet, **table_routes(box)}.items():
            router.add_post(f"/api/phone/{name}", with_code(code, handler))

    def complete(self, parts: Parts, components: Sequence[Component]) -> Self:
        app, store = self.app, parts.store
        set_the_clock = partial(clock.told, store=store, source=Source.TABLE)
        app.router.add_post("/api/phone/clock", with_code(self._code, set_the_clock))
        entrance = Entrance(parts.box, store.folder)
        self.encryption = entrance.context
        app.add_routes([*LogReaders(store, self.stream).routes(), *entrance.routes()])
        app.middlewares.extend([players_stay_plain, owners_language(parts.settings)])
        app.add_subapp("/api/owner", owner_app(parts, components, self._scoreboard))
        for component in components:
            app.add_routes(component.routes())
            self.add_files(component.static)
            self._links |= component.links
        return self

    def add_topic(self, topic: str, source: Callable[[View], object]) -> None:
        """For something that follows from the view."""

        def value() -> object:
            with speaking((view := self._view).language):
                return source(view)

        self.stream.add_topic(topic, value)
        self._topics.append(topic)

    def _lineup(self, view: View) -> object:
        """A large bracket is not worked out anew for every flap that moves."""
        sources = view.lineup, view.regulars, view.tonight, view.invitation, view.language
        key = *sources, view.venue.queue, view.table.called, bool(view.turn)
        if key != self._last_lineup[0]:
            self._last_lineup = key, lineup_of(view)
        return self._last_lineup[1]

    def _show(self, view: View, news: Sequence[Entry]) -> None:
        self._view = view
        self.stream.changed(*self._topics)

    async def serving(self, listener: socket.socket) -> None:
        jobs: list[Awaitable[object]] = [super().serving(listener), self._keep_inviting()]
        if self.encryption and self._is_public:
            jobs.append(self.encryption())  # now, so that the console tells the fingerprint
        await asyncio.gather(*jobs)

    async def _keep_inviting(self) -> NoReturn:
        while True:
            seconds = self._inviter.step()
            self.stream.changed("table")  # the code may be new
            await asyncio.sleep(seconds)

    async def _state(self, request: web.Request) -> web.Response:
        """/plain has no stream, and asks for all that the other pages get from theirs."""
        told = page_state if "page" in request.query else state_of
        return web.json_response(told(self._box.view()))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await self.stream.serve(request, PUBLIC_TOPICS)
