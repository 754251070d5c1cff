"""The owner's corrections. Each does at once what is quick, and lists the rest as chores.

They run inside the caller's transaction. The last chore of each is its row of the log, so no reader
hears of one that is half done.
"""

import sqlite3
from collections.abc import Callable, Iterator
from datetime import date

from shutbox.storage import chores, database, log, names, nights, regulars, standings, totals
from shutbox.storage.clock import Source
from shutbox.table.names import LONGEST_NAME, as_name, same_name
from shutbox.table.notice import Invalid, Refused
from shutbox.words import records as words


def remove(db: sqlite3.Connection, name: str) -> None:
    if not as_name(name):
        raise Invalid(words.NAME_LENGTH(count=LONGEST_NAME))
    names.forget(db, [names.digest(name)])


def rename(db: sqlite3.Connection, name: str, to: str) -> None:
    """The old spelling still counts for this regular, who may be waiting in the queue under it."""
    if not 0 < len(new := as_name(to)) <= LONGEST_NAME:
        raise Invalid(words.NAME_LENGTH(count=LONGEST_NAME))
    old = _known(db, name)
    if names.is_among(names.forgotten(db), new):
        raise Refused(words.WAS_REMOVED())
    if (other := regulars.behind(db, new)) not in (None, old):
        raise Refused(words.TAKEN(name=other))
    if new != old:
        db.execute("INSERT OR IGNORE INTO regulars VALUES (?, ?)", (same_name(new), old))
        db.execute("UPDATE standings SET name = ? WHERE name = ?", (new, old))
        _hand_over(db, old, new, "renamed")


def merge(db: sqlite3.Connection, name: str, into: str) -> None:
    old, new = _known(db, name), _known(db, into)
    if old == new:
        raise Refused(words.ALREADY_ONE())
    db.execute("DELETE FROM standings WHERE name = ?", [old])
    _hand_over(db, old, new, "merged")


def _hand_over(db: sqlite3.Connection, old: str, new: str, kind: str) -> None:
    regulars.hand_over(db, old, new)
    chores.add(db, "hand over", old, new)
    if kind == "merged":  # streaks cannot be added together
        chores.add(db, "recount", new)
    chores.add(db, "log", kind, {"names": [old, new]} | regulars.first_seat(db, old))


def free(db: sqlite3.Connection, spelling: str) -> None:
    """Whoever types this old spelling from now on is somebody else."""
    key, own = same_name(as_name(spelling)), _known(db, spelling)
    if key == same_name(own):
        raise Refused(words.OUT_OF_DATE())
    db.execute("DELETE FROM regulars WHERE key = ?", [key])
    chores.add(db, "log", "spelling_freed", {"names": [key, own]})


def strike(db: sqlite3.Connection, match: int, player: int, struck: bool) -> None:
    """Makes one player's part in a finished match count for nothing, or count again."""
    seat = db.execute(
        """SELECT regular, game FROM seats JOIN matches ON id = match
        WHERE match = ? AND player = ? AND is_struck != ? AND is_over AND NOT is_house""",
        (match, player, struck),
    ).fetchone()
    if not seat:
        raise Refused(words.OUT_OF_DATE())
    totals.tally(db, match, player, -1)  # this and the next pass over a seat that is struck
    db.execute(
        "UPDATE seats SET is_struck = ? WHERE (match, player) = (?, ?)", (struck, match, player)
    )
    totals.tally(db, match, player)
    totals.find_bests_again(db, seat[1:], _nights_of(db, match, match))
    if seat[0]:
        chores.add(db, "recount", seat[0])
    details = {"in_match": match, "player": player}
    chores.add(db, "log", "struck_out" if struck else "reinstated", details)


def give_a_date(db: sqlite3.Connection, night: str, to: date) -> None:
    if night not in (each.night for each in nights.undated(db)):
        raise Refused(words.OUT_OF_DATE())
    nights.give_a_date(db, night, str(to), Source.OWNER)
    chores.add(db, "bracket")


def _known(db: sqlite3.Connection, name: str) -> str:
    if not (regular := regulars.behind(db, as_name(name))):
        raise Refused(words.OUT_OF_DATE())
    return regular


def _nights_of(db: sqlite3.Connection, first: int, last: int) -> set[str]:
    found = db.execute(
        """SELECT night FROM turns WHERE match BETWEEN :first AND :last
        UNION SELECT night FROM matches WHERE id BETWEEN :first AND :last""",
        {"first": first, "last": last},
    )
    return {night for (night,) in found}


# The chores


def move_to(db: sqlite3.Connection, first: int, last: int, night: str, source: int) -> None:
    """Puts these matches in that night."""
    before, run = _nights_of(db, first, last), (first, last)
    db.execute(
        "UPDATE matches SET night = ?, source = ? WHERE id BETWEEN ? AND ?", (night, source, *run)
    )
    db.execute("UPDATE turns SET night = ? WHERE match BETWEEN ? AND ?", (night, *run))
    games = db.execute("SELECT DISTINCT game FROM matches WHERE id BETWEEN ? AND ?", run).fetchall()
    totals.find_bests_again(db, (game for (game,) in games), before | {night})
    for each in before | {night}:
        standings.recount_a_night(db, each)
    details = {"in_match": first, "last_match": last, "to": night, "source": source}
    log.append_correction(db, "dated", details)


def _bracket(db: sqlite3.Connection) -> None:
    """A stretch between two power cuts of one night is of that night."""
    between = [each for each in nights.undated(db) if each.earliest == each.latest]
    for each in between:
        nights.give_a_date(db, each.night, each.latest, Source.TABLE)
    if between:
        chores.add(db, "bracket")
    elif match := nights.bracket(db):
        log.append_correction(db, "dated", {"in_match": match})


def _void(db: sqlite3.Connection, match: int) -> None:
    seats = "SELECT player FROM seats WHERE match = ? AND NOT is_struck AND NOT is_house"
    for (player,) in db.execute(seats, [match]).fetchall():
        strike(db, match, player, True)


# One that gives an iterator is done a slice at a time, and may be begun again.
CHORES: dict[str, Callable[..., Iterator[None] | None]] = {
    "hand over": regulars.handing_over_seats,
    "recount": standings.recounting,
    "clear the log": names.clearing_the_log,
    "date": move_to,
    "bracket": _bracket,
    "void": _void,
    "log": log.append_correction,
}


def carrying_out(db: sqlite3.Connection) -> Iterator[None]:
    """Each step is one short transaction, and the box may write between any two."""
    try:
        while chore := chores.first(db):
            slices, is_done = None, False
            while not is_done:
                with database.transaction(db):
                    slices = slices or CHORES[chore[0]](db, *chore[1:]) or iter(())
                    if is_done := bool(next(slices, True)):
                        chores.strike_off_the_first(db)
                yield
    except log.NOT_UNDERSTOOD as error:
        raise database.Damaged(f"a chore cannot be done: {error!r}") from error


def make(db: sqlite3.Connection, correction: Callable[..., None], *values: object) -> None:
    """All of it, for a database that no box is playing on."""
    list(carrying_out(db))
    with database.transaction(db):
        correction(db, *values)
    list(carrying_out(db))
