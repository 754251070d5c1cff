"""The league's pages: the live tables, and a box's own page of standings."""

from aiohttp import web

from shutbox.components.standings.routes import standings_routes
from shutbox.league.league import League
from shutbox.league.results import tonight_undated
from shutbox.web.base import BaseSite, static
from shutbox.web.server import Server
from shutbox.words import language


def league_site(server: Server, league: League) -> BaseSite:
    async def summary(request: web.Request) -> web.Response:
        return web.json_response(league.summary)

    async def events(request: web.Request) -> web.StreamResponse:
        return await site.stream.serve(request, ["league"])

    spoken = language.spoken()
    site = BaseSite(server, lambda: spoken)
    site.stream.add_topic("league", lambda: league.summary)
    league.on_change = lambda: site.stream.changed("league")
    routes = {"/": static("league.html"), "/api/league": summary, "/api/events": events}
    routes |= standings_routes(league.folder, lambda db: league.tonight(), tonight_undated)
    for path, handler in routes.items():
        site.app.router.add_get(path, handler, allow_head=handler is not events)
    return site
