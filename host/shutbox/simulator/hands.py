"""The simulator's page, and the hands that move its switches."""

import asyncio
import base64
import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial

from aiohttp import web

from shutbox.box import Box
from shutbox.referee.commands import Command, EndMatch, Prefer, Rematch
from shutbox.referee.gestures import HOLD, ChangeDice
from shutbox.referee.view import Phase, View
from shutbox.simulator.simulated_box import SimulatedBox
from shutbox.web.app import Site, static
from shutbox.web.guard import json_body, refusal
from shutbox.web.server import Server
from shutbox.web.stream import Stream
from shutbox.web.table import form_of, submitting, table_routes
from shutbox.words import troubles

TOPICS = ("state", "bench", "screen", "form", "bests")
PATIENCE, GLANCE = 3.0, 0.02  # seconds: for the box to follow a gesture, and between looks at it


def simulator_site(server: Server, box: Box, simulated: SimulatedBox) -> Site:
    site = Site(server, box, "/scoreboard")
    router, hands = site.app.router, Hands(simulated, site.stream)
    site.add_topic("form", form_of)
    router.add_get("/", static("sim.html"))
    router.add_get("/api/sim/events", hands.events, allow_head=False)
    for name, handler in table_routes(box).items():  # whoever has the hands needs no code
        router.add_post(f"/api/{name}", handler)
    router.add_post("/api/sim/flap", hands.flap)
    router.add_post("/api/sim/roll", hands.roll)
    router.add_post("/api/sim/hints", submitting(box, Prefer, {"hints": bool}))
    gestures = Gestures(box, simulated)
    router.add_post("/api/sim/new-match", partial(gestures.start_over, EndMatch()))
    router.add_post("/api/sim/rematch", partial(gestures.start_over, Rematch(now=True)))
    router.add_post("/api/sim/menu", gestures.open_menu)
    router.add_post("/api/sim/other-dice", gestures.change_dice)
    if simulated.pico:
        router.add_post("/api/sim/cable", hands.cable)
    return site


class Hands:
    def __init__(self, simulated: SimulatedBox, stream: Stream) -> None:
        self._simulated, self._stream = simulated, stream
        self._on_roll: str | None = None  # the page that holds the button
        stream.add_topic("bench", self._looks)
        stream.add_topic("screen", self._picture)
        simulated.on_bench_change = partial(stream.changed, "bench")
        simulated.on_screen_change = partial(stream.changed, "screen")

    def _picture(self) -> dict[str, object]:
        picture = self._simulated.panel.picture
        return {"pages": base64.b64encode(picture.pages).decode(), "dim": picture.dim}

    def _looks(self) -> dict[str, object]:
        looks = self._simulated.bench.looks
        plugged = self._simulated.pico and self._simulated.pico.is_plugged
        lists = {"down": sorted(looks.down), "lamps": sorted(looks.lamps)}
        return looks._asdict() | lists | {"plugged": plugged}

    async def events(self, request: web.Request) -> web.StreamResponse:
        try:
            return await self._stream.serve(request, TOPICS)
        finally:
            if self._on_roll and self._on_roll == request.query.get("hand"):
                self._on_roll = None
                self._simulated.bench.set_roll(False)

    async def flap(self, request: web.Request) -> web.Response:
        body = await json_body(request, {"flap": int, "down": bool})
        bench = self._simulated.bench
        if not 1 <= body["flap"] <= bench.wiring.size:
            raise refusal(web.HTTPBadRequest, troubles.NO_SUCH_FLAP(size=bench.wiring.size))
        bench.set_flap(body["flap"], body["down"])
        return web.Response(status=204)

    async def cable(self, request: web.Request) -> web.Response:
        self._simulated.set_cable((await json_body(request, {"plugged": bool}))["plugged"])
        return web.Response(status=204)

    async def roll(self, request: web.Request) -> web.Response:
        body = await json_body(request, {"pressed": bool}, {"hand": str})
        self._on_roll = body.get("hand") if body["pressed"] else None
        self._simulated.bench.set_roll(body["pressed"])
        return web.Response(status=204)


class Gestures:
    """What takes a player several movements, or a hold that a screen reader cannot make."""

    def __init__(self, box: Box, simulated: SimulatedBox) -> None:
        self._box, self._simulated = box, simulated
        self._one_at_a_time = asyncio.Lock()

    async def start_over(self, command: Command, request: web.Request) -> web.Response:
        await json_body(request, {})
        async with self._one_at_a_time:
            self._box.submit(command)
            await self._until(lambda view: not view.menu)  # where a raised flap would pick an item
            bench = self._simulated.bench
            for flap in bench.looks.down:
                bench.set_flap(flap, False)
        return web.Response(status=204)

    async def open_menu(self, request: web.Request) -> web.Response:
        await json_body(request, {})
        async with self._one_at_a_time:
            view, bench = self._box.view(), self._simulated.bench
            usable = view.flaps - view.stuck - view.house.broken
            if view.phase in (Phase.MENU, Phase.OFFLINE) or view.test or not usable:
                raise refusal(web.HTTPConflict, troubles.NOT_NOW())
            flap = max(usable)
            was_down = flap in bench.looks.down
            async with self._holding_roll():
                await asyncio.sleep(HOLD + GLANCE)
                try:
                    bench.set_flap(flap, not was_down)
                    await self._until(lambda view: view.menu)
                finally:
                    bench.set_flap(flap, was_down)
        return web.Response(status=204)

    async def change_dice(self, request: web.Request) -> web.Response:
        await json_body(request, {})
        async with self._one_at_a_time:
            if not isinstance(self._box.view().gestures.hold, ChangeDice):
                raise refusal(web.HTTPConflict, troubles.NOT_NOW())
            async with self._holding_roll():
                await self._until(lambda view: isinstance(view.holding, ChangeDice))
                await asyncio.sleep(5 * GLANCE)  # a Pico times the press by its own clock
        return web.Response(status=204)

    @contextlib.asynccontextmanager
    async def _holding_roll(self) -> AsyncIterator[None]:
        bench = self._simulated.bench
        bench.set_roll(True)
        try:
            await self._until(lambda view: view.holding)
            yield
        finally:
            bench.set_roll(False)
        await asyncio.sleep(bench.wiring.debounce_ms / 1000 + 2 * GLANCE)  # before the next press

    async def _until(self, is_so: Callable[[View], object]) -> None:
        for _look in range(round(PATIENCE / GLANCE)):
            if is_so(self._box.view()):
                return
            await asyncio.sleep(GLANCE)
        raise refusal(web.HTTPConflict, troubles.NOT_NOW())
