"""Whether the games already are as a correction asks. If so it is a repeat, and no mistake."""

import sqlite3

from shutbox.storage import names, nights, regulars, seasons
from shutbox.table.names import as_name


def removed(db: sqlite3.Connection, name: str) -> bool:
    return names.is_among(names.forgotten(db), name) and not _regular(db, name)


def renamed(db: sqlite3.Connection, name: str, to: str) -> bool:
    return _regular(db, name) == as_name(to) != ""


def merged(db: sqlite3.Connection, name: str, into: str) -> bool:
    return bool(regular := _regular(db, name)) and regular == _regular(db, into)


def freed(db: sqlite3.Connection, spelling: str) -> bool:
    return not _regular(db, spelling)


def struck_out(db: sqlite3.Connection, match: int, player: int, struck: bool) -> bool:
    seat = "SELECT 1 FROM seats WHERE (match, player, is_struck) = (?, ?, ?)"
    return any(db.execute(seat, (match, player, struck)))


def closed(db: sqlite3.Connection, season: int) -> bool:
    return 0 < season < seasons.current(db)


def dated(db: sqlite3.Connection, night: str, to: str) -> bool:
    played = db.execute("SELECT 1 FROM matches WHERE night = ?", [nights.date_of(to)])
    return any(played) and night not in (each.night for each in nights.undated(db))


def _regular(db: sqlite3.Connection, name: str) -> str | None:
    return regulars.behind(db, as_name(name))
