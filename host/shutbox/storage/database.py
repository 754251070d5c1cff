"""The files in the data folder: opening them, locking them, and setting damaged ones aside."""

import contextlib
import itertools
import json
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from math import ceil
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from shutbox import files
from shutbox.errors import Failure
from shutbox.storage import log, schema
from shutbox.words.damage import NO_ROOM, what_was_lost

GAMES, WAL, LOCK = "games.sqlite", "games.sqlite-wal", "box.lock"
SALVAGED = "games.salvaged"  # whole, and about to take the place of the damaged games
SPARE = 20 * 10**6  # bytes of the disk, always left for play
COUNT, DAMAGE = "count.json", "damage.json"  # how many matches there should be; and what was lost
_WAL_MAGIC = bytes.fromhex("377f06")


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite reports without an error, or would hide."""


def is_damage(error: BaseException) -> bool:
    """As opposed to a disk that is full, read-only or busy, which may get better."""
    # Our statements are fixed, so a plain error or a broken constraint is the file's fault.
    damage = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT
    return isinstance(error, Damaged) or _code(error) in (*damage, sqlite3.SQLITE_ERROR)


def _code(error: BaseException) -> int:
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def size(folder: Path) -> int:
    return _size(folder / GAMES) + _size(folder / WAL)


def has_a_wal(folder: Path) -> bool:
    return bool(_size(folder / WAL))


def is_emptied(folder: Path) -> bool:
    return (folder / GAMES).exists() and not size(folder)


def _spare_an_orphaned_wal(folder: Path) -> None:
    """SQLite would delete it without a word."""
    if has_a_wal(folder):
        if not _size(folder / GAMES):
            raise Damaged("the database is empty, but its log is not")
        with (folder / WAL).open("rb") as wal:
            if wal.read(len(_WAL_MAGIC)) != _WAL_MAGIC:
                raise Damaged("its log does not begin as one")


def _open(where: Path | str, **options: Any) -> sqlite3.Connection:
    db: sqlite3.Connection = sqlite3.connect(where, isolation_level=None, **options)
    db.text_factory = lambda text: text.decode(errors="replace")  # one odd row is no damage
    keep_time(db, lambda: datetime.now(UTC).isoformat(timespec="milliseconds"))
    db.execute("PRAGMA fullfsync = ON")  # or macOS leaves commits and checkpoints in a cache
    return db


def uri(path: PurePath, options: str) -> str:
    """Not `as_uri`, which names the server of a Windows share. SQLite refuses that."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


@contextlib.contextmanager
def closed_on_error(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """Or the traceback would keep it open, and Windows would not let its file be set aside."""
    try:
        yield db
    except BaseException:
        db.close()
        raise


def keep_time(db: sqlite3.Connection, now: Callable[[], str | None]) -> None:
    """For the rows of the log that no event brings a time to."""
    db.create_function("now", 0, now)


def connect(folder: Path) -> sqlite3.Connection:
    _spare_an_orphaned_wal(folder)
    db = _open(folder / GAMES, check_same_thread=False)
    try:
        schema.version_of(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # NORMAL loses commits when the plug is pulled
        db.execute("PRAGMA secure_delete = ON")
        schema.migrate(db)
        _check_the_single_rows(db)  # which also opens the WAL
    except BaseException:
        close_untouched(db, folder)
        raise
    return db


def close_untouched(db: sqlite3.Connection, folder: Path) -> None:
    """Closing the last connection folds the WAL into the file. A reader beside it prevents that."""
    with contextlib.suppress(sqlite3.Error), contextlib.closing(_read_only(folder)) as witness:
        try:
            witness.execute("PRAGMA user_version")
        finally:
            db.close()
    db.close()


@contextlib.contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def lock(folder: Path) -> sqlite3.Connection:
    """Held until closed. SQLite's own locking works on every system, and ends with the process."""
    folder.mkdir(parents=True, exist_ok=True)
    held = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        held.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Failure(
                f"Another shutbox is already keeping its games in {folder}.\n"
                "Stop that one, or give this one a folder of its own with --data DIR."
            ) from error
        if not is_damage(error):
            raise
        (folder / LOCK).write_bytes(b"")  # it holds nothing worth keeping
        return lock(folder)
    return held


def identity(folder: Path) -> tuple[int, ...]:
    """Changes when a file that a box holds open is deleted, or another is put in its place."""
    if sys.platform == "win32":  # which allows neither
        return 0, 0, 0

    def inode(name: str) -> int:
        try:
            return (folder / name).stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return 0

    return inode(GAMES), inode(WAL), inode(LOCK)


def put_back(db: sqlite3.Connection, folder: Path, was: tuple[int, ...]) -> Path:
    """Copies an open database whose files have gone, and closes it. Returns where the copy is.

    That is its old place, unless other games have been put there.
    """
    games, wal, _lock = identity(folder)
    draft = folder / "games.new"
    files.remove(draft)
    with contextlib.closing(_open(draft)) as copy:
        db.backup(copy)
    db.close()
    is_replaced = games not in (0, was[0])
    if wal == was[1] or not is_replaced:  # our WAL must never meet another database
        for suffix in "-wal", "-shm":
            files.remove(folder / f"{GAMES}{suffix}")
    return files.move(draft, _free_name(folder, "replaced") if is_replaced else folder / GAMES)


def set_aside_so_far(folder: Path) -> list[Path]:
    """Each may have a WAL beside it, or be nothing but that."""
    found = (re.match(r"games\.\w+-\d+\.sqlite", path.name) for path in folder.glob("games.*"))
    return sorted({folder / name[0] for name in found if name})


def _free_name(folder: Path, why: str) -> Path:
    names = (f"games.{why}-{number}.sqlite" for number in itertools.count(1))
    return folder / next(name for name in names if not any(folder.glob(f"{name}*")))


def set_aside(folder: Path, why: str = "damaged") -> Path:
    """With their WAL, or not at all: another program may be holding one of the files."""
    aside = _free_name(folder, why)
    with contextlib.ExitStack() as undoing:
        for suffix in "-wal", "-shm", "":  # the WAL first: a new database must never meet it
            with contextlib.suppress(FileNotFoundError):
                path = folder / f"{GAMES}{suffix}"
                undoing.callback(files.move, files.move(path, Path(f"{aside}{suffix}")), path)
        undoing.pop_all()
    return aside


def take_the_salvaged(folder: Path) -> Path:
    """Returns where the damaged games are. After a power cut half-way, call it again."""
    aside = set_aside(folder)
    files.move(folder / SALVAGED, folder / GAMES)
    return aside


@contextlib.contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """One moment's view of the games, also while a box writes them."""
    try:
        with contextlib.closing(_as_of_today(folder)) as db:
            db.execute("BEGIN")
            _check_the_single_rows(db)
            yield db
    except (sqlite3.Error, PermissionError) as error:
        raise unusable(folder, error) from error


def unusable(folder: Path, error: BaseException) -> Failure:
    if isinstance(error, schema.TooNew):
        step = "Upgrade shutbox."
    elif is_damage(error):
        step = "The file is damaged. Start the box, which repairs it."
    elif _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        step = "Check that the disk has room."
    else:
        step = "Check that you may use that folder, or run this as the user who runs the box."
    return Failure(f"The games in {folder / GAMES} cannot be used: {error}\n{step}")


def _read_only(folder: Path, options: str = "mode=ro") -> sqlite3.Connection:
    return _open(uri((folder / GAMES).resolve(), options), uri=True)


def _as_of_today(folder: Path) -> sqlite3.Connection:
    """A reader changes nothing on disk, so an older format is brought up to date in a copy."""
    _spare_an_orphaned_wal(folder)
    with closed_on_error(_open("")) as copy:
        if (folder / GAMES).exists():
            with closed_on_error(_readable(folder)) as db:
                if schema.version_of(db) == len(schema.MIGRATIONS):
                    copy.close()
                    return db
                db.backup(copy)
            db.close()
        schema.migrate(copy)
    return copy


def _readable(folder: Path) -> sqlite3.Connection:
    db = _read_only(folder)
    try:
        with closed_on_error(db):
            db.execute("PRAGMA user_version")
    except sqlite3.OperationalError:
        # SQLite's files cannot be made here, as the disk is full or read-only. So nobody writes.
        if not has_a_wal(folder):
            return _read_only(folder, "immutable=1")
        unlocked = "win32-none" if sys.platform == "win32" else "unix-none"
        db = _read_only(folder, f"mode=ro&vfs={unlocked}")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps the WAL's index in memory
    return db


def check(db: sqlite3.Connection) -> None:
    """Looks for damage in every page."""
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict)


def _check_the_single_rows(db: sqlite3.Connection) -> None:
    counts = "SELECT (SELECT count(*) FROM box), (SELECT count(*) FROM progress)"
    if db.execute(counts).fetchone() != (1, 1):
        raise Damaged("it does not say whose games these are")


def check_contents(db: sqlite3.Connection) -> None:
    """For games that come from elsewhere: whether a box could have written these rows."""
    _check_the_single_rows(db)
    faults = [
        *(f"SELECT 1 FROM {table} WHERE {where}" for table, where in misfits(db).items()),
        "SELECT 1 FROM pragma_foreign_key_check WHERE \"table\" != 'log'",
        "SELECT 1 FROM box WHERE name GLOB '*[^a-z0-9]*' OR length(name) NOT BETWEEN 1 AND 40",
        "SELECT 1 FROM matches WHERE id NOT IN (SELECT match FROM seats)",
        "SELECT match, player FROM turns EXCEPT SELECT match, player FROM seats",
        "SELECT regular FROM seats WHERE regular != '' EXCEPT SELECT name FROM regulars",
        "SELECT 1 WHERE (SELECT count(*) != ifnull(max(seq), 0) FROM log)",
        "SELECT id FROM matches EXCEPT SELECT match FROM log",
        """SELECT match FROM log WHERE type = 'turn_ended' AND details NOT LIKE '%"score":null%'
        EXCEPT SELECT match FROM turns""",
    ]
    if any(db.execute(query).fetchone() for query in faults):
        raise Damaged("its tables disagree")


def tables(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def misfits(db: sqlite3.Connection) -> dict[str, str]:
    """For each table, the condition that finds a value of the wrong type, or zeros in a text."""
    columns = "SELECT name, lower(type) FROM pragma_table_info(?)"
    return {
        table: " OR ".join(
            f"typeof({name}) NOT IN ('null', '{kind}')"
            + f" OR instr(CAST({name} AS BLOB), x'00')" * (kind == "text")
            for name, kind in db.execute(columns, [table])
        )
        for table in tables(db)
    }


def count(db: sqlite3.Connection) -> dict[str, Any]:
    """It is kept beside the games, so that a loss cannot pass unseen."""
    matches, is_on = db.execute(
        """SELECT (SELECT count(*) FROM matches),
        ifnull((SELECT NOT is_over FROM matches ORDER BY id DESC), 0)"""
    ).fetchone()
    whose = {"box": log.box_name(db), "history": log.history(db)}
    return whose | {"seq": log.last_seq(db), "matches": matches - is_on, "is_on": is_on}


def scrub(db: sqlite3.Connection) -> bool:
    """Leaves nothing that was deleted in the file or its WAL, unless a reader is in the way."""
    try:
        db.execute("VACUUM")  # rows that have moved leave shadows, even with secure_delete
    except sqlite3.OperationalError as error:
        if _code(error) != sqlite3.SQLITE_FULL:
            raise
        return False
    return empty_the_wal(db)


def empty_the_wal(db: sqlite3.Connection) -> bool:
    db.execute("PRAGMA busy_timeout = 100")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute("PRAGMA busy_timeout = 5000")


# Copies


def snapshot(folder: Path, to: Path) -> None:
    """One moment's games, in the format that they have. A box that writes them does not wait."""
    _spare_an_orphaned_wal(folder)
    with contextlib.closing(_readable(folder) if _size(folder / GAMES) else _open("")) as db:
        if not schema.version_of(db):
            with contextlib.closing(open_copy(to)) as empty:
                schema.migrate(empty)
        else:
            db.execute("VACUUM INTO ?", [str(to.absolute())])  # which leaves erased text behind


def open_copy(path: Path, options: str = "") -> sqlite3.Connection:
    db = _open(uri(path.resolve(), options), uri=True, check_same_thread=False)
    db.execute("PRAGMA trusted_schema = OFF")  # it may have come from anywhere
    return db


def overwrite(db: sqlite3.Connection, games: sqlite3.Connection) -> None:
    """It is one transaction, so a power cut leaves the old games or the new."""
    log.go_on_after(games, log.last_seq(db) * (log.box_name(db) == log.box_name(games)))
    games.backup(db)


# Notes: the small JSON files beside the games. None is worth disturbing a game for.

NOTE_VERSION = 1
LARGEST_NOTE = 16_384


def read_note(path: Path) -> dict[str, Any]:
    """Empty if it is missing, damaged or of another version."""
    try:
        with path.open("rb") as file:
            found = json.loads(file.read(LARGEST_NOTE))
    except (OSError, ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) and found.get("version") == NOTE_VERSION else {}


def write_note(path: Path, content: dict[str, Any]) -> bool:
    """Whether it worked. A power cut leaves the old file or the new one."""
    try:
        files.write_whole(path, json.dumps({"version": NOTE_VERSION, **content}).encode())
    except OSError:
        return False
    return True


def damage_so_far(folder: Path) -> str:
    """It is told until the games are restored, as they are on a new card."""
    found = read_note(folder / DAMAGE)
    return what_was_lost(found["kept"], found["lost"]) if found else ""


def need_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + SPARE:
        raise Failure(NO_ROOM(count=ceil((size + SPARE) / 10**6)))
