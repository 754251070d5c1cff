"""The page of standings, for tonight, this month or any dates."""

from calendar import monthrange
from collections.abc import Mapping
from datetime import date
from html import escape

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox import poster
from shutbox.errors import Failure
from shutbox.referee.view import Placing
from shutbox.storage import database, standings
from shutbox.storage.store import SqliteStore
from shutbox.words import night

HEAD = """<link rel="icon" href="/static/icon.svg"><link rel="stylesheet" href="/standings.css">
<script type="module" src="/static/print.js"></script>"""

Sheet = tuple[str, list[Placing], list[str]]  # the period, the placings and the notes


def standings_routes(store: SqliteStore) -> dict[str, Handler]:
    def asked(request: web.Request) -> tuple[Sheet, int]:
        try:
            return _sheet(store, request.query), 200
        except ValueError:
            return ("?", [], [night.BAD_DATES()]), 400
        except Failure:
            return ("?", [], [night.UNREADABLE()]), 503

    async def page(request: web.Request) -> web.Response:
        sheet, status = asked(request)
        text = poster.as_html(*sheet, HEAD, _tools(request))
        return web.Response(text=text, status=status, content_type="text/html")

    async def picture(request: web.Request) -> web.Response:
        sheet, status = asked(request)
        return web.Response(body=poster.as_png(*sheet), status=status, content_type="image/png")

    async def style(request: web.Request) -> web.Response:
        return web.Response(text=poster.STYLE, content_type="text/css")

    return {"/standings": page, "/standings.png": picture, "/standings.css": style}


def _sheet(store: SqliteStore, query: Mapping[str, str]) -> Sheet:
    tonight = store.tonight()
    today = date.fromisoformat(tonight[0]) if tonight[0][:1].isdigit() else None
    since, until = (
        date.fromisoformat(query[key]) if query.get(key) else None for key in ("since", "until")
    )
    if "month" in query:
        if not today:
            return night.THIS_MONTH(), [], [night.NO_CLOCK()]
        since, until = (
            today.replace(day=1),
            today.replace(day=monthrange(today.year, today.month)[1]),
        )
    if since and until and since > until:
        raise ValueError("the dates are swapped")
    with database.reading(store.folder) as db:
        if query.keys() & {"month", "since", "until"}:
            period, found = night.period(since, until), standings.between(db, since, until)
        else:
            period, found = str(today or night.TONIGHT()), standings.of_nights(db, tonight)
    return period, found.placings, poster.notes_on(*found)


def _tools(request: web.Request) -> str:
    since, until = (escape(request.query.get(key, "")) for key in ("since", "until"))
    picture = escape(f"/standings.png?{request.rel_url.raw_query_string}")
    return f"""<nav><a href="/standings">{night.TONIGHT()}</a>
<a href="?month">{night.THIS_MONTH()}</a> <a href="?since=">{night.ALL_NIGHTS()}</a>
<a href="{picture}" download="standings.png">{night.PICTURE()}</a>
<button id="print">{night.PRINT()}</button></nav>
<form><label>{night.FROM()}<input type="date" name="since" value="{since}"></label>
<label>{night.UNTIL()}<input type="date" name="until" value="{until}"></label>
<button>{night.SHOW()}</button></form>"""
