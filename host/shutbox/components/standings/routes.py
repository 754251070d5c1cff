"""The page of standings, for tonight, this month, a season or any dates."""

import asyncio
import sqlite3
from calendar import monthrange
from collections.abc import Callable, Mapping
from datetime import date
from html import escape
from pathlib import Path

from aiohttp import web

from shutbox.components.standings import poster, words
from shutbox.errors import Failure
from shutbox.referee.view import Placing
from shutbox.storage import database, nights, seasons, standings
from shutbox.words import records

STATIC = Path(__file__).with_name("static")
HEAD = """<link rel="icon" href="/static/shared/icon.svg">
<link rel="stylesheet" href="/standings.css">
<link rel="stylesheet" media="screen" href="/static/shared/theme.css">
<link rel="stylesheet" media="screen" href="/static/shared/forms/table.css">
<link rel="stylesheet" href="/static/standings/standings.css">
<script type="module" src="/static/standings/print.js"></script>"""

Poster = tuple[str, list[Placing], list[str]]  # the period, the placings and the notes


def routes(
    folder: Path,
    tonight: Callable[[sqlite3.Connection], str],
    also: Callable[[str], str] = lambda tonight: "",
) -> list[web.RouteDef]:
    """`also` names another night that is shown with tonight."""

    def asked(query: Mapping[str, str]) -> tuple[Poster, list[seasons.Season], int]:
        try:
            with database.reading(folder) as db:
                past = seasons.past(db)
                if "season" not in query:
                    return _of_nights(db, (also(name := tonight(db)), name), query), past, 200
                if content := _of_a_season(db, past, query["season"]):
                    return content, past, 200
                return ("?", [], [words.NO_SUCH_SEASON()]), past, 404
        except ValueError:
            return ("?", [], [words.BAD_DATES()]), [], 400
        except Failure:
            return ("?", [], [records.UNREADABLE()]), [], 503

    async def page(request: web.Request) -> web.Response:
        content, past, status = await asyncio.to_thread(asked, request.query)
        around = HEAD, _periods(request), _tools(request) + _past_seasons(past)
        text = await asyncio.to_thread(poster.as_html, *content, *around)
        return web.Response(text=text, status=status, content_type="text/html")

    async def picture(request: web.Request) -> web.Response:
        content, _past, status = await asyncio.to_thread(asked, request.query)
        body = await asyncio.to_thread(poster.as_png, *content)
        return web.Response(body=body, status=status, content_type="image/png")

    async def style(request: web.Request) -> web.Response:
        return web.Response(text=poster.STYLE, content_type="text/css")

    return [
        web.get("/standings", page),
        web.get("/standings.png", picture),
        web.get("/standings.css", style),
    ]


def _of_a_season(db: sqlite3.Connection, past: list[seasons.Season], asked: str) -> Poster | None:
    """With no number, the one that is being played."""
    current, closed = len(past) + 1, {str(season.number): season for season in past}
    if not (season := closed.get(asked)) and asked not in ("", str(current)):
        return None
    number = season.number if season else current
    found = seasons.standings_of(db, number)
    result = [records.won_by(season.winners)] if season else []
    return words.SEASON(number=number), found.placings, result + poster.notes_on(*found)


def _of_nights(
    db: sqlite3.Connection, tonight: tuple[str, str], query: Mapping[str, str]
) -> Poster:
    today = date.fromisoformat(tonight[1]) if nights.date_of(tonight[1]) else None
    since, until = (
        date.fromisoformat(query[key]) if query.get(key) else None for key in ("since", "until")
    )
    if "month" in query:
        if not today:
            return words.THIS_MONTH(), [], [words.NO_CLOCK()]
        since = today.replace(day=1)
        until = today.replace(day=monthrange(today.year, today.month)[1])
    if since and until and since > until:
        raise ValueError("the dates are swapped")
    if query.keys() & {"month", "since", "until"}:
        period, found = words.period(since, until), standings.between(db, since, until)
    else:
        period, found = str(today or words.TONIGHT()), standings.of_nights(db, tonight)
    return period, found.placings, poster.notes_on(*found)


def _periods(request: web.Request) -> str:
    periods = {
        "": words.TONIGHT(),
        "month": words.THIS_MONTH(),
        "season": words.THIS_SEASON(),
        "since=": words.ALL_NIGHTS(),
    }
    shown = {request.query_string: 'aria-current="page"'}
    links = (
        f'<a class="tool" href="/standings?{query}" {shown.get(query, "")}>{title}</a>'
        for query, title in periods.items()
    )
    return f"<nav>{''.join(links)}</nav>"


def _tools(request: web.Request) -> str:
    since, until = (escape(request.query.get(key, "")) for key in ("since", "until"))
    picture = escape(f"/standings.png?{request.rel_url.raw_query_string}")
    return f"""<footer><button id="print" class="tool">{words.PRINT()}</button>
<a class="tool" href="{picture}" download="standings.png">{words.PICTURE()}</a></footer>
<div class="slate more"><form class="table-form">
<label><span>{words.FROM()}</span><input type="date" name="since" value="{since}"></label>
<label><span>{words.UNTIL()}</span><input type="date" name="until" value="{until}"></label>
<button class="tool">{words.SHOW()}</button></form></div>"""


def _past_seasons(past: list[seasons.Season]) -> str:
    rows = "".join(
        f'<li><a href="?season={number}">{words.SEASON(number=number)}</a> '
        f"<span>{escape(records.won_by(winners))}</span></li>"
        for number, winners, _closed in past
    )
    listed = f"<div><h2>{words.PAST_SEASONS()}</h2><ul>{rows}</ul></div>"
    return f'<div class="slate more">{listed}</div>' * bool(past)
