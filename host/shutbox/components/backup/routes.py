"""Downloading a backup, and restoring one that was uploaded or that the box has kept."""

import asyncio
import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from aiohttp import web

from shutbox import files
from shutbox.box.component import Parts
from shutbox.components import load
from shutbox.components.backup import backup, copies, restoring, words
from shutbox.components.backup.backup import BadBackup, Contents
from shutbox.errors import Failure, WrongSettings
from shutbox.referee.commands import Post, Resume
from shutbox.referee.sheet import Stored
from shutbox.settings import Settings
from shutbox.settings.editing import edited
from shutbox.settings.effective import effective
from shutbox.settings.secrets import for_restore
from shutbox.storage import database, nights, removals
from shutbox.table.notice import Refused
from shutbox.web.guard import json_body, refusal
from shutbox.web.owner.tap import tapped
from shutbox.web.server import UNHEARD_SECONDS, widen
from shutbox.words import troubles
from shutbox.words.damage import DISK_FAILED

LONGEST_NAME = 80  # of an upload, as a refusal quotes it


def routes(parts: Parts) -> list[web.RouteDef]:
    folder = parts.store.folder

    async def download(request: web.Request) -> web.Response:
        with _explained():
            file = await asyncio.to_thread(_made, parts)
        widen(request.transport)
        return web.Response(body=file, headers=_attachment(parts.store.clock.stamp().night))

    async def listing(request: web.Request) -> web.Response:
        found = await asyncio.to_thread(lambda: list(_kept(folder)))
        damage = database.damage_so_far(folder)
        return web.json_response({"copies": found, "largest": backup.LARGEST, "damage": damage})

    async def download_copy(request: web.Request) -> web.StreamResponse:
        with _explained():
            copy = _named(folder, request.match_info["copy"])
            night = (await asyncio.to_thread(backup.listed, copy)).night
        widen(request.transport)
        return web.FileResponse(copy, headers=_attachment(night))

    async def upload(request: web.Request) -> web.Response:
        name = request.query.get("name", "")[:LONGEST_NAME] or words.THE_FILE()
        with _explained(), files.scratch(folder) as unpacked:
            await _receive(request, unpacked / "upload", name)
            return web.json_response(await asyncio.to_thread(_checked, folder, unpacked, name))

    async def restore(request: web.Request) -> web.Response:
        copy = _named(folder, (await json_body(request, {"copy": str}))["copy"])
        await tapped(request, parts.box, words.ASK_TO_RESTORE)
        with _explained():
            await asyncio.to_thread(_restore, parts, copy)  # to its end, even if the phone leaves
        return web.json_response({"needs_restart": parts.settings.needs_restart})

    return [
        web.get("/backup", download),
        web.get("/copies", listing),
        web.get("/copies/{copy}", download_copy),
        web.post("/copies", upload),
        web.post("/restore", restore),
    ]


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BadBackup as bad:
        raise refusal(web.HTTPBadRequest, str(bad)) from bad
    except Failure as failure:
        raise refusal(web.HTTPConflict, str(failure)) from failure
    except (OSError, sqlite3.Error) as error:
        raise refusal(web.HTTPInsufficientStorage, DISK_FAILED(error=error)) from error


def _attachment(night: str) -> dict[str, str]:
    name = f"{nights.date_of(night) or 'backup'}{copies.SUFFIX}"
    return {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": f'attachment; filename="{name}"',
    }


def _made(parts: Parts) -> IO[bytes]:
    def made_in(place: Path) -> IO[bytes]:
        with tempfile.TemporaryFile(dir=place) as file:
            backup.make(parts.store.folder, parts.settings.path, file, place)
            file.seek(0)
            return open(os.dup(file.fileno()), "rb")  # aiohttp cannot send Windows' wrapper

    try:
        return made_in(parts.store.folder)
    except (Failure, OSError):  # a card that is full or read-only needs its backup most
        return made_in(Path(tempfile.gettempdir()))


def _described(copy: Path, contents: Contents) -> dict[str, object]:
    return {
        "copy": copy.name,
        "kind": copies.kind_of(copy),
        "night": nights.date_of(contents.night),
        "matches": contents.matches,
        "match_on": contents.match_on,
        "has_settings": backup.SETTINGS in contents.files,
    }


def _kept(folder: Path) -> Iterator[dict[str, object]]:
    for copy in copies.newest_first(folder):
        if copies.kind_of(copy) != copies.UPLOADED:
            with contextlib.suppress(BadBackup, OSError):
                yield _described(copy, backup.listed(copy))


def _named(folder: Path, name: str) -> Path:
    for copy in copies.newest_first(folder):
        if copy.name == name:
            return copy
    raise refusal(web.HTTPGone, words.NO_SUCH_COPY())


async def _receive(request: web.Request, path: Path, name: str) -> None:
    if (size := request.content_length) is None:
        raise refusal(web.HTTPLengthRequired, troubles.NOT_UNDERSTOOD())
    if size > backup.LARGEST:
        raise BadBackup(words.OVERSIZED, name)
    database.need_room(path.parent, size)
    widen(request.transport)
    with path.open("wb") as file:
        try:
            while file.tell() < size:
                async with asyncio.timeout(UNHEARD_SECONDS):
                    if not (piece := await request.content.readany()):
                        break
                await asyncio.to_thread(file.write, piece)
        except (TimeoutError, web.RequestPayloadError) as error:
            raise refusal(web.HTTPRequestTimeout, troubles.TOO_SLOW()) from error


def _checked(folder: Path, unpacked: Path, name: str) -> dict[str, object]:
    """A good upload waits among the copies, in place of any earlier one."""
    contents = backup.unpack(unpacked / "upload", unpacked, name)
    copy = copies.next_path(folder, copies.UPLOADED)
    copies.drop_uploads(folder)
    (unpacked / "upload").chmod(0o600)  # an old one may hold a password
    files.move(unpacked / "upload", copy)
    if removed := removals.asked(folder):
        copies.clean(copy, removed)
    return _described(copy, contents)


def _restore(parts: Parts, copy: Path) -> None:
    box, store, settings = parts.box, parts.store, parts.settings
    last_match = box.view().match

    def resume(stored: Stored) -> None:
        if box.view().match not in (None, last_match):  # it is in no copy
            raise Failure(words.PLAYED_MEANWHILE())
        box.submit(Resume(stored))

    with files.scratch(store.folder) as unpacked:
        backup.unpack(copy, unpacked, copy.name)
        database.need_room(store.folder, 2 * database.size(unpacked))
        history, content = restoring.prepare(unpacked, store.folder), None
        kept = copies.add(store.folder, settings.path, copies.REPLACED)
        try:
            if (theirs := unpacked / backup.SETTINGS).exists():
                content = for_restore(_for_this_box(theirs, settings.current), settings.path)
            with restoring.all_or_nothing(unpacked, history, store.folder, settings.path, content):
                if content is not None:
                    settings.replace(content)
                store.restore(unpacked / database.GAMES, resume).result()
        except WrongSettings as wrong:
            files.remove(kept)
            raise BadBackup(words.WRONG_SETTINGS, words.THE_FILE()) from wrong
        except (Failure, Refused, OSError):
            with contextlib.suppress(WrongSettings):
                settings.reload()
            files.remove(kept)
            raise
    for tell in store.on_restored:
        tell()
    box.submit(Post("damage", None))
    copies.drop_uploads(store.folder)


def _for_this_box(theirs: Path, ours: Settings) -> bytes:
    """Those settings, but for the way in to this box, and for its wiring if it is another box."""

    def way_in(settings: Settings) -> dict[str, object]:
        top = ((key, value) for key, value in settings.declared() if not key.table)
        return {k.name: k.show(value) for k, value in top if k.needs_restart or k.outlasts_restore}

    stored, content = load(theirs, fit_box=True), theirs.read_bytes()
    changes = {key: value for key, value in way_in(ours).items() if value != way_in(stored)[key]}
    if (stored.wiring.kind, stored.wiring.size) != (ours.wiring.kind, ours.wiring.size):
        content, changes["board"] = edited(content, {"board": None}), effective(ours)["board"]
    return edited(content, changes)
