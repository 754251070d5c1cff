"""Forgetting a name. Only its digest stays, so that it cannot be typed again."""

import sqlite3
import unicodedata
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, lru_cache, partial

from shutbox.referee.table import is_visible
from shutbox.storage import database, log

# How much is searched at a time. It is far more than a box plays before it hears of a change.
LOG_ROWS, MATCHES = 20_000, 500

_is_visible = lru_cache(1024)(is_visible)


def digest(name: str) -> str:
    """The same however the name is capitalised, spaced or padded with what cannot be seen."""
    import hashlib  # here, as it loads OpenSSL and most boxes never forget a name

    plain = "".join(filter(_is_visible, unicodedata.normalize("NFKC", name).casefold()))
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()


def forgotten(db: sqlite3.Connection) -> frozenset[str]:
    return frozenset(digest for (digest,) in db.execute("SELECT digest FROM forgotten"))


def is_among(digests: frozenset[str], name: str) -> bool:
    return bool(name and digests) and digest(name) in digests


def nearest(db: sqlite3.Connection, name: str) -> list[str]:
    stored = [name for (name,) in db.execute("SELECT DISTINCT name FROM seats")]
    return get_close_matches(name, stored, 3)


def forget(db: sqlite3.Connection, name: str) -> int:
    """With every spelling that counts for it. Returns how many seats are left with no name.

    The search of the whole log comes last and holds no lock, so the name goes at once and a box
    plays on. If the power is cut during it, the next name's search finishes the work.
    """
    regulars = db.execute("SELECT key, name FROM regulars").fetchall()
    asked = partial(is_among, frozenset({digest(name)}))
    digests = frozenset({digest(name), *(digest(key) for key, own in regulars if asked(own))})
    keys = [(key,) for key, _own in regulars if is_among(digests, key)]
    owns = {own for _key, own in regulars if is_among(digests, own)}
    with database.transaction(db):
        db.executemany("INSERT OR IGNORE INTO forgotten VALUES (?)", [(one,) for one in digests])
        db.executemany("DELETE FROM regulars WHERE key = ?", keys)
        log.append_correction(db, "name_removed", {"digests": digests})
        seats = sum(_erase_regular(db, own) for own in owns) + erase(db)
    is_unwanted = unwanted(db)
    for seq in range(0, log.last_seq(db), LOG_ROWS):
        if rows := log.naming(db, is_unwanted, seq, LOG_ROWS):
            with database.transaction(db):
                log.erase_names(db, is_unwanted, rows)
    return seats


def erase(db: sqlite3.Connection) -> int:
    """From the latest matches, which a box may have written while a name was being forgotten."""
    is_unwanted = unwanted(db)
    db.execute("PRAGMA secure_delete = ON")
    rows = log.naming(db, is_unwanted, log.last_seq(db) - LOG_ROWS, LOG_ROWS)
    log.erase_names(db, is_unwanted, rows)
    latest = db.execute(
        """SELECT DISTINCT iif(regular = '', name, regular) FROM seats
        WHERE match > (SELECT max(id) FROM matches) - ?""",
        [MATCHES],
    )
    return sum(_erase_regular(db, name) for (name,) in latest.fetchall() if is_unwanted(name))


def unwanted(db: sqlite3.Connection) -> Callable[[str], bool]:
    return cache(partial(is_among, forgotten(db)))


def _erase_regular(db: sqlite3.Connection, name: str) -> int:
    db.execute("DELETE FROM tallies WHERE game IN (SELECT id FROM games) AND name = ?", [name])
    for table in "regulars", "standings":
        db.execute(f"DELETE FROM {table} WHERE name = ?", [name])
    db.execute("UPDATE winners SET name = '' WHERE name = ?", [name])
    return db.execute(
        """UPDATE seats SET name = '', regular = ''
        WHERE regular = :name OR (match = (SELECT max(id) FROM matches) AND name = :name)""",
        {"name": name},
    ).rowcount
