"""A card has no terminal, so its owner may choose among the ready-made wirings."""

import asyncio
from typing import Any

from aiohttp import web

from shutbox.components.card import CardSettings, countries
from shutbox.settings.board import PINS
from shutbox.settings.file import SettingsFile
from shutbox.web.guard import json_body
from shutbox.web.owner.rules import save
from shutbox.wiring import DISPLAYS, PROFILES

CHOICES: dict[str, type] = {"country": str, "profile": str, "display": str, "rotate": int}


def routes(file: SettingsFile) -> list[web.RouteDef]:
    async def show(request: web.Request) -> web.Response:
        wiring = file.current.wiring
        chosen = {"profile": wiring.profile, "display": wiring.display, "rotate": wiring.rotate}
        offered = {"profiles": [*PROFILES], "displays": DISPLAYS, "countries": countries()}
        return web.json_response(
            chosen | offered | {"country": file.current.of(CardSettings).country}
        )

    async def change(request: web.Request) -> web.Response:
        board = await json_body(request, {"version": str}, CHOICES)
        version = board.pop("version")
        changes: dict[str, Any] = {key: board.pop(key) for key in board.keys() & {"country"}}
        if "profile" in board:  # which would not take effect beside another box's pins
            board |= dict.fromkeys([*PINS, "kind"])
        await asyncio.to_thread(save, file, version, changes | {"board": board})
        return web.json_response({"needs_restart": file.needs_restart})

    return [web.get("/card", show), web.post("/card", change)]
