"""Removing a name. Only its digest stays, so that it cannot be typed again."""

import sqlite3
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache, partial

from shutbox.storage import chores, log, regulars
from shutbox.table.names import is_visible, same_name

LOG_ROWS = 2000  # that are searched in one slice


def digest(name: str) -> str:
    return _hashed(f" {same_name(name)}")  # with the space, it can equal none of format 3's


def _as_format_3_had_it(name: str) -> str:
    """A stored digest cannot be made again from its name."""
    return _hashed("".join(filter(is_visible, unicodedata.normalize("NFKC", name).casefold())))


def _hashed(text: str) -> str:
    import hashlib  # here, as it loads OpenSSL and most boxes never remove a name

    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def forgotten(db: sqlite3.Connection) -> frozenset[str]:
    return frozenset(digest for (digest,) in db.execute("SELECT digest FROM forgotten"))


def is_among(digests: frozenset[str], name: str) -> bool:
    return bool(name and digests and digests & {digest(name), _as_format_3_had_it(name)})


def unwanted(db: sqlite3.Connection) -> Callable[[str], bool]:
    return cache(partial(is_among, forgotten(db)))


def nearest(db: sqlite3.Connection, name: str) -> list[str]:
    stored = [name for (name,) in db.execute("SELECT DISTINCT name FROM seats")]
    return get_close_matches(name, stored, 3)


def matches_with(db: sqlite3.Connection, name: str) -> int:
    found = db.execute("SELECT name, count(*) FROM seats GROUP BY name")
    return sum(count for stored, count in found if same_name(stored) == same_name(name))


def forget(db: sqlite3.Connection, asked: Iterable[str]) -> None:
    """By their digests, and with every spelling that counts for them."""
    is_asked = partial(is_among, digests := frozenset(asked))
    known = db.execute("SELECT key, name FROM regulars").fetchall()
    people = {name for _key, name in known if is_asked(name)}
    keys = [key for key, name in known if name in people or is_asked(key)]
    db.executemany(
        "INSERT OR IGNORE INTO forgotten VALUES (?)", zip({*digests, *map(digest, keys)})
    )
    db.executemany("DELETE FROM regulars WHERE key = ?", zip(keys))
    erase_after(db, log.last_seq(db))
    for name in sorted(people):
        regulars.hand_over(db, name, "")
        db.execute("DELETE FROM standings WHERE name = ?", [name])
        chores.add(db, "hand over", name, "")
        chores.add(db, "log", "name_removed", regulars.first_seat(db, name))
    if not people:
        chores.add(db, "log", "name_removed", {})
    chores.add(db, "clear the log")


def forget_if_new(db: sqlite3.Connection, digests: frozenset[str]) -> None:
    if new := digests - forgotten(db):
        forget(db, new)


def erase_after(db: sqlite3.Connection, seq: int) -> None:
    """From the log's last few rows, and from the match that is on."""
    if forgotten(db):
        is_unwanted = unwanted(db)
        log.erase_names(db, is_unwanted, seq, LOG_ROWS)
        seats = "match = (SELECT max(id) FROM matches) AND regular = ''"
        for (name,) in db.execute(f"SELECT name FROM seats WHERE {seats}").fetchall():
            if is_unwanted(name):
                db.execute(f"UPDATE seats SET name = '' WHERE {seats} AND name = ?", [name])


def clearing_the_log(db: sqlite3.Connection) -> Iterator[None]:
    is_unwanted = unwanted(db)
    for seq in reversed(range(0, log.last_seq(db), LOG_ROWS)):
        log.erase_names(db, is_unwanted, seq, LOG_ROWS)
        yield
