"""Forgetting a name. Only its digest stays, so that it cannot be typed again."""

import sqlite3
import unicodedata
from difflib import get_close_matches
from functools import lru_cache, partial

from shutbox.referee.table import is_visible
from shutbox.storage import log


def digest(name: str) -> str:
    """The same however the name is capitalised, spaced or padded with what cannot be seen."""
    import hashlib  # here, as it loads OpenSSL and most boxes never forget a name

    plain = "".join(filter(is_visible, unicodedata.normalize("NFKC", name).casefold()))
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()


def forgotten(db: sqlite3.Connection) -> frozenset[str]:
    return frozenset(digest for (digest,) in db.execute("SELECT digest FROM forgotten"))


def is_among(digests: frozenset[str], name: str) -> bool:
    return bool(name and digests) and digest(name) in digests


def forget(db: sqlite3.Connection, name: str) -> int:
    """Returns in how many matches it had a seat. Their turns stay, with no name."""
    db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", [digest(name)])
    return erase(db)


def nearest(db: sqlite3.Connection, name: str) -> list[str]:
    stored = [name for (name,) in db.execute("SELECT DISTINCT name FROM seats")]
    return get_close_matches(name, stored, 3)


def erase(db: sqlite3.Connection) -> int:
    is_unwanted = lru_cache(4096)(partial(is_among, forgotten(db)))
    db.create_function("is_unwanted", 1, lambda name: is_unwanted(name.decode(errors="replace")))
    db.execute("PRAGMA secure_delete = ON")
    log.erase_names(db, is_unwanted)
    unwanted = "is_unwanted(CAST(name AS BLOB))"
    for table in "tallies", "regulars", "standings":
        db.execute(f"DELETE FROM {table} WHERE {unwanted}")
    erased = db.execute(f"UPDATE seats SET name = '', regular = '' WHERE {unwanted}")
    return erased.rowcount
