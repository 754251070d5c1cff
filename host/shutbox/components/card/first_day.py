"""The page that the box's own television opens: instructions at first, and then the scoreboard."""

from html import escape
from ipaddress import ip_address

from aiohttp import web

from shutbox.box.component import Parts
from shutbox.components.card import CardSettings, words
from shutbox.referee.view import QrCard, View
from shutbox.words.language import _, spoken


def routes(parts: Parts) -> list[web.RouteDef]:
    async def television(request: web.Request) -> web.Response:
        view, settings = parts.box.view(), parts.settings.current
        is_set_up = settings.of(CardSettings).country and view.venue.name
        is_the_boxs_own = ip_address(request.remote or "::").is_loopback
        if view.match or view.leaders.all_time or is_set_up or not is_the_boxs_own:
            raise web.HTTPFound("/plain" if "plain" in request.query else "/")
        return web.Response(text=page(view), content_type="text/html")

    return [web.get("/television", television)]


def page(view: View) -> str:
    hotspot = next((card for card in view.qr_cards if card.text.startswith("WIFI:")), None)
    if not view.invitation:
        steps = [words.NO_NETWORK()]
    else:
        join = _joining(hotspot) if hotspot else words.JOIN_THE_SAME()
        address = f"{words.OPEN()} <b>http://{escape(view.invitation.address)}/owner</b>"
        steps = [join, address, words.LOG_IN()]
    return f"""<!doctype html><html lang="{spoken()}"><meta charset="utf-8"><title>shutbox</title>
<script type="module" src="/static/card/first-day.js"></script>
<link rel="stylesheet" href="/static/card/first-day.css">
<main><h1>{words.WELCOME()}</h1><p>{words.PLAY()}</p><h2>{words.TO_SET_UP()}</h2>
<ol>{"".join(f"<li>{step}</li>" for step in steps)}</ol></main></html>"""


def _joining(hotspot: QrCard) -> str:
    import segno

    picture = segno.make(hotspot.text, micro=False).png_data_uri(scale=1)
    typed = "".join(f"<br>{_(key)} <b>{escape(value)}</b>" for key, value in hotspot.captions)
    return f'<img src="{picture}" alt="">{words.JOIN()}{typed}'
