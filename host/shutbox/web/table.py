"""Choosing the rules, the players, the stake and the names from a page."""

from collections.abc import Callable
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox.box import Box
from shutbox.referee.commands import Choose, Command, Name
from shutbox.referee.table import LONGEST_NAME
from shutbox.referee.view import Phase, View
from shutbox.screen.text import needs_seat_numbers
from shutbox.state import state_of
from shutbox.web.code import TableCode, TooManyGuesses, WrongCode
from shutbox.web.guard import json_body, refusal
from shutbox.words import names


def page_state(view: View) -> dict[str, Any]:
    return state_of(view) | {"numbered": needs_seat_numbers(view.names)}


def form_of(view: View) -> dict[str, Any]:
    table = view.table
    return {
        "games": names.titles(view, view.games),
        "rules": table.preset,
        "players": table.people,
        "fewest_players": table.fewest_people,
        "stake": table.rules.stake if table.rules.match == "pot" else None,
        "names": table.names,
        "longest_name": LONGEST_NAME,
        "in_lobby": view.phase is Phase.LOBBY,
    }


def table_routes(box: Box) -> dict[str, Handler]:
    """Each only carries a command to the box, which does the checking."""
    choices = {"rules": str, "players": int, "stake": int}
    return {
        "table": submitting(box, Choose, {}, choices),
        "name": submitting(box, Name, {"player": int, "name": str}),
    }


def phone_routes(box: Box, code: TableCode) -> dict[str, Handler]:
    """With the table's code a phone may choose and name, but do nothing to the game itself."""
    routes = {"join": _join, **table_routes(box)}
    return {name: _with_code(code, handler) for name, handler in routes.items()}


def submitting(
    box: Box,
    command: Callable[..., Command],
    required: dict[str, type],
    optional: dict[str, type] | None = None,
) -> Handler:
    async def submit(request: web.Request) -> web.Response:
        box.submit(command(**await json_body(request, required, optional)))
        return web.Response(status=204)

    return submit


async def _join(request: web.Request) -> web.Response:
    return web.Response(status=204)


def _with_code(code: TableCode, handler: Handler) -> Handler:
    async def checked(request: web.Request) -> web.StreamResponse:
        try:
            code.check(request.remote or "", request.headers.get("X-Table-Code", ""))
        except WrongCode as wrong:
            raise refusal(web.HTTPForbidden, str(wrong)) from wrong
        except TooManyGuesses as too_many:
            answer = refusal(web.HTTPTooManyRequests, str(too_many))
            answer.headers["Retry-After"] = str(too_many.seconds)
            raise answer from too_many
        return await handler(request)

    return checked
