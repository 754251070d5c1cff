"""Whose games the league has, and how far it has read them.

A box has one history at a time. When a restore or a repair gives it another, the league drops the
old one and reads the new one from its start. So it always comes to hold what its boxes hold.
"""

import sqlite3

from shutbox.storage import database
from shutbox.storage.events import Mark

_TABLES = """
    CREATE TABLE histories (
        id INTEGER PRIMARY KEY,
        box TEXT NOT NULL,
        name TEXT NOT NULL,  -- as events give it
        is_over INTEGER NOT NULL DEFAULT 0,
        turns INTEGER NOT NULL DEFAULT 0,
        seq INTEGER NOT NULL DEFAULT 0,  -- all up to this event has been read
        time TEXT,
        UNIQUE (box, name)
    );
    CREATE TABLE counted (history INTEGER, seq INTEGER, PRIMARY KEY (history, seq)) WITHOUT ROWID;
    CREATE TABLE tellings (
        match INTEGER PRIMARY KEY,  -- in `matches`, where they are in the order of their ends
        history INTEGER NOT NULL,
        number INTEGER NOT NULL,  -- the box's own for the match
        began TEXT NOT NULL,
        ended TEXT NOT NULL,
        seq INTEGER NOT NULL,  -- of its end
        as_of INTEGER NOT NULL  -- it has the corrections up to this `seq`
    );
    CREATE INDEX tellings_by_history ON tellings (history, number);
    CREATE INDEX tellings_by_end ON tellings (ended, number);
    CREATE TABLE IF NOT EXISTS stale (name TEXT PRIMARY KEY) WITHOUT ROWID;  -- in `standings`
"""
# The first league knew no histories. What it had of a box stays until that box tells its own.
_FROM_THE_FIRST_LEAGUE = """
    INSERT INTO histories (box, name, turns)
        SELECT box, '', total(turns) FROM (SELECT box, turns FROM boxes
        UNION ALL SELECT DISTINCT box, 0 FROM results) GROUP BY box;
    INSERT OR IGNORE INTO counted SELECT id, counted_turns.seq
        FROM counted_turns JOIN histories USING (box);
    INSERT OR IGNORE INTO tellings SELECT match, id, number, began, results.time, results.seq, as_of
        FROM results JOIN histories USING (box) ORDER BY as_of DESC;
    UPDATE undated SET earliest = '', latest = '9';  -- another box's dates say nothing of them
    DROP TABLE boxes; DROP TABLE counted_turns; DROP TABLE results;
    DROP TABLE corrections; DROP TABLE removed;
"""


def set_up(db: sqlite3.Connection) -> None:
    if "histories" not in (tables := database.tables(db)):
        migration = _FROM_THE_FIRST_LEAGUE * ("results" in tables)
        db.executescript(f"BEGIN; {_TABLES} {migration} COMMIT;")


def turns(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT box, sum(turns) FROM histories GROUP BY box"))


def heard(
    db: sqlite3.Connection, box: str, name: str, has_a_twin: bool, is_live: bool = False
) -> int | None:
    """The history's id. None if it is over, unless its box has just answered for it."""
    known = "SELECT id, is_over FROM histories WHERE box = ? AND name = ?"
    id, is_over = db.execute(known, (box, name)).fetchone() or (None, False)
    if id and not is_live:
        return None if is_over else int(id)
    if not id:
        id = db.execute("INSERT INTO histories (box, name) VALUES (?, ?)", (box, name)).lastrowid
    db.execute("UPDATE histories SET is_over = 0 WHERE id = ? AND is_over", [id])
    others = "SELECT id FROM histories WHERE box = ? AND id != ? AND NOT is_over"
    for (other,) in () if has_a_twin else db.execute(others, (box, id)).fetchall():
        empty(db, other)
        db.execute("UPDATE histories SET is_over = 1 WHERE id = ?", [other])
    return id


def empty(db: sqlite3.Connection, history: int) -> None:
    own = "SELECT match FROM tellings WHERE history = ?"
    mark_stale(db, f"match IN ({own})", history)
    counting = db.execute(f"SELECT id FROM matches WHERE id IN ({own}) AND NOT practice", [history])
    for (match,) in counting.fetchall():
        for twin, _history in twins_of(db, match)[:1]:
            count_once(db, twin)
    for table, key in ("seats", "match"), ("turns", "match"), ("matches", "id"):
        db.execute(f"DELETE FROM {table} WHERE {key} IN ({own})", [history])
    for table in "tellings", "counted":
        db.execute(f"DELETE FROM {table} WHERE history = ?", [history])
    db.execute("UPDATE histories SET turns = 0, seq = 0, time = NULL WHERE id = ?", [history])


def twins_of(db: sqlite3.Connection, match: int) -> list[tuple[int, int]]:
    """The same match in other histories, of a box that was renamed or whose games were copied."""
    return db.execute(
        """SELECT other.match, other.history FROM tellings AS own
        JOIN tellings AS other USING (ended, number, began)
        WHERE own.match = ? AND other.history != own.history AND (ended != '' OR 1 = (
        SELECT count(DISTINCT name) FROM histories WHERE id IN (own.history, other.history)))""",
        [match],
    ).fetchall()


def count_once(db: sqlite3.Connection, match: int) -> None:
    """This telling of it counts. Its twins are kept as practice, which does not."""
    for each, is_spare in (match, 0), *((twin, 1) for twin, _history in twins_of(db, match)):
        changed = "UPDATE matches SET practice = :is_spare WHERE id = :id AND practice != :is_spare"
        if db.execute(changed, {"id": each, "is_spare": is_spare}).rowcount:
            mark_stale(db, "match = ?", each)


def mark_stale(db: sqlite3.Connection, seats: str, *values: int) -> None:
    named = f"SELECT regular FROM seats WHERE {seats} AND regular != ''"
    db.execute(f"INSERT OR IGNORE INTO stale {named}", values)


# How far each has been read


def marks(db: sqlite3.Connection, box: str) -> dict[str, Mark]:
    found = db.execute("SELECT name, seq, time FROM histories WHERE box = ? AND seq", [box])
    return {name: Mark(seq, time) for name, seq, time in found}


def read_up_to(db: sqlite3.Connection, history: int, mark: Mark) -> None:
    db.execute("UPDATE histories SET seq = ?, time = ? WHERE id = ?", (*mark, history))


def read_again(db: sqlite3.Connection, history: int, first_match: int, corrected_at: int) -> None:
    """From the first result that was told before this correction, and may be changed by it."""
    (stale,) = db.execute(
        """SELECT min(tellings.seq) FROM tellings JOIN histories ON id = history
        WHERE history = ? AND number >= ? AND as_of < ? AND tellings.seq <= histories.seq""",
        (history, first_match, corrected_at),
    ).fetchone()
    if stale:
        before = """SELECT seq, nullif(ended, '') FROM tellings WHERE history = ? AND seq < ?
            ORDER BY number DESC"""
        read_up_to(db, history, Mark(*db.execute(before, (history, stale)).fetchone() or ()))
