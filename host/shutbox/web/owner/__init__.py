"""The owner's routes, under /api/owner. All but the login need its cookie."""

import asyncio
from collections.abc import Sequence

from aiohttp import web

from shutbox.box.component import Component, Parts
from shutbox.web.owner import leaflet, records, rules
from shutbox.web.owner.login import Login
from shutbox.web.owner.tap import ASKING


def owner_app(parts: Parts, components: Sequence[Component], scoreboard: str) -> web.Application:
    async def tabs(request: web.Request) -> web.Response:
        folders = [each.static for each in components if each.is_in_use]
        return web.json_response(
            [each.parent.name for each in folders if (each / "tab.js").exists()]
        )

    login = Login(parts.store.folder)
    app = web.Application(middlewares=[login.required])
    app[ASKING] = asyncio.Lock()
    app.add_routes([*login.routes(), *rules.routes(parts), *records.routes(parts)])
    app.add_routes([*leaflet.routes(parts, scoreboard), web.get("/tabs", tabs)])
    for component in components:
        app.add_routes(component.owner_routes())
    return app
