"""The league's games. They are in a box's own tables, so a box's own code gives the standings.

No event depends on another: a turn is only counted, and `match_ended` holds its whole result, as it
stands when it is told. So they may come in any order, and any number of times. A correction only
says which results to read again.
"""

import sqlite3
from datetime import UTC, datetime, timedelta

from shutbox.league import histories
from shutbox.storage import nights, regulars, standings
from shutbox.storage.events import Event
from shutbox.table.names import LONGEST_NAME, as_name

IDS_IN_A_MS = 10**5
LATELY = timedelta(hours=12)  # an undated match that ended within this counts for tonight
CORRECTIONS = "renamed", "merged", "name_removed", "struck_out", "reinstated", "dated"


def tonight_undated(tonight: str) -> str:
    """The night of matches that seem to be tonight's. Like any undated one, it is in no month."""
    return f"undated {tonight}"


def take(db: sqlite3.Connection, history: int, event: Event, tonight: str, as_of: int = 0) -> None:
    """`as_of` is how far the box's log had got when it told this, if that is known."""
    kind, seq, first = event["type"], event["seq"], event.get("in_match", 0)
    if kind == "turn_ended" and event["score"] is not None:
        if db.execute("INSERT OR IGNORE INTO counted VALUES (?, ?)", (history, seq)).rowcount:
            db.execute("UPDATE histories SET turns = turns + 1 WHERE id = ?", [history])
    elif kind == "match_ended" and "players" in event and not event["practice"]:
        _take_result(db, history, event, tonight, max(seq, as_of))
    elif kind in CORRECTIONS:
        if kind == "name_removed":  # at once, as the box may be switched off next
            told = db.execute(
                """SELECT name FROM tellings JOIN seats USING (match)
                WHERE history = ? AND number = ? AND player = ? AND as_of < ?""",
                (history, first, event.get("player"), seq),
            )
            for (name,) in told.fetchall():
                _erase(db, history, name, first, seq)
        histories.read_again(db, history, first, seq)


def recount_one(db: sqlite3.Connection) -> bool:
    """Whether there was a name whose standings were out of date."""
    found = db.execute(
        "DELETE FROM stale WHERE name = (SELECT min(name) FROM stale) RETURNING name"
    )
    for (name,) in found.fetchall():
        db.execute("DELETE FROM standings WHERE name = ?", [name])
        db.execute("DELETE FROM regulars WHERE name = ?", [name])
        first = "SELECT name FROM seats WHERE regular = ? ORDER BY match LIMIT 1"
        for (spelling,) in db.execute(first, [name]).fetchall():  # as on a box
            if (own := regulars.known_as(db, spelling)) != name:
                db.execute("UPDATE seats SET regular = ? WHERE regular = ?", (own, name))
            standings.recount(db, own)
        return True
    return False


def _take_result(
    db: sqlite3.Connection, history: int, event: Event, tonight: str, as_of: int
) -> None:
    number, ends = event["match"] or 0, (event["began"] or "", event["time"] or "")
    told = "SELECT match, as_of FROM tellings WHERE history = ? AND number = ?"
    match, known_as_of = db.execute(told, (history, number)).fetchone() or (0, 0)
    if as_of <= known_as_of:
        return
    match = match or _add_match(db, event, tonight)
    row = match, history, number, *ends, event["seq"], as_of
    db.execute("REPLACE INTO tellings VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    changes = db.total_changes
    histories.count_once(db, match)
    _date(db, match, event)
    for seat, player in enumerate(event["players"], 1):
        _seat(db, match, seat, as_name(player["name"])[:LONGEST_NAME], player.get("struck", False))
    if db.total_changes != changes:
        histories.mark_stale(db, "match = ?", match)


def _seat(db: sqlite3.Connection, match: int, seat: int, name: str, is_struck: bool) -> None:
    place = "match = ? AND player = ?"
    for old in db.execute(f"SELECT name, is_struck FROM seats WHERE {place}", (match, seat)):
        if old != (name, is_struck):
            histories.mark_stale(db, place, match, seat)
            db.execute(
                f"UPDATE seats SET name = ?, regular = ?, is_struck = ? WHERE {place}",
                (name, regulars.known_as(db, name), is_struck, match, seat),
            )
    for twin, history in histories.twins_of(db, match) if not name else ():
        for (removed,) in db.execute(f"SELECT name FROM seats WHERE {place}", (twin, seat)):
            _erase(db, history, removed, 0, 2**62)


def _erase(db: sqlite3.Connection, history: int, name: str, first: int, before: int) -> None:
    if own := regulars.behind(db, name):
        db.execute("INSERT OR IGNORE INTO stale VALUES (?)", [own])
        db.execute(
            """UPDATE seats SET name = '', regular = '' WHERE regular = ? AND EXISTS (
                SELECT 1 FROM tellings WHERE tellings.match = seats.match
                AND history = ? AND number >= ? AND as_of < ?)""",
            (own, history, first, before),
        )


def _date(db: sqlite3.Connection, match: int, event: Event) -> None:
    earliest, latest = event.get("between", ("", ""))
    sides = earliest, latest or nights.NO_LATEST
    (old,) = db.execute("SELECT night FROM matches WHERE id = ?", [match]).fetchone()
    seems_to_be = old if old.count(" ") == 1 and not latest else None
    night = event["night"] or seems_to_be or "undated {} {}".format(*sides)
    if not event["night"]:
        db.execute("INSERT OR IGNORE INTO undated VALUES (?, ?, ?)", (night, *sides))
    if night != old:
        db.execute("UPDATE matches SET night = ? WHERE id = ?", (night, match))


def _add_match(db: sqlite3.Connection, event: Event, tonight: str) -> int:
    """With no names yet."""
    when, players = _moment(event["time"] or ""), event["players"]
    match, winner = _free_id(db, when), event["winner"]
    is_recent = when and abs(datetime.now(UTC) - when) < LATELY
    db.execute(
        "INSERT INTO matches (id, winner, night, is_over, game, preset, rules) "
        "VALUES (?, ?, ?, 1, 0, '', '')",
        (match, winner, tonight_undated(tonight) if is_recent else ""),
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
            "VALUES (?, ?, ?, ?, '', '')",
            [(match, index, seat, score) for index, score in enumerate(player["scores"], 1)],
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
