"""Who may ask, and what a request may hold."""

import asyncio
import ipaddress
import json
import logging
from collections.abc import Callable, Collection
from html import escape
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from shutbox.referee.commands import Invalid, Refused
from shutbox.settings import Address
from shutbox.web.network import is_this_machine
from shutbox.words import troubles
from shutbox.words.language import speak, spoken

LARGEST_BODY = 4096
BODY_SECONDS = 5

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(kind: type[web.HTTPClientError | web.HTTPServerError], why: str) -> web.HTTPException:
    return kind(text=json.dumps({"error": why}), content_type="application/json")


def guard(own_names: Collection[str], language: Callable[[], str]) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        speak(language())  # each connection is a task, with a language of its own
        host = request.headers.get("Host", "").lower()
        name = _without_port(host).removesuffix(".")
        # Any other name may be a stranger's, pointed at this address to get round the browser.
        if not (_is_address(name) or name in own_names or is_this_machine(name)):
            raise _unknown_name(request, name)
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise refusal(web.HTTPForbidden, "Only the box's own pages may ask this.")
        try:
            return await handler(request)
        except Refused as refused:
            status = web.HTTPBadRequest if isinstance(refused, Invalid) else web.HTTPConflict
            raise refusal(status, str(refused)) from refused

    return check


def _unknown_name(request: web.Request, name: str) -> web.HTTPException:
    why = troubles.USE_OWN_NAME()
    if "text/html" not in request.headers.get("Accept", ""):
        return refusal(web.HTTPForbidden, why)
    url = escape(f"http://{Address(*request.get_extra_info('sockname', ('localhost', 80))[:2])}/")
    title = troubles.UNKNOWN_NAME()
    mend = troubles.ADD_TO_HOSTS()
    # It stands alone, as the style sheets would be refused too.
    page = f"""<!doctype html><html lang="{spoken()}"><title>shutbox</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<h1>{title}</h1><p>{why}</p><p><a href="{url}">{url}</a></p>
<p>{mend}</p><p><code>hosts = [{escape(json.dumps(name))}]</code></p>"""
    return web.HTTPForbidden(text=page, content_type="text/html")


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def json_body(
    request: web.Request, required: dict[str, type], optional: dict[str, type] | None = None
) -> dict[str, Any]:
    """The request's JSON object, with exactly these keys, of exactly these types."""
    if request.content_type != "application/json":
        raise refusal(web.HTTPUnsupportedMediaType, "Send Content-Type: application/json.")
    if (request.content_length or 0) > LARGEST_BODY:
        raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            body = json.loads(await request.read())
    except TimeoutError as error:
        raise refusal(web.HTTPRequestTimeout, "Send the whole body at once.") from error
    except (ValueError, RecursionError, web.RequestPayloadError):
        body = None
    kinds = required | (optional or {})
    if (
        not isinstance(body, dict)
        or required.keys() - body.keys()
        or any(type(value) is not kinds.get(key) for key, value in body.items())
    ):
        wanted = ", ".join(f"{key} ({kind.__name__})" for key, kind in kinds.items())
        raise refusal(web.HTTPBadRequest, f"Send a JSON object of: {wanted}.")
    return body


def is_our_fault(record: logging.LogRecord) -> bool:
    theirs = HttpProcessingError, web.RequestPayloadError, ConnectionError
    return not (record.exc_info and isinstance(record.exc_info[1], theirs))


def _without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
