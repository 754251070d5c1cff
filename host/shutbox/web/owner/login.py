"""The password and its cookie.

Each address has a few guesses of its own, and there is no allowance that all share, so a guesser
cannot use up the owner's. The slow hash is worked out for one request at a time, in the order that
they came, which bounds the guesses of many addresses together.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from math import ceil
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox.storage import password
from shutbox.web.code import MOST_CLIENTS, Allowance, trim
from shutbox.web.guard import is_private, json_body, refusal, too_soon
from shutbox.web.table import greet
from shutbox.words import owner

PATH = "/api/owner"
LASTS = 12 * 60 * 60  # seconds; pulling the plug ends it too
MOST_PHONES = 16


class Login:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._folder, self._clock = folder, clock
        self._phones: dict[str, tuple[str, float]] = {}  # by cookie: which hash, and until when
        self._guesses: dict[str, Allowance] = {}  # by address
        self._hashing = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/login", greet),
            web.post("/login", self._log_in),
            web.post("/logout", self._log_out),
            web.post("/password", self._change_password),
        ]

    @web.middleware
    async def required(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not is_private(request):  # not 401, at which a page would ask for the password
            raise refusal(web.HTTPForbidden, owner.ONLY_ENCRYPTED())
        if (request.method, request.path) != ("POST", f"{PATH}/login"):
            cookie = request.cookies.get(_cookie_name(request), "")
            hashed, until = self._phones.get(cookie, ("", -1))
            if self._clock() > until or hashed != password.kept(self._folder):
                raise refusal(web.HTTPUnauthorized, owner.LOG_IN())
        return await handler(request)

    async def _log_in(self, request: web.Request) -> web.Response:
        guess = (await json_body(request, {"password": str}))["password"]
        return self._let_in(request, await self._checked(request, guess, web.HTTPUnauthorized))

    async def _log_out(self, request: web.Request) -> web.Response:
        self._phones.pop(request.cookies[_cookie_name(request)], None)
        answer = web.Response(status=204)
        _set_cookie(request, answer, "", seconds=0)
        return answer

    async def _change_password(self, request: web.Request) -> web.Response:
        body = await json_body(request, {"old": str, "new": str})
        if not password.will_do(body["new"]):
            why = owner.PASSWORD_LENGTH(fewest=password.LENGTHS[0], most=password.LENGTHS[-1])
            raise refusal(web.HTTPBadRequest, why)
        await self._checked(request, body["old"], web.HTTPForbidden)
        try:
            await asyncio.to_thread(password.keep, self._folder, body["new"])
        except OSError as error:
            raise refusal(web.HTTPInsufficientStorage, owner.CANNOT_WRITE()) from error
        return self._let_in(request, password.kept(self._folder))

    async def _checked(
        self, request: web.Request, guess: str, if_wrong: type[web.HTTPClientError]
    ) -> str:
        """The hash that the guess matches."""
        if not (hashed := password.kept(self._folder)):
            raise refusal(if_wrong, owner.NO_PASSWORD())
        address, now = request.remote or "", self._clock()
        allowance = self._guesses.setdefault(address, Allowance(burst=5, every=10))
        if seconds := ceil(allowance.wait(now)):
            raise too_soon(owner.TOO_MANY_GUESSES(seconds=seconds), seconds)
        allowance.spend(now)  # beforehand, or guesses sent all at once would all be looked at
        trim(self._guesses, MOST_CLIENTS)
        if not await asyncio.shield(self._matches(hashed, guess)):
            raise refusal(if_wrong, owner.WRONG_PASSWORD())
        self._guesses.pop(address, None)
        return hashed

    async def _matches(self, hashed: str, guess: str) -> bool:
        """Shielded, as a guesser who hangs up must not free the lock while the hash goes on."""
        async with self._hashing:
            return await asyncio.to_thread(password.matches, hashed, guess)

    def _let_in(self, request: web.Request, hashed: str) -> web.Response:
        cookie = secrets.token_urlsafe()
        self._phones[cookie] = hashed, self._clock() + LASTS
        trim(self._phones, MOST_PHONES)
        answer = web.json_response({})
        _set_cookie(request, answer, cookie, LASTS)
        return answer


def _cookie_name(request: web.Request) -> str:
    """Plain and encrypted pages share their cookies, but no plain one can set this prefix."""
    return "__Secure-owner" if request.secure else "owner"


def _set_cookie(request: web.Request, answer: web.Response, value: str, seconds: int) -> None:
    answer.set_cookie(
        _cookie_name(request),
        value,
        max_age=seconds,
        path=PATH,
        secure=request.secure,
        httponly=True,
        samesite="Strict",
    )
