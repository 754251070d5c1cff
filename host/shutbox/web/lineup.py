"""The queue and the knock-out: what the pages are told of them, and may ask."""

import hashlib
import io
import secrets
from ipaddress import ip_address
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox.box.box import Box
from shutbox.referee.view import View
from shutbox.table import commands
from shutbox.table.knockout import Heat, KnockOut
from shutbox.table.lineup import LONGEST_QUEUE, PLACES_PER_PHONE, Phone
from shutbox.web.base import static
from shutbox.web.code import TableCode
from shutbox.web.guard import json_body, refusal
from shutbox.web.table import greet, submitting, with_code
from shutbox.words import lineup, names, records, troubles

LONGEST_ADDRESS = 64
COOKIE, COOKIE_SECONDS = "shutbox-phone", 24 * 60 * 60


def lineup_of(view: View) -> dict[str, Any]:
    knockout, invitation = view.lineup.knockout, view.invitation
    return {
        "has_queue": view.venue.queue,
        "queue": [list(map(lineup.entrant, group)) for group in view.lineup.queue],
        "groups": view.lineup.queue,  # as requests name them
        "is_full": len(view.lineup.queue) >= LONGEST_QUEUE,
        "is_calling": view.is_calling_a_group,
        "knockout": knockout and _bracket(knockout, view),
        "regulars": view.regulars,
        "tonight": view.tonight[:8],
        "columns": records.columns(),
        "ranking": records.RANKING(),
        "address": invitation and invitation.address,
    }


def _bracket(knockout: KnockOut, view: View) -> dict[str, Any]:
    next_heat, on = knockout.next_heat, view.lineup.on

    def entrant(heat: Heat, each: int | None) -> dict[str, Any] | None:
        if each is None:
            return None
        state = "absent" if each in heat.absent else "won" if each == heat.winner else "lost"
        return {
            "id": each,
            "name": lineup.entrant(knockout.names[each]),
            "state": state if heat.is_decided or each in heat.absent else "waiting",
        }

    def as_json(heat: Heat) -> dict[str, Any]:
        leads_to = [each.place for each in (heat, *knockout.onward(heat))]
        return {
            "place": heat.place,
            "title": lineup.heat_name(knockout, heat.place),
            "entrants": [entrant(heat, each) for each in heat.entrants],
            "is_next": heat.place == (on or (next_heat and next_heat.place)),
            "is_on": heat.place == on,
            "can_replay": knockout.can_replay(heat) and on not in leads_to,
        }

    return {
        "title": names.title(knockout.game),
        "rounds": [
            {"title": lineup.round_name(knockout, round), "heats": list(map(as_json, heats))}
            for round, heats in enumerate(knockout.rounds)
        ],
        "is_over": not next_heat,
        "champion": lineup.champion(view),
        "is_called": view.table.is_heat,
        "is_casual": view.lineup.is_casual,
        "entrants": len(knockout.names),
        "takes_entries": knockout.takes_entries,
    }


async def qr_code(request: web.Request) -> web.Response:
    """Of the queue's page, at the address that the television was told."""
    import segno  # here, so that a box that invites nobody never loads it

    picture, address = io.BytesIO(), request.query.get("at", request.host)[:LONGEST_ADDRESS]
    segno.make_qr(f"http://{address}/next").save(picture, kind="png", scale=8)
    return web.Response(body=picture.getvalue(), content_type="image/png")


def queue_routes(box: Box) -> list[web.RouteDef]:
    """The queue needs no code, as it is for those who are not at the box yet."""
    plain_page = static("next/page.html")

    async def page(request: web.Request) -> web.StreamResponse:
        answer = await plain_page(request)
        mark = request.cookies.get(COOKIE, "")
        mark = mark if mark.isascii() and mark.isalnum() else secrets.token_hex(16)
        answer.set_cookie(COOKIE, mark, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
        return answer

    async def own(request: web.Request) -> web.Response:
        now = box.view().lineup
        groups = [now.queue[index] for index in now.places_of(_phone(request))]
        return web.json_response({"groups": groups, "has_room": len(groups) < PLACES_PER_PHONE})

    async def join(request: web.Request) -> web.Response:
        body = await json_body(request, {"names": list})
        box.submit(commands.Queue(body["names"], _phone(request)))
        return web.Response(status=204)

    async def leave(request: web.Request) -> web.Response:
        body = await json_body(request, {"group": list})
        box.submit(commands.Leave(body["group"], _phone(request)))
        return web.Response(status=204)

    return [
        web.get("/next", page),
        web.get("/next.png", qr_code),
        web.get("/api/queue/own", own),
        web.post("/api/queue", join),
        web.post("/api/queue/leave", leave),
    ]


def _phone(request: web.Request) -> Phone:
    """Its cookie outlasts a change of address, and its address the clearing of its cookies.

    The box's own address marks nobody: a script or a proxy there speaks for many.
    """
    address = request.remote or "::1"
    marks = request.cookies.get(COOKIE), not ip_address(address).is_loopback and address
    return tuple(_digest(mark)[:16] for mark in marks if mark)


def knockout_routes(box: Box, code: TableCode) -> dict[str, Handler]:
    """The phone that begins a knock-out makes up a key. Only its digest is stored with the draw."""

    def drawing(key: str, **choices: Any) -> commands.Draw:
        return commands.Draw(organiser=_digest(key), **choices)

    draw = submitting(box, drawing, {"names": list, "key": str}, {"heat_size": int, "rules": str})

    def for_the_organiser(handler: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            knockout, key = box.view().lineup.knockout, request.headers.get("X-Organiser", "")
            if knockout and not secrets.compare_digest(_digest(key), knockout.organiser):
                raise refusal(web.HTTPForbidden, troubles.NOT_THE_ORGANISER())
            return await handler(request)

        return checked

    changes = {
        "join": greet,
        "enter": submitting(box, commands.Enter, {"names": list}, {"first": int}),
        "no-show": submitting(box, commands.NoShow, {"entrant": int}, {"round": int}),
        "replay": submitting(box, commands.Replay, {"round": int, "number": int}),
        "casual": submitting(box, commands.Casual, {"casual": bool}),
        "end": submitting(box, commands.EndKnockOut, {}),
    }
    return {
        "/api/phone/draw": with_code(code, draw),
        **{f"/api/organiser/{name}": for_the_organiser(each) for name, each in changes.items()},
    }


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
