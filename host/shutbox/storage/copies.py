"""The backups that a box keeps in its own folder. They are numbered, as its clock may be wrong."""

import contextlib
import re
import sqlite3
from collections.abc import Collection
from functools import cache, partial
from pathlib import Path

from shutbox import files
from shutbox.errors import Failure
from shutbox.storage import backup, database, log, names
from shutbox.storage.database import GAMES

FOLDER, SUFFIX = "backups", ".shutbox"
NIGHTLY, REPLACED, UPLOADED = "nightly", "replaced", "uploaded"
_NAME = re.compile(rf"[0-9]+-({NIGHTLY}|{REPLACED}|{UPLOADED}){re.escape(SUFFIX)}")


def kind_of(copy: Path) -> str:
    return copy.stem.partition("-")[2]


def _number(copy: Path) -> int:
    return int(copy.stem.partition("-")[0])


def newest_first(folder: Path, kind: str = "") -> list[Path]:
    found = (path for path in (folder / FOLDER).glob(f"*{kind}.*") if _NAME.fullmatch(path.name))
    return sorted(found, key=_number, reverse=True)


def next_path(folder: Path, kind: str) -> Path:
    (folder / FOLDER).mkdir(exist_ok=True)
    number = max(map(_number, newest_first(folder)), default=0) + 1
    return folder / FOLDER / f"{number:04}-{kind}{SUFFIX}"


def add(folder: Path, settings: Path, kind: str) -> Path:
    with files.replacing(copy := next_path(folder, kind)) as out:
        backup.make(folder, settings, out, folder)
    return copy


def drop_uploads(folder: Path) -> None:
    for upload in newest_first(folder, UPLOADED):
        upload.unlink(missing_ok=True)


def erase_names(copy: Path, forgotten: frozenset[str]) -> None:
    """Writes it again without them, unless that has been done."""
    if forgotten <= set(backup.listed(copy).forgotten):
        return
    with files.scratch(copy.parent) as parts, files.replacing(copy) as out:
        _unpack_without(copy, parts, forgotten)
        backup.pack(parts, out)


def _unpack_without(copy: Path, parts: Path, forgotten: frozenset[str]) -> None:
    if forgotten - set(backup.unpack(copy, parts, copy.name).forgotten):
        with contextlib.closing(database.open_copy(parts / GAMES)) as db:
            is_unwanted = cache(partial(names.is_among, forgotten))
            stored = db.execute("SELECT name FROM seats UNION SELECT name FROM regulars").fetchall()
            with database.transaction(db):
                db.executemany("INSERT OR IGNORE INTO forgotten VALUES (?)", zip(forgotten))
                log.erase_names(db, is_unwanted, log.naming(db, is_unwanted, 0, log.last_seq(db)))
            for name in filter(is_unwanted, (name for (name,) in stored)):
                names.forget(db, name)
            db.execute("VACUUM")


def recover(folder: Path, tried: Collection[Path]) -> tuple[Path, Path | None]:
    """Sets damaged games aside, and puts those of the last good nightly copy in their place.

    Returns where the damaged ones are, and which copy that was.
    """
    forgotten: frozenset[str] = frozenset()
    with contextlib.suppress(Failure), database.reading(folder) as db:  # most damage spares them
        forgotten = names.forgotten(db)
    for copy in (each for each in newest_first(folder, NIGHTLY) if each not in tried):
        with files.scratch(folder) as parts:
            try:
                _unpack_without(copy, parts, forgotten)
                _go_on_after(folder, parts)
                files.flush(parts / GAMES)
            except (Failure, sqlite3.Error, OSError):
                continue
            aside = database.set_aside(folder)
            (parts / GAMES).rename(folder / GAMES)
            return aside, copy
    return database.set_aside(folder), None


def _go_on_after(damaged: Path, parts: Path) -> None:
    with (
        contextlib.suppress(Failure),  # if the end of its log can still be read
        database.reading(damaged) as db,
        contextlib.closing(database.open_copy(parts / GAMES)) as games,
    ):
        log.go_on_after(games, db)
