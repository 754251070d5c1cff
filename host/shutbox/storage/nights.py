"""Which night a match belongs to, and finding the dates of nights that have none."""

import sqlite3
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from shutbox.storage import chores
from shutbox.storage.clock import Clock, Source, Stamp

PAUSE = 6 * 3600  # seconds without play, which end a night when there is no clock
NO_EARLIEST, NO_LATEST = "", "9"  # one sorts before every date, and the other after
IS_UNDATED = "night > ':'"  # as `date_of`, in SQL: such a night's name begins with a letter


def tonight(db: sqlite3.Connection, stamp: Stamp) -> str:
    """The name under which a match would be stored now."""
    if stamp.night:
        return stamp.night
    last = db.execute("SELECT id, night, boot, uptime FROM matches ORDER BY id DESC").fetchone()
    match, night, boot, uptime = last or (0, "", None, 0)
    goes_on = boot == stamp.boot and stamp.uptime < uptime + PAUSE and not date_of(night)
    return night if goes_on else _undated(match + 1)


def _undated(first_match: int) -> str:
    return f"undated {first_match:09}"


def date_of(night: str) -> str:
    """Empty if it has none."""
    return night if night.replace("-", "").isdecimal() else ""


class Undated(NamedTuple):
    night: str
    first_match: int
    earliest: str  # the dates on either side of it
    latest: str


def undated(db: sqlite3.Connection) -> list[Undated]:
    """Oldest first. A date counts as a side even if nobody played on it."""
    if not db.execute(f"SELECT 1 FROM matches WHERE {IS_UNDATED}").fetchone():
        return []
    found = db.execute(
        f"""SELECT min(id) AS place, night FROM matches GROUP BY night
        UNION ALL SELECT max(id), night FROM matches WHERE NOT {IS_UNDATED} GROUP BY night
        UNION ALL SELECT match + 0.5, night FROM sightings ORDER BY place, night"""
    ).fetchall()
    dates = [date_of(night) for _place, night in found]
    before, after = _carried_on(dates), _carried_on(dates[::-1])[::-1]
    return [
        Undated(night, place, earliest, latest or NO_LATEST)
        for (place, night), earliest, latest in zip(found, before, after, strict=True)
        if not date_of(night)
    ]


def _carried_on(dates: list[str]) -> list[str]:
    """Each gap takes the date before it."""
    last = ""
    return [last := each or last for each in dates]


def bracket(db: sqlite3.Connection) -> int | None:
    """Writes down what lies on either side of each. Returns the first match that this changes."""
    known, nights = set(db.execute("SELECT night, earliest, latest FROM undated")), undated(db)
    db.execute("DELETE FROM undated")
    rows = [(each.night, each.earliest, each.latest) for each in nights]
    db.executemany("INSERT INTO undated VALUES (?, ?, ?)", rows)
    changed = (each for each, row in zip(nights, rows, strict=True) if row not in known)
    return next((each.first_match for each in changed), None)


def note(db: sqlite3.Connection, night: str) -> None:
    """For a night that has just had a match."""
    if not date_of(night) and not any(db.execute("SELECT 1 FROM undated WHERE night = ?", [night])):
        sides = [(each.earliest, each.latest) for each in undated(db) if each.night == night]
        db.execute("INSERT INTO undated VALUES (?, ?, ?)", (night, *sides[0]))


def follow(db: sqlite3.Connection, clock: Clock) -> None:
    """Lists the chores that date what was played with no clock, or by a weaker source's."""
    stamp = clock.stamp()
    if date_of(stamp.night):
        tomorrow = str(date.fromisoformat(stamp.night) + timedelta(days=1))
        now = stamp._asdict() | {"tomorrow": tomorrow, "owner": Source.OWNER}
        is_overruled = f"""(boot = :boot AND source < :source)
            OR (source <= min(:source, :owner) AND night > :tomorrow AND NOT {IS_UNDATED})"""
        db.execute(f"DELETE FROM sightings WHERE {is_overruled}", now)
        db.execute(
            """INSERT OR IGNORE INTO sightings
            SELECT ifnull(max(id), 0), :night, :boot, :source FROM matches""",
            now,
        )
        overruled = f"SELECT id, night, boot, uptime FROM matches WHERE {is_overruled} ORDER BY id"
        for run in _runs(db.execute(overruled, now).fetchall(), clock, stamp):
            chores.add(db, "date", *run)
    if chores.first(db) or any(db.execute("SELECT 1 FROM undated")):
        chores.add(db, "bracket")


def _runs(
    matches: list[tuple[int, str, str, int]], clock: Clock, now: Stamp
) -> Iterator[tuple[int, int, str, int]]:
    """Of matches that follow one another: the first, the last, their night, and who says so."""

    def key(placed: tuple[int, tuple[int, str, str, int]]) -> tuple[int, bool, str]:
        place, (match, night, boot, uptime) = placed
        return (
            match - place,
            boot == now.boot,
            clock.night_at(uptime) if boot == now.boot else night,
        )

    for (_gap, is_known, night), run in groupby(enumerate(matches), key):
        ids = [match[0] for _place, match in run]
        dated = (night, now.source) if is_known else (_undated(ids[0]), Source.NONE)
        yield ids[0], ids[-1], *dated


def give_a_date(db: sqlite3.Connection, night: str, to: str, source: Source) -> None:
    first, last = db.execute(
        "SELECT min(id), max(id) FROM matches WHERE night = ?", [night]
    ).fetchone()
    chores.add(db, "date", first, last, to, source)
