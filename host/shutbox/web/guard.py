"""Who may ask, and what a request may hold."""

import asyncio
import ipaddress
import json
import logging
import ssl
from collections.abc import Callable, Collection
from html import escape
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from shutbox.keys.addresses import Address
from shutbox.table.notice import Invalid, Refused
from shutbox.web.network import is_this_machine
from shutbox.words import lineup, troubles
from shutbox.words.language import speak, spoken

LARGEST_BODY = 64 * 1024  # a full draw is 15 KiB once JSON has escaped every letter
BODY_SECONDS = 5
JSON = "application/json"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(
    kind: type[web.HTTPClientError | web.HTTPServerError], why: str, **more: object
) -> web.HTTPException:
    """`why` is for the players, in their language. Anything more is for a programmer."""
    return kind(text=json.dumps({"error": why, **more}), content_type=JSON)


def too_soon(why: str, seconds: int) -> web.HTTPException:
    answer = refusal(web.HTTPTooManyRequests, why)
    answer.headers["Retry-After"] = str(seconds)
    return answer


def guard(own_names: Collection[str], language: Callable[[], str]) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        speak(language())  # each connection is a task, with a language of its own
        host = request.headers.get("Host", "").lower()
        name = _without_port(host).removesuffix(".")
        # Any other name may be a stranger's, pointed at this address to get round the browser.
        if not (_is_address(name) or name in own_names or is_this_machine(name)):
            raise _unknown_name(request, name)
        origin = f"{request.scheme}://{host}"  # a plain page may be forged, so TLS trusts none
        if request.headers.get("Origin", origin).lower() != origin:
            raise refusal(web.HTTPForbidden, troubles.ONLY_OWN_PAGES())
        try:
            return await handler(request)
        except Refused as refused:
            status = web.HTTPBadRequest if isinstance(refused, Invalid) else web.HTTPConflict
            raise refusal(status, lineup.about(refused.culprit, str(refused))) from refused
        except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as missing:
            why = troubles.NO_SUCH_PAGE()
            if _is_browsing(request):
                page = _page(why, troubles.CHECK_THE_ADDRESS(), f"{plain_origin(request)}/")
                raise _reworded(missing, page) from None
            raise _reworded(missing, {"error": why}) from None
        except web.HTTPRequestEntityTooLarge as large:
            raise _reworded(large, {"error": troubles.TOO_LONG()}) from None

    return check


def is_private(request: web.Request) -> bool:
    """Whether no guest can read it: it is encrypted, or it never left this machine."""
    return request.secure or ipaddress.ip_address(request.remote or "::").is_loopback


def plain_origin(request: web.Request) -> str:
    """Of the players' pages, by the name that this request used."""
    lacks_port = request.secure and ":" not in request.host.rpartition("]")[-1]
    return f"http://{request.host}{':443' if lacks_port else ''}"


def _is_browsing(request: web.Request) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _reworded(answer: web.HTTPException, body: str | dict[str, str]) -> web.HTTPException:
    """aiohttp's own answers are in English, and say nothing of what to do."""
    answer.content_type = "text/html" if isinstance(body, str) else JSON
    answer.text = body if isinstance(body, str) else json.dumps(body)
    return answer


def _unknown_name(request: web.Request, name: str) -> web.HTTPException:
    why = troubles.USE_OWN_NAME()
    if not _is_browsing(request):
        return refusal(web.HTTPForbidden, why)
    url = f"http://{Address(*request.get_extra_info('sockname', ('localhost', 80))[:2])}/"
    setting = f"hosts = [{escape(json.dumps(name))}]"
    mend = f"<p>{troubles.ADD_TO_HOSTS()}</p><p><code>{setting}</code></p>"
    page = _page(troubles.UNKNOWN_NAME(), why, url, mend)
    return web.HTTPForbidden(text=page, content_type="text/html")


def _page(title: str, advice: str, url: str, more: str = "") -> str:
    """It stands alone, as the style sheets may be refused too."""
    return f"""<!doctype html><html lang="{spoken()}"><title>shutbox</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<main><h1>{title}</h1><p>{advice}</p>
<p><a href="{escape(url)}">{escape(url)}</a></p>{more}</main>"""


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def json_body(
    request: web.Request, required: dict[str, type], optional: dict[str, type] | None = None
) -> dict[str, Any]:
    """The request's JSON object, with exactly these keys, of exactly these types."""
    if request.content_type != JSON:
        raise refusal(web.HTTPUnsupportedMediaType, troubles.NOT_UNDERSTOOD(), expected=JSON)
    if (request.content_length or 0) > LARGEST_BODY:
        raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            body = json.loads(await request.read())
    except TimeoutError as error:
        raise refusal(web.HTTPRequestTimeout, troubles.TOO_SLOW()) from error
    except (ValueError, RecursionError, web.RequestPayloadError):
        body = None
    kinds = required | (optional or {})
    if (
        not isinstance(body, dict)
        or required.keys() - body.keys()
        or any(type(value) is not kinds.get(key) for key, value in body.items())
    ):
        wanted = {key: kind.__name__ for key, kind in kinds.items()}
        raise refusal(web.HTTPBadRequest, troubles.NOT_UNDERSTOOD(), expected=wanted)
    return body


def is_our_fault(record: logging.LogRecord) -> bool:
    theirs = HttpProcessingError, web.RequestPayloadError, ConnectionError, ssl.SSLError
    return not (record.exc_info and isinstance(record.exc_info[1], theirs))


def _without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
