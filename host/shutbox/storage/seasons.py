"""Seasons. One ends at a match, not at a time, so they need no clock."""

import sqlite3
from typing import NamedTuple

from shutbox.referee.view import ranked
from shutbox.storage import log
from shutbox.storage.standings import SEASON, Standings, of_nights
from shutbox.table.notice import Refused
from shutbox.words import records as words


class Season(NamedTuple):
    number: int
    winners: list[str]  # as announced; a name that was removed since is empty
    closed: str  # the night, if the clock could be trusted


def current(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) + 1 FROM seasons").fetchone()[0])


def past(db: sqlite3.Connection) -> list[Season]:
    """The latest first."""
    found = db.execute("SELECT id, closed FROM seasons ORDER BY id DESC").fetchall()
    winners = "SELECT DISTINCT name FROM winners WHERE season = ? ORDER BY name"
    return [
        Season(number, [name for (name,) in db.execute(winners, [number])], closed)
        for number, closed in found
    ]


def standings_of(db: sqlite3.Connection, season: int) -> Standings:
    return of_nights(db, (f"{SEASON}{season}",))


def is_empty(db: sqlite3.Connection, season: int) -> bool:
    return not any(db.execute("SELECT 1 FROM standings WHERE night = ?", [f"{SEASON}{season}"]))


def leaders(db: sqlite3.Connection, season: int) -> list[str]:
    """Those who are level at the top. There are none until a match has been won."""
    placings = ranked(standings_of(db, season).placings)
    return [placing.name for rank, placing in placings if rank == 1 and placing.wins]


def close(db: sqlite3.Connection, season: int, closed: str) -> None:
    """A match that is still on counts for the next one."""
    if season != current(db):
        raise Refused(words.OUT_OF_DATE())
    if is_empty(db, season):
        raise Refused(words.EMPTY_SEASON())
    close_as(db, season, leaders(db, season), closed)


def close_as(db: sqlite3.Connection, season: int, winners: list[str], closed: str) -> None:
    (last,) = db.execute("SELECT id FROM matches WHERE is_over ORDER BY id DESC").fetchone()
    db.execute("INSERT INTO seasons VALUES (?, ?, ?)", (season, last, closed))
    db.executemany("INSERT INTO winners VALUES (?, ?)", [(season, name) for name in winners])
    details = {"season": season, "last_match": last, "names": winners, "closed": closed}
    log.append_correction(db, "season_closed", details)
