"""The routes by which a page makes the table's choices."""

from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox.box import pages
from shutbox.box.box import Box
from shutbox.table.commands import Command
from shutbox.web.code import TableCode, TooManyGuesses, WrongCode
from shutbox.web.guard import json_body, refusal, too_soon


async def spelling(request: web.Request) -> web.Response:
    return web.json_response(pages.spellings(request.query.getall("name", [])))


def table_routes(box: Box) -> dict[str, Handler]:
    return {name: submitting(box, *choice) for name, choice in pages.CHOICES.items()}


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


async def greet(request: web.Request) -> web.Response:
    """Lets a phone find out whether its code, or its key, is good."""
    return web.Response(status=204)


def with_code(code: TableCode, handler: Handler) -> Handler:
    async def checked(request: web.Request) -> web.StreamResponse:
        try:
            code.check(request.remote or "", request.headers.get("X-Table-Code", ""))
        except WrongCode as wrong:
            raise refusal(web.HTTPForbidden, str(wrong)) from wrong
        except TooManyGuesses as too_many:
            raise too_soon(str(too_many), too_many.seconds) from too_many
        return await handler(request)

    return checked
