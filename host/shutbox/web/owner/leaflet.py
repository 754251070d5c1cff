"""The leaflet to print for the table."""

from aiohttp import web

from shutbox.box.component import Parts
from shutbox.web.guard import plain_origin
from shutbox.words import names
from shutbox.words.lessons import differences


def routes(parts: Parts, scoreboard: str) -> list[web.RouteDef]:
    async def show(request: web.Request) -> web.Response:
        import segno  # here, so that a box that invites nobody never loads it

        venue, size = parts.settings.current.venue, parts.settings.current.wiring.size
        games = dict.fromkeys([venue.table.preset, *venue.menu_for(size)])
        # The host is known to work, as it brought the owner. Players must meet no certificate.
        url = plain_origin(request) + scoreboard
        leaflet = {
            "name": venue.name,
            "games": [
                {
                    "title": names.title(venue.with_game(venue.table, game)),
                    "explained": differences(venue.games[game], venue.table.rules),
                }
                for game in games
            ],
            "url": url,
            "qr_code": segno.make_qr(url).svg_data_uri(light="white", omitsize=True),
        }
        return web.json_response(leaflet)

    return [web.get("/leaflet", show)]
