"""The owner's routes for Wi-Fi. A network's name travels as hexadecimal, beside its text."""

from typing import Any

from aiohttp import web

from shutbox.box.box import Box
from shutbox.components.wifi import words
from shutbox.components.wifi.chooser import Chooser
from shutbox.components.wifi.local_name import LocalName
from shutbox.components.wifi.radio import Link, Network, Security, readable
from shutbox.web.guard import json_body, refusal
from shutbox.web.owner.tap import tapped

NAME_BYTES, PASSWORD_BYTES = range(1, 33), range(8, 64)


def routes(
    box: Box, chooser: Chooser | None = None, local_name: LocalName | None = None
) -> list[web.RouteDef]:
    def ready() -> Chooser:
        if not (chooser and chooser.state.can_be_used):
            raise refusal(web.HTTPConflict, words.NOT_MANAGED())
        if chooser.is_busy:
            raise refusal(web.HTTPConflict, words.BUSY())
        return chooser

    def free_to_join() -> Chooser:
        if ready().state.link is Link.MAKERS:
            raise refusal(web.HTTPConflict, words.STAYS_ON_MAKERS())
        return ready()

    async def show(request: web.Request) -> web.Response:
        if not chooser:
            return web.json_response({"link": "unmanaged"})
        chooser.watch()
        return web.json_response(_shown(chooser) | {"host": local_name and local_name.answering})

    async def join(request: web.Request) -> web.Response:
        body = await json_body(request, {}, {"ssid": str, "name": str, "password": str})
        network, password = _chosen(body, free_to_join().nearby)
        await tapped(request, box, words.ASK_TO_CHANGE)
        free_to_join().join(network, password)
        return web.json_response({}, status=202)

    async def forget(request: web.Request) -> web.Response:
        name = (await json_body(request, {}, {"name": str})).get("name")
        joined = [readable(known.ssid) for known in ready().state.known if known.is_owners]
        if name is not None and name not in joined:
            return web.json_response({}, status=202)  # a repeat
        if not joined:
            raise refusal(web.HTTPConflict, words.NOTHING_TO_FORGET())
        await tapped(request, box, words.ASK_TO_CHANGE)
        ready().forget()
        return web.json_response({}, status=202)

    return [web.get("/wifi", show), web.post("/wifi/join", join), web.post("/wifi/forget", forget)]


def _shown(chooser: Chooser) -> dict[str, object]:
    state, trouble = chooser.state, chooser.trouble
    known = dict.fromkeys((each.ssid, each.is_owners) for each in state.known)  # a spare is no news
    return {
        "link": state.link,
        "name": readable(state.ssid),
        "cable": state.has_cable,
        "busy": chooser.is_busy,
        "hotspot": chooser.hotspot._asdict(),
        "trouble": trouble and {"kind": trouble[0], "name": readable(trouble[1])},
        "known": [{"name": readable(ssid), "owners": is_owners} for ssid, is_owners in known],
        "nearby": [
            {"ssid": ssid.hex(), "name": readable(ssid), "security": security, "strength": strength}
            for ssid, security, strength, _is_hidden in chooser.nearby
        ],
    }


def _chosen(body: dict[str, Any], nearby: list[Network]) -> tuple[Network, str]:
    """One from the list by its `ssid`, or any other by its `name`, and the password."""
    password, seen = body.get("password", ""), {each.ssid.hex(): each for each in nearby}
    if "ssid" in body:
        if not (network := seen.get(body["ssid"])):
            raise refusal(web.HTTPBadRequest, words.OUT_OF_RANGE())
    else:
        ssid = body.get("name", "").encode(errors="replace")
        if len(ssid) not in NAME_BYTES:
            raise refusal(web.HTTPBadRequest, words.NAME_LENGTH())
        security = Security.WPA if password else Security.OPEN
        network = seen.get(ssid.hex(), Network(ssid, security, is_hidden=True))
    if network.security is Security.UNSUPPORTED:
        raise refusal(web.HTTPBadRequest, words.UNSUPPORTED())
    is_sound = password.isprintable() and len(password.encode()) in PASSWORD_BYTES
    if network.security is not Security.OPEN and not is_sound:
        raise refusal(web.HTTPBadRequest, words.PASSWORD_LENGTH())
    return network, password
