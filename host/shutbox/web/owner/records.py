"""Names and records: corrections, seasons and the export."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import chain
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from shutbox.box.component import Parts
from shutbox.errors import Failure
from shutbox.game.presets import nearest_preset
from shutbox.referee.view import View
from shutbox.storage import (
    corrections,
    database,
    export,
    names,
    nights,
    records,
    regulars,
    seasons,
    standings,
)
from shutbox.storage.clock import Source
from shutbox.storage.report import differences
from shutbox.storage.totals import ALL_TIME
from shutbox.table.commands import Rename
from shutbox.table.names import as_name, same_name
from shutbox.table.notice import Invalid
from shutbox.table.table import Game
from shutbox.web import clock
from shutbox.web.guard import json_body, refusal
from shutbox.web.owner import repeats
from shutbox.words import records as words
from shutbox.words import troubles
from shutbox.words.language import all_of, speaking, spoken
from shutbox.words.names import preset_title

NAMES_SHOWN = NIGHTS_SHOWN = 10


def routes(parts: Parts) -> list[web.RouteDef]:
    store = parts.store

    async def answer(read: Callable[[sqlite3.Connection], object]) -> web.Response:
        def reading() -> object:
            with database.reading(store.folder) as db:
                return read(db)

        return web.json_response(await _explained(asyncio.to_thread(reading)))

    async def find(request: web.Request) -> web.Response:
        part, present = as_name(request.query.get("find", "")), _present(parts.box.view())
        return await answer(lambda db: _names(db, part, present))

    async def overview(request: web.Request) -> web.Response:
        return await answer(
            lambda db: _records(db, store.tonight(db)) | _seasons(db) | _undated(db)
        )

    def correction(
        correct: Callable[..., None], is_done: Callable[..., bool], **keys: type
    ) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            body, language = await json_body(request, keys), spoken()

            def once(db: sqlite3.Connection) -> None:
                with speaking(language):  # this is the store's thread
                    if not is_done(db, **body):
                        correct(db, **body)

            await _explained(asyncio.wrap_future(store.correct(once)))
            return web.Response(status=204)

        return handle

    async def rename(request: web.Request) -> web.StreamResponse:
        answer = await correction(corrections.rename, repeats.renamed, name=str, to=str)(request)
        body = await json_body(request, {"name": str, "to": str})
        parts.box.submit(Rename(as_name(body["name"]), as_name(body["to"])))
        return answer

    def close_season(db: sqlite3.Connection, season: int) -> None:
        seasons.close(db, season, store.clock.stamp().night)

    def give_a_date(db: sqlite3.Connection, night: str, to: str) -> None:
        try:
            if (given := date.fromisoformat(to)) > date.fromisoformat(store.tonight(db)):
                raise ValueError("it is still to come")
        except ValueError as error:
            raise Invalid(words.BAD_DATE()) from error
        corrections.give_a_date(db, night, given)

    async def set_the_clock(request: web.Request) -> web.Response:
        answer = await clock.told(request, store, Source.OWNER)
        parts.settings.wake()  # for the quiet hours
        return answer

    async def download(request: web.Request) -> web.StreamResponse:
        kind = request.match_info["kind"]
        response = web.StreamResponse(headers={"Content-Disposition": "attachment"})
        response.headers["Content-Type"] = export.FORMATS[kind]
        # One thread of its own, since SQLite's connection may not move between threads.
        pieces, thread = export.pieces(store.folder, kind), ThreadPoolExecutor(1)
        try:
            while piece := await asyncio.wrap_future(thread.submit(next, pieces, b"")):
                await response.prepare(request)
                await response.write(piece)
        except Failure as failure:
            if response.prepared:
                raise  # which cuts the connection, so that half a file cannot pass for a whole one
            raise _unusable(failure) from failure
        finally:
            thread.submit(pieces.close)
            thread.shutdown(wait=False)
        return response

    strike = correction(corrections.strike, repeats.struck_out, match=int, player=int, struck=bool)
    return [
        web.get("/names", find),
        web.post("/names/remove", correction(corrections.remove, repeats.removed, name=str)),
        web.post("/names/rename", rename),
        web.post("/names/merge", correction(corrections.merge, repeats.merged, name=str, into=str)),
        web.post("/names/free", correction(corrections.free, repeats.freed, spelling=str)),
        web.get("/records", overview),
        web.post("/records/strike", strike),
        web.post("/seasons/close", correction(close_season, repeats.closed, season=int)),
        web.post("/nights/date", correction(give_a_date, repeats.dated, night=str, to=str)),
        web.post("/clock", set_the_clock),
        web.get("/turns.{kind:xlsx|csv|json}", download, allow_head=False),
    ]


async def _explained(work: Awaitable[object]) -> object:
    try:
        return await work
    except OverflowError as error:  # a number too large for SQLite
        raise refusal(web.HTTPBadRequest, troubles.NOT_UNDERSTOOD()) from error
    except Failure as failure:
        raise _unusable(failure) from failure


def _unusable(failure: Failure) -> web.HTTPException:
    return refusal(web.HTTPServiceUnavailable, words.UNUSABLE(), cause=str(failure))


def _present(view: View) -> list[str]:
    """At the table, in the queue or in the knock-out, perhaps with no match stored yet."""
    drawn = view.lineup.knockout.names if view.lineup.knockout else ()
    return list(filter(None, chain(view.table.names, *view.lineup.queue, drawn)))


def _names(db: sqlite3.Connection, part: str, present: Iterable[str]) -> dict[str, object]:
    """With nothing to find, the latest."""
    removed = names.forgotten(db)  # the box may not have heard yet
    here = [
        regulars.behind(db, name) or name
        for name in present
        if same_name(part) in same_name(name) and not names.is_among(removed, name)
    ]
    stored = regulars.search(db, part, NAMES_SHOWN + 1) if part else regulars.recent(db)
    rows = [
        {
            "name": name,
            "is_here": name in here,
            "is_regular": bool(regulars.behind(db, name)),
            "matches": standings.matches_of(db, name),
            "spellings": regulars.other_spellings(db, name),
        }
        for name in dict.fromkeys([*here, *stored[:NAMES_SHOWN]])
    ]
    return {"names": rows, "has_more": len(stored) > NAMES_SHOWN}


def _records(db: sqlite3.Connection, tonight: str) -> dict[str, object]:
    def of_a_game(game: Game, id: int) -> dict[str, Any]:
        return {
            "title": records.title(db, id) or preset_title(nearest_preset(game.rules)),
            "differences": differences(game.rules),
            "real_dice": game.real_dice,
            "all_time": [best._asdict() for best in records.kept_bests(db, id, ALL_TIME)],
            "tonight": [best._asdict() for best in records.kept_bests(db, id, tonight)],
        }

    games = [of_a_game(game, id) for game, id in records.games(db).items()]
    return {
        "games": [game for game in games if game["all_time"]],
        "struck": [record._asdict() for record in records.struck_out(db)],
    }


def _seasons(db: sqlite3.Connection) -> dict[str, object]:
    number = seasons.current(db)
    leaders = seasons.leaders(db, number)
    return {
        "season": {
            "number": number,
            "is_empty": seasons.is_empty(db, number),
            "leaders": all_of(leaders) if leaders else "",
        },
        "past": [
            {"number": number, "closed": closed, "result": words.won_by(winners)}
            for number, winners, closed in seasons.past(db)
        ],
    }


def _undated(db: sqlite3.Connection) -> dict[str, object]:
    """The latest nights that may be of either of two months."""

    def described(night: str, _first: int, earliest: str, latest: str) -> dict[str, object]:
        (matches,) = db.execute("SELECT count(*) FROM matches WHERE night = ?", [night]).fetchone()
        played = standings.of_nights(db, [night]).placings[:3]
        sides = {"earliest": earliest, "latest": "" if latest == nights.NO_LATEST else latest}
        return {"night": night, "matches": matches, "names": [each.name for each in played]} | sides

    unsure = [each for each in nights.undated(db) if each.earliest[:7] != each.latest[:7]]
    return {
        "undated": [described(*each) for each in unsure[-NIGHTS_SHOWN:]],
        "undated_count": len(unsure),
    }
