"""The simulator's page, and the routes that move its switches."""

from functools import partial

from aiohttp import web

from shutbox.box.box import Box
from shutbox.box.pages import form_of
from shutbox.simulator.hands import Gestures, looks_of, picture_of
from shutbox.simulator.simulated_box import SimulatedBox
from shutbox.web.app import Site
from shutbox.web.base import static
from shutbox.web.guard import json_body, refusal
from shutbox.web.server import Server
from shutbox.web.stream import Stream
from shutbox.web.table import table_routes
from shutbox.words import troubles

TOPICS = ("state", "bench", "screen", "form", "bests")


def simulator_site(server: Server, box: Box, simulated: SimulatedBox) -> Site:
    site, gestures = Site(server, box, "/scoreboard"), Gestures(box, simulated)

    async def gesture(name: str, request: web.Request) -> web.Response:
        await json_body(request, {})
        await gestures.make(name)
        return web.Response(status=204)

    router, hands = site.app.router, Hands(simulated, site.stream)
    site.add_topic("form", form_of)
    router.add_get("/", static("sim/page.html"))
    router.add_get("/api/sim/events", hands.events, allow_head=False)
    for name, handler in table_routes(box).items():  # whoever has the hands needs no code
        router.add_post(f"/api/{name}", handler)
    router.add_post("/api/sim/flap", hands.flap)
    router.add_post("/api/sim/roll", hands.roll)
    for name in gestures.by_name:
        router.add_post(f"/api/sim/{name}", partial(gesture, name))
    if simulated.pico:
        router.add_post("/api/sim/cable", hands.cable)
    return site


class Hands:
    def __init__(self, simulated: SimulatedBox, stream: Stream) -> None:
        self._simulated, self._stream = simulated, stream
        self._on_roll: str | None = None  # the page that holds the button
        stream.add_topic("bench", partial(looks_of, simulated))
        stream.add_topic("screen", partial(picture_of, simulated))
        simulated.on_bench_change = partial(stream.changed, "bench")
        simulated.on_screen_change = partial(stream.changed, "screen")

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
