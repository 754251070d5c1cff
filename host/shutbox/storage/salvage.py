"""Making sound games out of damaged ones, in three layers.

1. The last good copy.
2. The log since that copy, played again. This makes every table, index and total anew.
3. Where the log has holes, what the damaged tables say.

So one bad page, wherever it is, costs no finished match.
"""

import contextlib
import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from shutbox import files
from shutbox.errors import Failure
from shutbox.game import Match, Rules
from shutbox.referee.sheet import Sheet, Started, entered
from shutbox.storage import (
    corrections,
    database,
    log,
    names,
    nights,
    regulars,
    removals,
    schema,
    seasons,
    standings,
    totals,
    wreck,
    writing,
)
from shutbox.storage.clock import Stamp
from shutbox.storage.database import GAMES

Spare = Callable[[Path], object]  # unpacks an earlier copy of the games into that folder
ALL = 2**62
_SCORES = """SELECT match, json_extract(details, '$.player'), json_extract(details, '$.round'),
    json_extract(details, '$.score') AS score FROM log
    WHERE type = 'turn_ended' AND json_valid(details) AND score IS NOT NULL"""


class Outcome(NamedTuple):
    kept: int  # finished matches
    lost: int | None  # None if nothing says how many there were


def salvage(
    damaged: Path, copies: Iterable[Spare], count: dict[str, Any], into: Path, before: int = ALL
) -> Outcome:
    """Writes the games `into` that file. `count` is what `database.count` last gave for them.

    Matches from number `before` on are left out, for a caller that has them in memory.
    """
    database.need_room(into.parent, 3 * database.size(damaged.parent))
    with files.scratch(into.parent) as parts:
        found = wreck.gathered(damaged, parts)
        with contextlib.closing(found.db), contextlib.closing(_base(copies, found.db, parts)) as db:
            db.execute("PRAGMA synchronous = OFF")
            outcome = _salvage(db, found, count, removals.asked(damaged.parent), before)
        files.flush(parts / GAMES)
        files.move(parts / GAMES, into)
    return outcome


def _base(copies: Iterable[Spare], found: sqlite3.Connection, parts: Path) -> sqlite3.Connection:
    """The first copy whose log agrees with ours. One from before a restore may not."""
    for copy in copies:
        with contextlib.suppress(Failure, sqlite3.Error, OSError):
            copy(parts)
            with contextlib.closing(database.open_copy(parts / GAMES)) as db:
                last = found.execute(
                    "SELECT seq, time, type FROM log WHERE seq <= ? ORDER BY seq DESC LIMIT 50",
                    [log.last_seq(db)],
                )
                same = "SELECT 1 FROM log WHERE seq = ? AND time IS ? AND type = ?"
                if all(db.execute(same, row).fetchone() for row in last):
                    break
    else:
        files.remove(parts / GAMES)
    with database.closed_on_error(database.open_copy(parts / GAMES)) as db:
        schema.migrate(db)
    return db


def _salvage(
    db: sqlite3.Connection,
    found: wreck.Wreck,
    count: dict[str, Any],
    removed: frozenset[str],
    before: int,
) -> Outcome:
    ruin, copied = found.db, log.last_seq(db)
    used = max(log.last_seq(ruin), copied)
    ever = "SELECT id FROM matches UNION SELECT match FROM log WHERE match"
    known = {match for each in (db, ruin) for (match,) in each.execute(ever) if match < before}
    for table, number in ("log", "match"), ("matches", "id"):
        ruin.execute(f"DELETE FROM {table} WHERE {number} >= ?", [before])

    corrections.make(db, names.forget_if_new, removed := removed | names.forgotten(ruin))
    is_whole, broken_off = _replay(db, ruin, copied, has_its_end=used >= count.get("seq", 0))
    with database.transaction(db):
        db.execute("DELETE FROM log WHERE seq > ?", [copied])
        rows = ruin.execute("SELECT * FROM log WHERE seq > ?", [copied])
        db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", rows)
        is_whole &= "log" in found.whole
        if removed or not is_whole:  # erasing leaves holes too, though only in the names
            broken_off = _take_from_the_tables(db, found, broken_off, only_names=is_whole)
        if log.last_match_number(db) in broken_off:
            writing.abandon_the_unfinished(db, None)
        db.executemany("DELETE FROM log WHERE match = ?", zip(broken_off))
        db.execute("DELETE FROM log WHERE match NOT IN (SELECT id FROM matches) AND match")
        sightings = ruin.execute("SELECT * FROM sightings")
        db.executemany("INSERT OR IGNORE INTO sightings VALUES (?, ?, ?, ?)", sightings)
        nights.bracket(db)
        for (name,) in [*ruin.execute("SELECT name FROM box"), [count.get("box")]][:1]:
            db.execute("UPDATE box SET name = ifnull(?, name)", [name])
        log.go_on_after(db, used)
        log.begin_a_history(db)
        _tell_what_the_log_lacks(db)
    if removed:  # what was read may be from before they were erased
        corrections.make(db, names.forget, removed)
        db.execute("VACUUM")

    present = {match for (match,) in db.execute("SELECT id FROM matches")} - broken_off
    expected = count.get("matches", 0) + (count.get("is_on", 0) and before == ALL)
    kept = database.count(db)["matches"] - len(broken_off)
    lost = max(len(known - present), expected - len(present))
    return Outcome(kept, lost if lost or count or found.whole & {"log", "matches"} else None)


def _replay(
    db: sqlite3.Connection, ruin: sqlite3.Connection, seq: int, has_its_end: bool
) -> tuple[bool, set[int]]:
    """What follows `seq`. Returns whether all went in, and the matches that broke off."""
    entries = log.last_match(db)
    sheet: Sheet | None = entries[-1].sheet if entries else None
    is_whole, broken_off = True, set[int]()
    rows = ruin.execute("SELECT seq, match, time, type, details FROM log WHERE seq > ?", [seq])
    for own_seq, match, time, kind, text in rows:
        if own_seq != (seq := seq + 1):
            is_whole, sheet, seq = False, None, own_seq
        try:
            details = json.loads(text)
            if event := log.event_from(kind, details):
                if not isinstance(event, Started) and match != log.last_match_number(db):
                    raise ValueError("its start is missing")
                entry = entered(sheet, event)
                night, *more = details.get("when", ["unknown"])
                with database.transaction(db):
                    writing.write(db, entry, Stamp(night, time, *more), match)
                sheet = entry.sheet
                is_whole &= "when" in details or not isinstance(event, Started)
                (broken_off.discard if entry.ended_match else broken_off.add)(match)
            elif not match:
                _correct_again(db, kind, details)
            elif kind == "match_ended":  # of one that the box gave up on, or that format 1 stored
                is_whole &= match not in broken_off
        except (*log.NOT_UNDERSTOOD, sqlite3.IntegrityError):
            is_whole, sheet = False, None if match else sheet
    if sheet and has_its_end and log.last_match_number(db) >= log.last_match_number(ruin):
        broken_off.discard(log.last_match_number(db))  # it is on
    return is_whole, broken_off


def _correct_again(db: sqlite3.Connection, kind: str, row: log.Details) -> None:
    match kind, row:
        case "renamed", {"names": [old, new]} if old and new:
            corrections.make(db, corrections.rename, old, new)
        case "merged", {"names": [old, new]} if old and new:
            corrections.make(db, corrections.merge, old, new)
        case "spelling_freed", {"names": [spelling, _own]} if spelling:
            corrections.make(db, corrections.free, spelling)
        case "struck_out" | "reinstated", {"in_match": match, "player": player}:
            corrections.make(db, corrections.strike, match, player, kind == "struck_out")
        case "season_closed", {"season": season}:
            corrections.make(db, seasons.close_as, season, row["names"], row.get("closed", ""))
        case "dated", {"in_match": first, "last_match": last, "to": night, "source": source}:
            corrections.make(db, corrections.move_to, first, last, night, source)


def _take_from_the_tables(
    db: sqlite3.Connection, found: wreck.Wreck, broken_off: set[int], only_names: bool
) -> set[int]:
    """They also show what a correction in a hole did. Returns the matches that still break off."""
    ruin, replayed = found.db, {match for (match,) in db.execute("SELECT id FROM matches")}

    def put(table: str, rows: list[Any]) -> None:
        for row in rows:
            db.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    own = {table: f"SELECT * FROM {table} WHERE match = ?" for table in ("seats", "turns")}
    told = Counter(dict(ruin.execute(f"SELECT match, count(*) FROM ({_SCORES}) GROUP BY match")))
    stored = """SELECT games.rules, title, is_over, winner, matches.*
        FROM matches JOIN games ON games.id = game"""
    for rules, title, is_over, winner, match, _game, *rest in ruin.execute(stored):
        seats, turns = (ruin.execute(query, [match]).fetchall() for query in own.values())
        seated, played = (len(db.execute(query, [match]).fetchall()) for query in own.values())
        players, turned = {seat[1] for seat in seats}, {turn[3] for turn in turns}
        has_its_seats = players >= {*range(1, max(seated, 1) + 1), *turned, winner or 1}
        has_its_turns = len(turns) >= max(played, told[match]) and (
            "turns" in found.whole or _make_a_match(rest[1], len(seats), turns, winner)
        )
        is_on = not is_over and match in replayed and match not in broken_off
        if only_names:  # a score that a bad sector has changed must not replace the log's
            put("seats", seats if has_its_seats and match in replayed and not is_on else [])
        elif has_its_seats and has_its_turns and not is_on:
            db.execute("INSERT OR IGNORE INTO games (rules, title) VALUES (?, ?)", (rules, title))
            (game,) = db.execute("SELECT id FROM games WHERE rules = ?", [rules]).fetchone()
            db.execute("DELETE FROM turns WHERE match = ?", [match])
            put("matches", [(match, game, *rest)])
            put("seats", seats)
            put("turns", [(None, *turn[1:]) for turn in turns])
            (broken_off.discard if is_over else broken_off.add)(match)
    for table in {"regulars", "seasons", "winners", "faces"} & found.whole:
        db.execute(f"DELETE FROM {table}")
        put(table, ruin.execute(f"SELECT * FROM {table}").fetchall())
    db.execute("DELETE FROM seasons WHERE last_match NOT IN (SELECT id FROM matches)")
    db.execute("DELETE FROM winners WHERE season NOT IN (SELECT id FROM seasons)")
    for (name,) in db.execute("SELECT DISTINCT regular FROM seats").fetchall():
        if (own_name := regulars.known_as(db, name)) != name:
            db.execute("UPDATE seats SET regular = ? WHERE regular = ?", (own_name, name))
    db.execute("CREATE TEMP TABLE in_order AS SELECT * FROM turns ORDER BY match, id")
    db.execute("DELETE FROM turns")
    db.execute(
        "INSERT INTO turns SELECT NULL, match, round, player, score, night, play FROM in_order"
    )
    db.execute("DELETE FROM tallies")
    db.execute("UPDATE progress SET reviewed = 0")  # the box does them again in its idle moments
    standings.recount_all(db)
    totals.recount_all(db)
    return broken_off


def _make_a_match(rules: str, seats: int, turns: list[Any], winner: int | None) -> bool:
    """Whether these scores, with none missing, end the match if it had a winner."""
    with contextlib.suppress(*log.NOT_UNDERSTOOD):
        match = Match.start(Rules(**json.loads(rules)), seats)
        for turn in turns:
            match = match.end_turn(turn[4])
        return match.is_over == bool(winner)
    return False


def _tell_what_the_log_lacks(db: sqlite3.Connection) -> None:
    """A reader that starts again must still hear of every turn and every result."""
    turns = db.execute(f"SELECT match, player, round, score FROM turns EXCEPT {_SCORES}")
    for match, player, round, score in turns.fetchall():
        details = {"player": player, "round": round, "score": score}
        log.append(db, match, None, [("turn_ended", details)])
    ends = db.execute(
        """SELECT id, winner FROM matches WHERE is_over
        AND id NOT IN (SELECT match FROM log WHERE type = 'match_ended' AND match)"""
    )
    for match, winner in ends.fetchall():
        log.append(db, match, None, [("match_ended", {"winner": winner})])
