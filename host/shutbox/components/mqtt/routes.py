"""How the box is getting on with its broker. The settings themselves change with the rules."""

from aiohttp import web

from shutbox.components.mqtt.publisher import Publisher
from shutbox.words import notices


def routes(publisher: Publisher) -> list[web.RouteDef]:
    async def show(request: web.Request) -> web.Response:
        mqtt = publisher.settings()
        status: dict[str, object] = {"has_password": bool(mqtt.password)}
        publisher.wake()  # the settings may be new
        if (session := publisher.session) and (link := session.connection).mqtt == mqtt:
            trouble = (notice := link.trouble or link.left_out) and notices.told(notice)
            status |= {"works": link.works, "trouble": trouble, "box": session.box}
        return web.json_response(status)

    return [web.get("/mqtt", show)]
