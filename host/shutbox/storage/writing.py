"""Events into the log and the tables of records, inside the caller's transaction."""

import sqlite3
from collections import Counter

from shutbox.referee.sheet import (
    Entry,
    Joined,
    LeftOut,
    MadePractice,
    Named,
    Sheet,
    Started,
    TableSet,
    Thrown,
)
from shutbox.storage import chores, log, names, nights, regulars, standings, totals
from shutbox.storage.clock import Stamp
from shutbox.table.table import Game


def entries_written(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT total(entries) FROM progress").fetchone()[0])


def write(
    db: sqlite3.Connection, entry: Entry | TableSet, stamp: Stamp, number: int | None = None
) -> None:
    """`number` is for a match that starts, if it is not simply the next."""
    db.execute("UPDATE progress SET entries = entries + 1")
    before = log.last_seq(db)
    if isinstance(entry, TableSet):
        if entry.replayed and (heat := log.match_of_heat(db, entry.replayed)):
            chores.add(db, "void", heat)
        log.append(db, None, stamp.time, [log.row_of_table(entry)])
    else:
        _write_play(db, entry, stamp._replace(night=nights.tonight(db, stamp)), number)
    if isinstance(entry, TableSet) or isinstance(entry.event, Started | Named | Joined):
        names.erase_after(db, before)  # it may have been typed before it was removed
    if isinstance(entry, Entry) and entry.ended_match:
        table, winner = entry.sheet.table, entry.sheet.match.winner
        finish(db, log.last_match_number(db), winner, is_void=table.is_heat and not winner)


def _write_play(db: sqlite3.Connection, entry: Entry, stamp: Stamp, number: int | None) -> None:
    event, sheet = entry.event, entry.sheet
    if isinstance(event, Started):
        _start(db, sheet, stamp, number)
    match, rows = log.last_match_number(db), list(log.rows_of(entry))
    if isinstance(event, Started) or entry.ended_turn or entry.ended_match:
        when = stamp.night, *stamp[2:]
        rows[0][1]["when"] = when  # so that the log alone can make the tables again
        db.execute(
            "UPDATE matches SET (night, boot, uptime, source) = (?, ?, ?, ?) WHERE id = ?",
            (*when, match),
        )
        db.execute("UPDATE turns SET night = ? WHERE match = ?", (stamp.night, match))
        nights.note(db, stamp.night)
    log.append(db, match, stamp.time, rows)
    if isinstance(event, Started | Named | Joined):
        table = sheet.table
        seats = [(match, seat, table.names[seat - 1], 0) for seat in range(1, table.people + 1)]
        seats += [(match, table.seats, "", 1)] * table.has_house
        db.executemany(
            "REPLACE INTO seats (match, player, name, is_house) VALUES (?, ?, ?, ?)", seats
        )
    if isinstance(event, Started | LeftOut | MadePractice):
        marks = sheet.practice, sheet.sets_records, match
        db.execute("UPDATE matches SET practice = ?, sets_records = ? WHERE id = ?", marks)
    if isinstance(event, Thrown) and not sheet.practice:
        db.executemany(
            "INSERT INTO faces VALUES (?, ?) "
            "ON CONFLICT (face) DO UPDATE SET count = count + excluded.count",
            Counter(event.dice).items(),
        )
    if (turn := entry.ended_turn) and turn.score is not None:
        db.execute(
            "INSERT INTO turns (match, round, player, score, night, play) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (match, turn.round, turn.player, turn.score, stamp.night, log.play_as_text(turn.play)),
        )


def _start(db: sqlite3.Connection, sheet: Sheet, stamp: Stamp, number: int | None) -> None:
    abandon_the_unfinished(db, stamp.time)
    game, table = log.game_as_text(sheet.table.game), sheet.table
    db.execute(
        "INSERT INTO games (rules, title) VALUES (?, ?) "
        "ON CONFLICT (rules) DO UPDATE SET title = excluded.title",
        (game, table.title or None),
    )
    db.execute(
        "INSERT INTO matches (id, game, preset, rules) "
        "SELECT ?, id, ?, ? FROM games WHERE rules = ?",
        (number, table.preset, log.game_as_text(Game(table.rules)), game),
    )


def abandon_the_unfinished(db: sqlite3.Connection, time: str | None) -> None:
    """A match whose end was never written: the disk failed under it, or it was not understood."""
    last = "SELECT id FROM matches WHERE id = (SELECT max(id) FROM matches) AND NOT is_over"
    for (match,) in db.execute(last).fetchall():
        finish(db, match, None)
        log.append(db, match, time, [("match_ended", {"winner": None})])


def finish(db: sqlite3.Connection, match: int, winner: int | None, is_void: bool = False) -> None:
    """Only now are the names final, and is it known that no flap stuck and no hint was given."""
    db.execute("UPDATE matches SET is_over = 1, winner = ? WHERE id = ?", (winner, match))
    if is_void:  # a heat that is to be called again
        db.execute("UPDATE seats SET is_struck = 1 WHERE match = ?", [match])
    regulars.seat(db, match)
    standings.count(db, match)
    totals.count(db, match)
