"""The league's pages: the live tables, and a box's own page of standings."""

from pathlib import Path

from aiohttp import web

from shutbox.components.standings import routes as standings
from shutbox.league.league import League
from shutbox.league.results import tonight_undated
from shutbox.web.base import BaseSite, static
from shutbox.web.server import Server
from shutbox.words import language

OWN = Path(__file__).with_name("static")


def league_site(server: Server, league: League) -> BaseSite:
    async def summary(request: web.Request) -> web.Response:
        return web.json_response(league.summary)

    async def events(request: web.Request) -> web.StreamResponse:
        return await site.stream.serve(request, ["league"])

    spoken = language.spoken()
    site = BaseSite(server, lambda: spoken)
    site.stream.add_topic("league", lambda: league.summary)
    league.on_change = lambda: site.stream.changed("league")
    routes = {"/": static(OWN / "page.html"), "/api/league": summary, "/api/events": events}
    site.app.add_routes(
        standings.routes(league.folder, lambda db: league.tonight(), tonight_undated)
    )
    site.add_files(standings.STATIC)
    site.add_files(OWN)
    for path, handler in routes.items():
        site.app.router.add_get(path, handler, allow_head=handler is not events)
    return site
