"""The league's games. They are in a box's own tables, so a box's own code gives the standings.

No event depends on another: a turn is only counted, and `match_ended` holds its whole result.
So they may come in any order, and any number of times.
"""

import sqlite3
from datetime import UTC, datetime, timedelta

from shutbox.referee.table import LONGEST_NAME, as_name, same_name
from shutbox.storage import names, standings
from shutbox.storage.events import Event

# An event is known by its time too, as a box that is restored to a new card uses numbers again.
TABLES = """
    CREATE TABLE IF NOT EXISTS boxes (
        box TEXT PRIMARY KEY,
        turns INTEGER NOT NULL DEFAULT 0,
        marks TEXT NOT NULL DEFAULT '[]'  -- up to which all of its log has been read
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS counted_turns (
        box TEXT, seq INTEGER, time TEXT, PRIMARY KEY (box, seq, time)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS results (
        match INTEGER,  -- in `matches`, where they are in the order of their ends
        box TEXT,  -- one that is renamed or copied tells of the same match under a second name
        number INTEGER,  -- the box's own for the match
        began TEXT,
        seq INTEGER,  -- of its end
        time TEXT,
        as_of INTEGER,  -- its names came with the corrections up to this `seq` made
        PRIMARY KEY (match, box),
        UNIQUE (number, began, box)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS corrections (
        box TEXT, seq INTEGER, time TEXT, type TEXT, old, new,  -- names, or a match and a player
        PRIMARY KEY (box, seq, time)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS removed (
        box TEXT, digest TEXT, PRIMARY KEY (box, digest)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS stale (name TEXT PRIMARY KEY) WITHOUT ROWID;  -- in `standings`
"""
IDS_IN_A_MS = 10**5
LATELY = timedelta(hours=12)  # an undated match that ended within this counts for tonight


def take(db: sqlite3.Connection, event: Event, tonight: str, as_of: int = 0) -> None:
    """`as_of` is how far the box's log had got when it told this, if that is known."""
    box, place = event["box"], (event["box"], event["seq"], event["time"] or "")
    match event["type"]:
        case "turn_ended" if event["score"] is not None:
            if db.execute("INSERT OR IGNORE INTO counted_turns VALUES (?, ?, ?)", place).rowcount:
                db.execute(
                    "INSERT INTO boxes (box, turns) VALUES (?, 1) "
                    "ON CONFLICT DO UPDATE SET turns = turns + 1",
                    [box],
                )
        case "match_ended" if "players" in event and not event["practice"]:
            _add_result(db, event, tonight, as_of)
        case "renamed" | "merged":
            _add_correction(db, (*place, "renamed", *_kept(db, box, event["names"])))
        case "struck_out" | "reinstated":
            _add_correction(db, (*place, event["type"], event["in_match"], event["player"]))
        case "name_removed":
            _remove(db, box, event["digests"])


def recount_one(db: sqlite3.Connection) -> bool:
    """Whether there was a name whose standings were out of date."""
    found = db.execute(
        "DELETE FROM stale WHERE name = (SELECT min(name) FROM stale) RETURNING name"
    )
    for (name,) in found.fetchall():
        standings.recount(db, name)
        if not any(db.execute("SELECT 1 FROM seats WHERE regular = ?", [name])):
            db.execute("DELETE FROM regulars WHERE name = ?", [name])
        return True
    return False


def _add_result(db: sqlite3.Connection, event: Event, tonight: str, as_of: int) -> None:
    box, seq, time = event["box"], event["seq"], event["time"] or ""
    which = event["match"] or 0, event["began"] or ""
    own = "SELECT match, time FROM results WHERE (number, began, box) = (?, ?, ?)"
    for known, ended in db.execute(own, (*which, box)).fetchall():
        # A match that was on when a backup was made can end twice. The first end counts.
        if ended < time or (ended == time and not as_of):
            return
        if ended > time:
            _drop(db, known)
    # Without a time, another box's match cannot be known to be the same.
    same = db.execute(
        """SELECT match FROM results WHERE (number, began, seq, time) = (?, ?, ?, ?)
        AND (time != '' OR box = ?) ORDER BY box = ? DESC""",
        (*which, seq, time, box, box),
    ).fetchall()
    match = same[0][0] if same else _add_match(db, event, tonight)
    row = match, box, *which, seq, time, max(seq, as_of)
    db.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    _name_seats(db, match, _kept(db, box, [player["name"] for player in event["players"]]))
    _correct(db, box, seq, match)


def _name_seats(db: sqlite3.Connection, match: int, players: list[str]) -> None:
    seats = db.execute("SELECT player, name FROM seats WHERE match = ? ORDER BY player", [match])
    for (seat, old), new in zip(seats.fetchall(), players, strict=False):
        if new != old:
            _regular(db, old)
            db.execute(
                "UPDATE seats SET name = ?, regular = ? WHERE match = ? AND player = ?",
                (new, _regular(db, new), match, seat),
            )


def _add_match(db: sqlite3.Connection, event: Event, tonight: str) -> int:
    """With no names yet."""
    time, players = event["time"] or "", event["players"]
    when = _moment(time)
    match, winner = _free_id(db, when), event["winner"]
    is_recent = when and abs(datetime.now(UTC) - when) < LATELY
    night = event["night"] or (tonight if is_recent else "unknown")
    db.execute(
        "INSERT INTO matches (id, winner, is_over, game, preset, rules) "
        "VALUES (?, ?, 1, 0, '', '')",
        (match, winner),
    )
    for seat, player in enumerate(players, 1):
        won = seat == winner and len(players) > 1
        db.execute(
            "INSERT INTO seats (match, player, name, regular, won, tokens) "
            "VALUES (?, ?, '', '', ?, ?)",
            (match, seat, won, player["tokens"]),
        )
        db.executemany(
            "INSERT INTO turns (match, round, player, score, night, play) "
            "VALUES (?, ?, ?, ?, ?, '')",
            [(match, at, seat, score, night) for at, score in enumerate(player["scores"], 1)],
        )
    return match


def _free_id(db: sqlite3.Connection, ended: datetime | None) -> int:
    """Streaks follow these, so they go by time. Matches with no time come first."""
    first = int(ended.timestamp() * 1000) * IDS_IN_A_MS if ended else 0
    last = first + IDS_IN_A_MS if ended else 10**12
    taken = db.execute("SELECT max(id) FROM matches WHERE id BETWEEN ? AND ?", (first, last - 1))
    return int(taken.fetchone()[0] or first) + 1


def _moment(time: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:
        return None
    return moment if moment.tzinfo and 1970 < moment.year < 4000 else None


def _drop(db: sqlite3.Connection, match: int) -> None:
    db.execute("INSERT OR IGNORE INTO stale SELECT regular FROM seats WHERE match = ?", [match])
    for table in "results", "seats", "turns":
        db.execute(f"DELETE FROM {table} WHERE match = ?", [match])
    db.execute("DELETE FROM matches WHERE id = ?", [match])


def _regular(db: sqlite3.Connection, name: str) -> str:
    """Whom a name counts for. Their standings are about to change."""
    if not name:
        return ""
    db.execute("INSERT OR IGNORE INTO regulars VALUES (?, ?)", (same_name(name), name))
    db.execute("INSERT OR IGNORE INTO stale VALUES (?)", [own := standings.regular(db, name) or ""])
    return own


# A box's corrections change only that box's results.


def _add_correction(db: sqlite3.Connection, row: tuple[str | int, ...]) -> None:
    if db.execute("INSERT OR IGNORE INTO corrections VALUES (?, ?, ?, ?, ?, ?)", row).rowcount:
        _correct(db, str(row[0]), int(row[1]))


def _correct(db: sqlite3.Connection, box: str, since: int, match: int | None = None) -> None:
    """Makes them from this place on, in order. A new result must not rename the others again."""
    later = "SELECT seq, type, old, new FROM corrections WHERE box = ? AND seq >= ? ORDER BY seq"
    for seq, kind, old, new in db.execute(later, (box, since)).fetchall():
        if kind == "renamed":
            _rename(db, box, old, new, seq, match)
            continue
        struck = db.execute(
            """UPDATE seats SET is_struck = ? WHERE player = ? AND match = (SELECT max(match)
            FROM results WHERE box = ? AND number = ? AND seq < ?) RETURNING name""",
            (kind == "struck_out", new, box, old, seq),
        )
        for (name,) in struck.fetchall():
            _regular(db, name)


def _rename(
    db: sqlite3.Connection, box: str, old: str, new: str, before: float, match: int | None = None
) -> None:
    if not old:
        return
    was = _regular(db, old)
    if was != new and same_name(old) == same_name(new):  # one regular has only one spelling
        db.execute("UPDATE regulars SET name = ? WHERE key = ?", (new, same_name(new)))
        db.execute("UPDATE seats SET regular = ? WHERE regular = ?", (_regular(db, new), was))
        return
    db.execute(
        """UPDATE seats SET name = ?, regular = ? WHERE regular = ? AND match = ifnull(?, match)
        AND EXISTS (
            SELECT 1 FROM results WHERE results.match = seats.match AND box = ? AND as_of < ?)""",
        (new, _regular(db, new), was, match, box, before),
    )


def _remove(db: sqlite3.Connection, box: str, digests: list[str]) -> None:
    removed = [(box, digest) for digest in digests]
    if not db.executemany("INSERT OR IGNORE INTO removed VALUES (?, ?)", removed).rowcount:
        return
    known = db.execute(
        """SELECT name FROM regulars UNION SELECT old FROM corrections WHERE type = 'renamed'
        UNION SELECT new FROM corrections WHERE type = 'renamed'"""
    )
    for (name,) in known.fetchall():
        if names.is_among(frozenset(digests), name):
            _rename(db, box, name, "", float("inf"))
            for key in "old", "new":
                db.execute(  # also where it told them under another name
                    f"""UPDATE corrections SET {key} = '' WHERE {key} = ?
                    AND (seq, time) IN (SELECT seq, time FROM corrections WHERE box = ?)""",
                    (name, box),
                )


def _kept(db: sqlite3.Connection, box: str, told: list[str]) -> list[str]:
    """As a box would keep these names, and empty for any that this box has removed."""
    found = db.execute("SELECT digest FROM removed WHERE box = ?", [box])
    removed, kept = (
        frozenset(digest for (digest,) in found),
        (as_name(each)[:LONGEST_NAME] for each in told),
    )
    return ["" if names.is_among(removed, name) else name for name in kept]
