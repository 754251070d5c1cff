"""Whatever can still be read from a damaged database, gathered into a sound one.

SQLite gives up on a whole table for one bad page above it, and on the whole file for its first.
So the log, from which all else can be made again, is also read straight from the pages. The layout
is that of https://www.sqlite.org/fileformat2.html.
"""

import contextlib
import json
import sqlite3
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from shutbox.storage import database, log, schema

PAGE = 4096
_TABLE_LEAF = 13
_WAL_HEADER, _FRAME = 32, struct.Struct(">II8s8x")  # a page's number, a commit's size, the salt
_SHORTEST_ROW = 16  # bytes
_NUMBERED = {"matches": "id", "seats": "match", "turns": "id", "games": "id"}
_UNREADABLE = sqlite3.DatabaseError, MemoryError, *log.NOT_UNDERSTOOD


class Wreck(NamedTuple):
    db: sqlite3.Connection  # in today's format, with rows missing
    whole: set[str]  # the tables that were read to their end


def gathered(damaged: Path, within: Path) -> Wreck:
    """It changes neither that file nor its WAL."""
    _with_its_wal(damaged, image := within / "image")
    with database.closed_on_error(database.open_copy(within / "wreck")) as db:
        return Wreck(db, _gather(image, db))


def _gather(image: Path, db: sqlite3.Connection) -> set[str]:
    whole = set[str]()
    db.execute("PRAGMA synchronous = OFF")
    with contextlib.closing(database.open_copy(image, "immutable=1")) as source:
        version = len(schema.MIGRATIONS)
        with contextlib.suppress(sqlite3.DatabaseError):
            source.execute("PRAGMA writable_schema = ON")  # which reads on past what makes no sense
            version = schema.version_of(source) or version
        schema.migrate(db, version)
        with database.transaction(db):
            most = image.stat().st_size // _SHORTEST_ROW
            if version > 1:
                rows = (row for row in _log_rows(image) if 0 < row[0] <= most + 10**7)
                db.executemany("INSERT OR IGNORE INTO log VALUES (?, ?, ?, ?, ?, ?)", rows)
                most = log.last_seq(db) + 1000  # no table has more rows than the log
            for table in database.tables(db):
                if table == "log":
                    with contextlib.suppress(*_UNREADABLE):
                        whole |= {table} if log.last_seq(source) == log.last_seq(db) else set()
                elif _copy(source, db, table, most):
                    whole.add(table)
            for table, misfits in database.misfits(db).items():
                if db.execute(f"DELETE FROM {table} WHERE {misfits}").rowcount:
                    whole.discard(table)
    schema.migrate(db)
    return whole


def _copy(source: sqlite3.Connection, db: sqlite3.Connection, table: str, most: int) -> bool:
    """Whether it got to the end. If not, it asks for each row by its number."""
    columns = db.execute("SELECT count(*) FROM pragma_table_info(?)", [table]).fetchone()[0]
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * columns)})"
    db.execute(f"DELETE FROM {table}")
    with contextlib.suppress(*_UNREADABLE):
        db.executemany(insert, source.execute(f"SELECT * FROM {table} NOT INDEXED"))
        return True
    for number in range(1, most + 1) if table in _NUMBERED else ():
        with contextlib.suppress(*_UNREADABLE):
            one = f"SELECT * FROM {table} WHERE {_NUMBERED[table]} = ?"
            db.executemany(insert, source.execute(one, [number]))
    return False


def _with_its_wal(damaged: Path, image: Path) -> None:
    """Unlike SQLite, it goes on past a bad frame."""
    with image.open("wb") as out:
        out.writelines(_pieces(damaged, 0, PAGE))
        wal, salt, pages = Path(f"{damaged}-wal"), None, {}
        most = sum(path.stat().st_size for path in (damaged, wal) if path.exists()) // PAGE
        for frame in _pieces(wal, _WAL_HEADER, _FRAME.size + PAGE):
            number, size, own_salt = _FRAME.unpack_from(frame)
            # Frames from before the last checkpoint come last, and have another salt.
            if 0 < number <= most and own_salt == (salt := salt or own_salt):
                pages[number] = frame[_FRAME.size :]
                while size and pages:
                    number, page = pages.popitem()
                    out.seek((number - 1) * PAGE)
                    out.write(page)


def _pieces(path: Path, start: int, size: int) -> Iterator[bytes]:
    """One that the card cannot read is all zeros."""
    if path.exists():
        with path.open("rb", buffering=0) as file:
            for offset in range(start, path.stat().st_size, size):
                piece = b""
                with contextlib.suppress(OSError):
                    file.seek(offset)
                    piece = file.read(size)
                yield piece.ljust(size, b"\0")


def _log_rows(image: Path) -> Iterator[tuple[Any, ...]]:
    with image.open("rb") as file:
        for page in (page for page in _pieces(image, 0, PAGE) if page[0] == _TABLE_LEAF):
            for offset in range(8, 8 + 2 * int.from_bytes(page[3:5]), 2)[: PAGE // _SHORTEST_ROW]:
                with contextlib.suppress(*_UNREADABLE):
                    cell = _cell(page, int.from_bytes(page[offset : offset + 2]), file)
                    seq, _key, v, match, time, kind, details = (
                        cell  # no other table has six columns
                    )
                    if kind.isidentifier() and isinstance(json.loads(details), dict):
                        yield seq, v, match, time, kind, details


def _cell(page: bytes, offset: int, file: BinaryIO) -> list[Any]:
    """A row's number, and its values."""
    size, offset = _varint(page, offset)
    number, offset = _varint(page, offset)
    here, least = size, (PAGE - 12) * 32 // 255 - 23
    if size > PAGE - 35:  # the rest is in a chain of pages
        here = least + (size - least) % (PAGE - 4)
        here = here if here <= PAGE - 35 else least
    record, next_page = page[offset : offset + here], page[offset + here : offset + here + 4]
    for _ in range(min(-((here - size) // (PAGE - 4)), 100)):
        file.seek(max(int.from_bytes(next_page) - 1, 0) * PAGE)
        next_page, record = file.read(4), record + file.read(PAGE - 4)
    return [number, *_values(record)]


def _values(record: bytes) -> Iterator[object]:
    body, offset = _varint(record, 0)
    end_of_header = body
    while offset < end_of_header:
        kind, offset = _varint(record, offset)
        size = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)[kind] if kind < 12 else (kind - 12) // 2
        field, body = record[body : body + size], body + size
        if kind > 12 and kind % 2:
            yield field.decode()
        else:
            yield {0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(field, signed=True))


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    number = data[offset] & 127
    while data[offset] > 127:
        number, offset = number << 7 | data[offset + 1] & 127, offset + 1
    return number, offset + 1
