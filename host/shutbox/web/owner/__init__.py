"""The owner's routes, under /api/owner. All but the login need its cookie."""

from aiohttp import web

from shutbox.components.backup import routes as backup
from shutbox.components.health import routes as health
from shutbox.components.mqtt import routes as mqtt
from shutbox.components.wifi import routes as wifi
from shutbox.web.owner import leaflet as sheet
from shutbox.web.owner import records, rules
from shutbox.web.owner.login import Login
from shutbox.web.owner.owned import Owned


def owner_app(owned: Owned) -> web.Application:
    login = Login(owned.store.folder)
    app = web.Application(middlewares=[login.required])
    app.add_routes(login.routes())
    for section in rules, records, health, sheet, backup, wifi, mqtt:
        app.add_routes(section.routes(owned))
    return app
