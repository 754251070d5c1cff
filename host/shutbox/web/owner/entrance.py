"""The way to the owner's page: from plain HTTP, past the browser's question, to TLS."""

import asyncio
import ssl
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from shutbox.box.box import Box
from shutbox.settings.file import SettingsFile
from shutbox.table.notice import Refused
from shutbox.web import certificate
from shutbox.web.base import static
from shutbox.web.fingerprint import FingerprintNotice, NotShown
from shutbox.web.guard import is_private, json_body, plain_origin, refusal
from shutbox.words import notices, owner, troubles
from shutbox.words.language import speak, speaking

PAGE = "/owner"
_FOR_THE_PAGE = "/api/owner/", "/api/words", "/static/"
_OWNERS = "/api/owner/", "/api/fingerprint", "/api/words?owner"


class Identity(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


class Entrance:
    def __init__(self, box: Box, folder: Path) -> None:
        self._box, self._folder = box, folder
        self._notice = FingerprintNotice(box)

    def routes(self) -> list[web.RouteDef]:
        return [web.get(PAGE, _page), web.post("/api/fingerprint", self._show_fingerprint)]

    async def context(self) -> ssl.SSLContext | None:
        identity = await asyncio.shield(self._identity)
        return identity.context if identity else None

    async def _show_fingerprint(self, request: web.Request) -> web.Response:
        """The answer leaves it out: whoever poses as the box could pass a true one on."""
        await json_body(request, {})
        if not (identity := await asyncio.shield(self._identity)):
            raise refusal(web.HTTPServiceUnavailable, owner.CANNOT_ENCRYPT())
        try:
            self._notice.post(identity.fingerprint)
        except NotShown as why:
            raise refusal(web.HTTPConflict, str(why)) from why
        return web.Response(status=204)

    @cached_property
    def _identity(self) -> asyncio.Task[Identity | None]:
        """At the first need, and in a thread, so that neither the LEDs nor the pages wait."""
        return asyncio.create_task(asyncio.to_thread(self._load))

    def _load(self) -> Identity | None:
        with speaking(self._box.view().language):
            try:
                pem = self._kept() or self._new()
                identity = Identity(certificate.context(pem), certificate.fingerprint(pem))
            except Exception as error:  # the players' pages need none of this
                self._box.say(troubles.NO_KEY(error=repr(error)))
                return None
            self._box.say(troubles.FINGERPRINT_IS(fingerprint=identity.fingerprint))
            return identity

    def _kept(self) -> bytes:
        try:
            if pem := certificate.kept(self._folder):
                return pem
        except FileNotFoundError:
            return b""
        except OSError:
            pass
        self._box.say(troubles.KEY_DAMAGED(file=self._folder / certificate.FILE))
        return b""

    def _new(self) -> bytes:
        pem = certificate.made()
        try:
            certificate.keep(self._folder, pem)
        except OSError as error:
            self._box.say(troubles.KEY_NOT_KEPT(folder=self._folder, error=error.strerror))
        return pem


async def _page(request: web.Request) -> web.StreamResponse:
    return await static("owner/page.html" if is_private(request) else "entrance/page.html")(request)


@web.middleware
async def players_stay_plain(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A browser that has been to the owner's page may offer https:// for the others too."""
    if request.secure and request.path != PAGE and not request.path.startswith(_FOR_THE_PAGE):
        raise web.HTTPTemporaryRedirect(f"{plain_origin(request)}{request.rel_url}")
    return await handler(request)


def owners_language(file: SettingsFile) -> Middleware:
    """The owner is answered in the language of the settings, whatever the table has chosen."""

    @web.middleware
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not request.path_qs.startswith(_OWNERS):
            return await handler(request)
        speak(file.current.language)
        try:
            return await handler(request)
        except Refused as refused:
            refused.args = (notices.told(refused.why),)  # the box worded it for the table
            raise

    return answer
