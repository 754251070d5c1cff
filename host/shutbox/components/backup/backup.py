"""The backup file: a zip of the games, the settings and the notes, with a manifest first.

Nothing goes in or comes out but the files named here, so passwords and keys stay behind.
"""

import contextlib
import json
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from shutbox import files
from shutbox.components import load
from shutbox.components.backup import words
from shutbox.errors import Failure, WrongSettings
from shutbox.selftest.findings import TEST_FILE, WEAR_FILE
from shutbox.settings.secrets import without_secrets
from shutbox.storage import corrections, database, log, names, schema
from shutbox.storage.database import GAMES, need_room
from shutbox.words.language import Sentence

FORMAT = 2  # the first could hold a broker's password
MANIFEST, SETTINGS, WRONG_SETTINGS = "shutbox.json", "settings.toml", "wrong-settings.toml"
NOTES = WEAR_FILE, TEST_FILE
MEMBERS = GAMES, SETTINGS, WRONG_SETTINGS, *NOTES

MB, GB = 10**6, 10**9
LARGEST = 2 * GB  # packed or unpacked
LARGEST_TEXT = MB  # any member but the games

_FIRST_NAME_AT = 30  # in any zip
_BAD_ZIP = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, *log.NOT_UNDERSTOOD


class BadBackup(Failure):
    def __init__(self, why: Sentence, name: str) -> None:
        super().__init__(why(name=name, count=LARGEST // GB))
        self.why = why


class Contents(NamedTuple):
    matches: int
    turns: int
    night: str  # of the last match, as `nights` names it
    match_on: bool
    forgotten: list[str]  # the digests of the names that have been erased from it
    files: list[str]
    format: int = FORMAT
    history: str = ""
    uptime: int = 0  # seconds from power-on to the last turn


# Making one


def make(folder: Path, settings: Path, out: IO[bytes], within: Path) -> Contents:
    """Of one moment, also while a box plays. It changes nothing in `folder`, and works `within`."""
    need_room(within, database.size(folder) * 5 // 4)  # the games, and the same again packed
    with files.scratch(within) as parts:
        database.snapshot(folder, parts / GAMES)
        for name in NOTES:
            if note := database.read_note(folder / name):
                (parts / name).write_text(json.dumps(note), encoding="utf-8")
        if settings.exists():
            with settings.open("rb") as file:
                (parts / SETTINGS).write_bytes(file.read(LARGEST_TEXT))
            if not _has_sound_settings(parts):  # a slip in them must not make the games useless
                files.move(parts / SETTINGS, parts / WRONG_SETTINGS)
        return pack(parts, out)


def pack(parts: Path, out: IO[bytes]) -> Contents:
    with contextlib.closing(database.open_copy(parts / GAMES)) as db:
        database.check(db)
        contents = _contents_of(db, parts)
    for settings in (parts / name for name in (SETTINGS, WRONG_SETTINGS) if name in contents.files):
        settings.write_bytes(without_secrets(settings.read_bytes()))
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        packed.writestr(zipfile.ZipInfo(MANIFEST), json.dumps(contents._asdict()))
        for name in contents.files:
            packed.write(parts / name, name)
    return contents


def _contents_of(db: sqlite3.Connection, parts: Path) -> Contents:
    """The database may be of any format."""
    matches, turns, night, is_over = db.execute(
        """SELECT (SELECT count(*) FROM matches), (SELECT count(*) FROM turns),
        (SELECT night FROM turns ORDER BY id DESC LIMIT 1),
        (SELECT is_over FROM matches ORDER BY id DESC LIMIT 1)"""
    ).fetchone()
    members = [name for name in MEMBERS if (parts / name).exists()]
    forgotten = sorted(names.forgotten(db))
    contents = Contents(matches, turns, str(night or ""), is_over == 0, forgotten, members)
    if schema.version_of(db) < 4:
        return contents
    latest = "SELECT ifnull((SELECT uptime FROM matches ORDER BY id DESC), 0)"
    (uptime,) = db.execute(latest).fetchone()
    return contents._replace(history=log.history(db), uptime=uptime)


def _has_sound_settings(parts: Path) -> bool:
    try:
        load(parts / SETTINGS, fit_box=True)
    except WrongSettings:
        return False
    return True


# Reading one


def looks_like_one(file: IO[bytes]) -> bool:
    """True even of one that is cut short, which is no zip any more."""
    head = file.read(_FIRST_NAME_AT + len(MANIFEST))
    return head.startswith(b"PK") and head.endswith(MANIFEST.encode())


def listed(path: Path) -> Contents:
    """What it says that it holds. This is quick, and checks little."""
    with _opened(path, path.name) as (_packed, contents):
        return contents


def unpack(path: Path, parts: Path, name: str) -> Contents:
    """Checks all of it, and leaves its files in `parts`. A refusal calls it `name`."""
    contents = unpack_the_games(path, parts, name)
    if SETTINGS in contents.files and not _has_sound_settings(parts):
        raise BadBackup(words.WRONG_SETTINGS, name)
    return contents


def unpack_the_games(path: Path, parts: Path, name: str) -> Contents:
    """They are left in today's format. The settings come too, unchecked."""
    with _opened(path, name) as (packed, contents):
        need_room(parts, packed.getinfo(GAMES).file_size)
        for member in contents.files:
            packed.extract(member, parts)  # which checks its CRC, and stops at its stated size
    try:
        with contextlib.closing(database.open_copy(parts / GAMES)) as db:
            if not _upgrade_if_ours(db):
                raise BadBackup(words.FOREIGN, name)
            database.check_contents(db)
            list(corrections.carrying_out(db))
            return _contents_of(db, parts)
    except schema.TooNew as error:
        raise BadBackup(words.NEWER, name) from error
    except (sqlite3.Error, *log.NOT_UNDERSTOOD) as error:
        if isinstance(error, sqlite3.Error) and not database.is_damage(error):
            raise
        raise BadBackup(words.CUT, name) from error


@contextlib.contextmanager
def _opened(path: Path, name: str) -> Iterator[tuple[zipfile.ZipFile, Contents]]:
    with path.open("rb") as file:
        if path.stat().st_size > LARGEST:
            raise BadBackup(words.OVERSIZED, name)
        damaged = words.CUT if looks_like_one(file) else words.FOREIGN
        try:
            with zipfile.ZipFile(file) as packed:
                yield packed, _manifest(packed, name)
        except _BAD_ZIP as error:
            raise BadBackup(damaged, name) from error


def _manifest(packed: zipfile.ZipFile, name: str) -> Contents:
    for member in packed.infolist():
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("other methods unpack without bound")
        if member.header_offset < 0:
            raise zipfile.BadZipFile("a part of it is missing")
    if packed.getinfo(MANIFEST).file_size > LARGEST_TEXT:
        raise BadBackup(words.OVERSIZED, name)
    with packed.open(MANIFEST) as file:
        said: dict[str, Any] = json.loads(file.read(LARGEST_TEXT))
    if said["format"] > FORMAT:
        raise BadBackup(words.NEWER, name)
    contents = Contents(**{key: said[key] for key in said.keys() & set(Contents._fields)})
    if not {GAMES} <= set(contents.files) <= set(MEMBERS):
        raise zipfile.BadZipFile("these are not a backup's files")
    for each in contents.files:
        if packed.getinfo(each).file_size > (LARGEST if each == GAMES else LARGEST_TEXT):
            raise BadBackup(words.OVERSIZED, name)
    return contents


def _upgrade_if_ours(db: sqlite3.Connection) -> bool:
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as ours:
        schema.migrate(ours)
        if schema.version_of(db) < 1 or not _triggers(db) <= _triggers(ours):
            return False
        database.check(db)
        schema.migrate(db)
        return _shape(db) == _shape(ours)


def _triggers(db: sqlite3.Connection) -> set[object]:
    return set(db.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'"))


def _shape(db: sqlite3.Connection) -> set[object]:
    columns = """SELECT part.type, part.name, field.cid, field.name, page_size
        FROM sqlite_master AS part, pragma_page_size
        LEFT JOIN pragma_table_info(part.name) AS field WHERE part.name NOT LIKE 'sqlite_stat%'"""
    return set(db.execute(columns))
