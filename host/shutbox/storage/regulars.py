"""The people behind the names. `same_name` says which spellings are one, and the owner may too."""

import sqlite3
from collections.abc import Iterator

from shutbox.game import Player
from shutbox.storage import log, totals
from shutbox.storage.chores import SLICE
from shutbox.table.names import same_name

RECENT_MATCHES, RECENT_NAMES = 200, 24


def recent(db: sqlite3.Connection) -> tuple[str, ...]:
    found = db.execute(
        """SELECT regular FROM seats WHERE match > (SELECT max(id) FROM matches) - ?
        AND regular != '' GROUP BY +regular  -- or SQLite would read the whole of its index
        ORDER BY max(match) DESC, regular LIMIT ?""",
        (RECENT_MATCHES, RECENT_NAMES),
    )
    return tuple(name for (name,) in found)


def behind(db: sqlite3.Connection, spelling: str) -> str | None:
    """Whom this spelling counts for."""
    found = db.execute("SELECT name FROM regulars WHERE key = ?", [same_name(spelling)])
    return next((name for (name,) in found), None)


def known_as(db: sqlite3.Connection, typed: str) -> str:
    """A newcomer becomes a regular, and is spelled from now on as they were today."""
    if typed:
        db.execute("INSERT OR IGNORE INTO regulars VALUES (?, ?)", (same_name(typed), typed))
    return behind(db, typed) or ""


def other_spellings(db: sqlite3.Connection, name: str) -> list[str]:
    others = "SELECT key FROM regulars WHERE name = ? AND key != ?"
    return [key for (key,) in db.execute(others, (name, same_name(name)))]


def search(db: sqlite3.Connection, part: str, most: int) -> list[str]:
    """Those with this in a spelling. The shortest come first, so any can be reached."""
    found = db.execute(
        """SELECT name FROM regulars WHERE instr(key, ?)
        GROUP BY name ORDER BY min(length(key)), name LIMIT ?""",
        (same_name(part), most),
    )
    return [name for (name,) in found]


def first_seat(db: sqlite3.Connection, name: str) -> log.Details:
    """How an event points to a regular without naming them."""
    found = db.execute("SELECT match, player FROM seats WHERE regular = ? ORDER BY match", [name])
    return dict(zip(("in_match", "player"), found.fetchone() or (), strict=False))


def seat(db: sqlite3.Connection, match: int) -> None:
    """Once it is over, notes whom each seat counts for, and what they won. Alone is no win."""
    rules, winner = db.execute("SELECT rules, winner FROM matches WHERE id = ?", [match]).fetchone()
    names = dict(db.execute("SELECT player, name FROM seats WHERE match = ?", [match]))
    last = "SELECT score FROM turns WHERE match = ? AND player = ? ORDER BY id DESC"
    players = dict.fromkeys(names, Player())
    if (game := log.game_from(rules)) and winner in names:
        is_shut = db.execute(last, (match, winner)).fetchone() == (0,)
        players = game.rules.format.after_win(players, winner, is_shut)
    for player, typed in names.items():
        own = known_as(db, typed)
        name = typed if same_name(typed) == same_name(own) else own  # the owner has corrected it
        db.execute(
            """UPDATE seats SET name = ?, regular = ?, won = ?, tokens = ?
            WHERE match = ? AND player = ?""",
            (name, own, player == winner and len(names) > 1, players[player].tokens, match, player),
        )


def hand_over(db: sqlite3.Connection, old: str, new: str) -> None:
    """All that is quickly done. The seats and the standings must follow. "" is nobody."""
    db.execute("UPDATE winners SET name = ? WHERE name = ?", (new, old))
    db.execute("UPDATE regulars SET name = ? WHERE name = ?", (new, old))
    db.execute("DELETE FROM regulars WHERE name = ''")
    totals.hand_over(db, old, new)


def handing_over_seats(db: sqlite3.Connection, old: str, new: str) -> Iterator[None]:
    some = """UPDATE seats SET name = :new, regular = :new WHERE (match, player) IN (
        SELECT match, player FROM seats WHERE regular = :old ORDER BY match DESC LIMIT :most)"""
    while db.execute(some, {"old": old, "new": new, "most": SLICE}).rowcount == SLICE:
        yield
