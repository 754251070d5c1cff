"""The log as anyone may read it. events.schema.json and docs/events.md describe it."""

import contextlib
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from shutbox.referee.sheet import Started
from shutbox.storage import log, names, nights

SCHEMA = Path(__file__).with_name("events.schema.json")

Event = dict[str, Any]

# What is told of each type of row. The rest, such as who is in the queue, stays in the box.
_FIELDS = {
    "thrown": ("player", "dice"),
    "moved": ("player", "flaps"),
    "turn_ended": ("player", "round", "score"),
    "match_ended": ("winner",),
    "left_out": ("flaps",),
    **dict.fromkeys(["turn_began", "no_move", "gave_up"], ("player",)),
    **dict.fromkeys(["named", "season_closed"], ("names",)),
    **dict.fromkeys(["renamed", "merged"], ("names", "in_match", "player")),
    **dict.fromkeys(["struck_out", "reinstated", "name_removed"], ("in_match", "player")),
    "dated": ("in_match",),
}


class Mark(NamedTuple):
    """A place in one history. The time shows up a file that was put back by hand."""

    seq: int = 0
    time: str | None = None


def has(db: sqlite3.Connection, history: str, mark: Mark) -> bool:
    found = db.execute("SELECT 1 FROM log WHERE seq = ? AND time IS ?", mark)
    return history == log.history(db) and any(found)


def after(db: sqlite3.Connection, seq: int, most: int, box: str = "") -> list[Event]:
    """`box` takes the place of the name that was made with the database."""
    # To erase a name from a long log takes a while, and it must not be told meanwhile.
    is_unwanted = names.unwanted(db)
    events = []
    for row in log.after(db, seq, most):
        event = {key: row[key] for key in log.ENVELOPE} | ({"box": box} if box else {})
        with contextlib.suppress(*log.NOT_UNDERSTOOD):
            event |= _without(is_unwanted, _fields(db, row))
        events.append(event)
    return events


def _fields(db: sqlite3.Connection, row: log.Details) -> Event:
    fields = {key: row[key] for key in _FIELDS.get(row["type"], ()) if key in row}
    if row["type"] == "match_ended":
        return fields | _result(db, row["match"], row["seq"])
    if row["type"] == "match_started" and isinstance(
        started := log.event_from("match_started", row), Started
    ):
        table = started.table
        return {
            "rules": table.preset,
            "names": table.names[: table.seats],
            "house": table.house_seat,
            "real_dice": table.real_dice,
            "practice": started.practice,
        }
    return fields


def _result(db: sqlite3.Connection, match: int, seq: int) -> Event:
    """All that the standings need, so that a reader can count a match from this one event."""
    rules, practice, night, earliest, latest, began = db.execute(
        """SELECT preset, practice, night, earliest, latest, (SELECT time FROM log
            WHERE type = 'match_started' AND seq < ? AND match = id ORDER BY seq DESC)
        FROM matches LEFT JOIN undated USING (night) WHERE id = ?""",
        (seq, match),
    ).fetchone()
    turns = db.execute(
        "SELECT player, score FROM turns WHERE match = ? ORDER BY id", [match]
    ).fetchall()
    seats = db.execute(
        """SELECT player, name, tokens, is_house, is_struck FROM seats
        WHERE match = ? ORDER BY player""",
        [match],
    )
    players = [
        {
            "name": name,
            "scores": [score for player, score in turns if player == seat],
            "tokens": tokens,
            "house": bool(is_house),
            "struck": bool(is_struck),
        }
        for seat, name, tokens, is_house, is_struck in seats
    ]
    told = {"rules": rules, "practice": bool(practice), "began": began}
    told |= {"night": nights.date_of(night), "players": players}
    if latest:
        told["between"] = [earliest, "" if latest == nights.NO_LATEST else latest]
    return told


def _without(is_unwanted: Callable[[str], bool], fields: Event) -> Event:
    if "names" in fields:
        fields["names"] = ["" if is_unwanted(name) else name for name in fields["names"]]
    for player in fields.get("players", ()):
        player["name"] = "" if is_unwanted(player["name"]) else player["name"]
    return fields
