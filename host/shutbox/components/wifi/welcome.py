"""The page that a phone opens by itself on the box's own network. It needs no script.

A tap lets the phone in, and not the mere visit: Apple's window probes again only after going to
another page, and an older Android's closes at the first success, before anyone has read it.
"""

from html import escape

from aiohttp import web

from shutbox.box.box import Box
from shutbox.components.wifi import probes, words
from shutbox.components.wifi.portal import WELCOME, Portal
from shutbox.words.language import spoken

ONWARDS = {"table": "/table", "scores": "/"}


def routes(box: Box, portal: Portal) -> list[web.RouteDef]:
    async def welcome(request: web.Request) -> web.Response:
        if not portal.is_open:  # a bookmark, on the bar's network
            raise web.HTTPFound(ONWARDS["table"])
        text = page(box.view().venue.name, request.host)
        return web.Response(text=text, content_type="text/html")

    async def go_on(request: web.Request) -> web.Response:
        if portal.is_open:
            portal.let_in(request.remote or "")
        raise web.HTTPSeeOther(ONWARDS[request.path.rpartition("/")[2]])

    async def probe(request: web.Request) -> web.Response:
        if request.get_extra_info("sockname", ("",))[0] != probes.ADDRESS:
            raise web.HTTPNotFound
        status, headers, body = portal.answer(request.remote or "", request.host, request.path)
        return web.Response(status=status, headers=headers, body=body.encode())

    found = [web.get(WELCOME, welcome), *(web.post(f"{WELCOME}/{to}", go_on) for to in ONWARDS)]
    if portal.shares_the_port:
        paths = {path for answers in probes.SUCCESS.values() for path in answers}
        paths = paths - {"/"} | {probes.WINDOWS_OPENS}  # the first is the scoreboard's
        found += (web.get(path, probe) for path in sorted(paths))
    return found


def page(venue: str, address: str) -> str:
    address = f'<b translate="no">http://{escape(address)}</b>'
    return f"""<!doctype html><html lang="{spoken()}"><meta charset="utf-8"><title>shutbox</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/static/shared/icon.svg">
<link rel="stylesheet" href="/static/shared/theme.css">
<link rel="stylesheet" href="/static/wifi/welcome.css">
<main><img src="/static/shared/icon.svg" alt=""><h1>{escape(venue) or words.GAME()}</h1>
<p>{words.YOU_ARE_ON()}</p><form method="post">
<button class="tool urged" formaction="{WELCOME}/table">{words.ENTER_NAMES()}</button>
<button class="tool" formaction="{WELCOME}/scores">{words.SEE_SCORES()}</button></form>
<p>{words.NO_INTERNET()}</p><p>{words.IF_IT_CLOSES(address=address)}</p></main></html>"""
