"""The backups that a box keeps in its own folder. They are numbered, as its clock may be wrong."""

import contextlib
import re
from functools import partial
from pathlib import Path

from shutbox import files
from shutbox.components.backup import backup, words
from shutbox.storage import corrections, database, names, removals, salvage, schema
from shutbox.storage.database import GAMES

FOLDER, SUFFIX = "backups", ".shutbox"
NIGHTLY, REPLACED, UPLOADED, SET_ASIDE = "nightly", "replaced", "uploaded", "salvaged"
_NAME = re.compile(rf"[0-9]+-({NIGHTLY}|{REPLACED}|{UPLOADED}|{SET_ASIDE}){re.escape(SUFFIX)}")


def kind_of(copy: Path) -> str:
    return copy.stem.partition("-")[2]


def _number(copy: Path) -> int:
    return int(copy.stem.partition("-")[0])


def newest_first(folder: Path, kind: str = "") -> list[Path]:
    found = (path for path in (folder / FOLDER).glob(f"*{kind}.*") if _NAME.fullmatch(path.name))
    return sorted(found, key=_number, reverse=True)


def spares(folder: Path) -> list[salvage.Spare]:
    nightly = newest_first(folder, NIGHTLY)
    return [partial(backup.unpack_the_games, copy, name=copy.name) for copy in nightly]


def next_path(folder: Path, kind: str) -> Path:
    number = max(map(_number, newest_first(folder)), default=0) + 1
    return files.folder_in(folder, FOLDER) / f"{number:04}-{kind}{SUFFIX}"


def add(folder: Path, settings: Path, kind: str) -> Path:
    with files.replacing(copy := next_path(folder, kind)) as out:
        backup.make(folder, settings, out, folder)
    return copy


def drop_uploads(folder: Path) -> None:
    for upload in newest_first(folder, UPLOADED):
        files.remove(upload)


def clean(copy: Path, removed: frozenset[str]) -> None:
    """Writes it again with none of those names and no secret, unless that has been done."""
    try:
        listed = backup.listed(copy)
        if listed.format == backup.FORMAT and removed <= set(listed.forgotten):
            return
        with files.scratch(copy.parent) as parts:
            backup.unpack_the_games(copy, parts, copy.name)
            _pack_without(parts, removed, copy)
    except backup.BadBackup as bad:
        if bad.why is not words.NEWER:  # nothing can come back from it, but a name can be read
            files.remove(copy)


def _pack_without(parts: Path, removed: frozenset[str], copy: Path) -> None:
    with contextlib.closing(database.open_copy(parts / GAMES)) as db:
        db.execute("PRAGMA synchronous = OFF")
        corrections.make(db, names.forget_if_new, removed)
        db.execute("VACUUM")
    with files.replacing(copy) as out:
        backup.pack(parts, out)


def erase_names(folder: Path) -> None:
    """From every file but the games in play. A file that was set aside becomes a copy."""
    removed = removals.asked(folder)
    for aside in database.set_aside_so_far(folder):
        with contextlib.suppress(schema.TooNew), files.scratch(folder) as parts:
            if salvage.salvage(aside, [], {}, parts / GAMES).kept:
                _pack_without(parts, removed, next_path(folder, SET_ASIDE))
            for suffix in "-wal", "-shm", "":
                files.remove(Path(f"{aside}{suffix}"))
    for copy in newest_first(folder):
        clean(copy, removed)
