"""The log: one row for each event, appended in order and never rewritten by play.

What a release wrote must always read back. A row that this version does not understand, perhaps
from a later one or under a rule that someone added, is kept and passed over.
"""

import contextlib
import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from functools import lru_cache
from typing import Any, assert_never

from shutbox.game import Rules
from shutbox.game.pieces import Dice, Flaps
from shutbox.odds.opponent import OPPONENTS
from shutbox.referee.sheet import (
    Abandoned,
    Began,
    Entry,
    Event,
    GaveUp,
    HadNoMove,
    Joined,
    LeftOut,
    Lowered,
    MadePractice,
    Named,
    Started,
    Stored,
    TableSet,
    Thrown,
    replayed,
)
from shutbox.table.knockout import HEAT_SIZES, KnockOut, Place
from shutbox.table.lineup import Lineup
from shutbox.table.table import ASSISTS, NO_NAMES, SEATS, Game, Standing, Table

VERSION = 1  # of a row's format
# What making sense of a stored row can raise.
NOT_UNDERSTOOD = ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError

Details = dict[str, Any]
ENVELOPE = "v", "box", "history", "seq", "match", "time", "type"

_NAMES = re.compile(r'"names":\[(?:"(?:[^"\\]|\\.)*",?)+\]')

_PLAIN: Details = {f.name: f.default for f in fields(Table) if isinstance(f.default, int | str)}


def append(
    db: sqlite3.Connection, match: int | None, time: str | None, rows: Iterable[tuple[str, Details]]
) -> None:
    db.executemany(
        "INSERT INTO log (v, match, time, type, details) VALUES (?, ?, ?, ?, ?)",
        ((VERSION, match, time, kind, _as_text(details)) for kind, details in rows),
    )


def append_correction(db: sqlite3.Connection, kind: str, details: Details) -> None:
    """It is part of no match. Names go under the key `names`, where `erase_names` finds them."""
    append(db, None, db.execute("SELECT now()").fetchone()[0], [(kind, details)])


def go_on_after(db: sqlite3.Connection, used: int) -> None:
    """For games that take the place of others, whose log had got that far.

    Every number that is missing is taken up, so that no reader's cursor is ahead of the log.
    """
    db.execute(
        """WITH RECURSIVE used (seq) AS (
            SELECT 1 WHERE :last UNION ALL SELECT seq + 1 FROM used WHERE seq < :last)
        INSERT OR IGNORE INTO log SELECT seq, :v, NULL, NULL, 'undone', '{}' FROM used""",
        {"last": used, "v": VERSION},
    )
    append_correction(db, "history_began", {})


def box_name(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT name FROM box").fetchone()[0])


def history(db: sqlite3.Connection) -> str:
    """It stays the same for as long as the games are only added to."""
    return str(db.execute("SELECT history FROM box").fetchone()[0])


def begin_a_history(db: sqlite3.Connection) -> str:
    """Tells every reader that what it has read before may no longer be so."""
    db.execute("UPDATE box SET history = lower(hex(randomblob(6)))")
    return history(db)


def has_just_begun_a_history(db: sqlite3.Connection) -> bool:
    """It may have nothing in it yet."""
    last = db.execute("SELECT type FROM log ORDER BY seq DESC").fetchone()
    return last in (None, ("history_began",))


def last_match_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT ifnull(max(id), 0) FROM matches").fetchone()[0])


def match_of_heat(db: sqlite3.Connection, place: Place) -> int | None:
    """The table is logged just before its match starts, and at each change until that ends."""
    tables = db.execute("SELECT seq, details FROM log WHERE type = 'table_set' ORDER BY seq DESC")
    started = "SELECT match FROM log WHERE type = 'match_started' AND seq <= ? ORDER BY seq DESC"
    for seq, text in tables:
        if _details(text).get("night", {}).get("on") == list(place):
            return next((match for (match,) in db.execute(started, [seq + 1])), None)
    return None


def last_seq(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT ifnull(max(seq), 0) FROM log").fetchone()[0])


def after(db: sqlite3.Connection, seq: int, most: int = 1000) -> list[Details]:
    """The events that follow this cursor, oldest first."""
    found = db.execute(
        """SELECT v, box.name, history, seq, match, time, type, details FROM log, box
        WHERE seq > ? ORDER BY seq LIMIT ?""",
        (seq, most),
    )
    return [_details(details) | dict(zip(ENVELOPE, row, strict=True)) for *row, details in found]


def last_match(db: sqlite3.Connection) -> list[Entry]:
    """The match that is on, or that ended last, replayed. Empty if it is not understood."""
    found = db.execute(
        """SELECT type, details FROM log WHERE v = ? AND match = (SELECT max(id) FROM matches)
        AND seq >= (SELECT max(seq) FROM log WHERE type = 'match_started') ORDER BY seq""",
        [VERSION],
    ).fetchall()
    is_over = db.execute("SELECT is_over FROM matches ORDER BY id DESC").fetchone() == (1,)
    with contextlib.suppress(*NOT_UNDERSTOOD):
        entries = replayed(filter(None, (event_from(kind, _details(text)) for kind, text in found)))
        if entries[-1].ended_match == is_over:  # or damage has taken some of its rows
            return entries
    return []


def last_table(db: sqlite3.Connection) -> TableSet | None:
    """Only one that came after the last match began can have taken that match's result down."""
    found = db.execute(
        """SELECT details, seq > (SELECT max(seq) FROM log WHERE type = 'match_started') FROM log
        WHERE v = ? AND seq = (SELECT max(seq) FROM log WHERE type = 'table_set')""",
        [VERSION],
    )
    for text, is_later in found.fetchall():
        with contextlib.suppress(*NOT_UNDERSTOOD):
            row = _details(text)
            shows_result = row["shows_result"] or not is_later
            lineup = _lineup_from(row["night"]) if "night" in row else Lineup()
            return TableSet(_table_from(row), _table_from(row["owners"]), shows_result, lineup)
    return None


def to_resume(entries: list[Entry], table: TableSet | None) -> Stored:
    sheet = entries[-1].sheet if entries else None
    is_shown = not table or table.shows_result
    return Stored(sheet if sheet and (sheet.match.player or is_shown) else None, table)


def keep_only_the_last(db: sqlite3.Connection) -> None:
    """Match and table, for a log that nobody else reads. The records have tables of their own."""
    db.execute(
        """DELETE FROM log WHERE seq < (SELECT max(seq) FROM log WHERE type = 'match_started')
        AND seq IS NOT (SELECT max(seq) FROM log WHERE type = 'table_set')"""
    )


def erase_names(
    db: sqlite3.Connection, is_unwanted: Callable[[str], bool], seq: int, most: int
) -> None:
    """In the rows after this cursor. It is the one rewrite: a removed name leaves no trace."""

    def without(part: Details) -> Details:
        if isinstance(names := part.get("names"), list):
            part["names"] = ["" if is_unwanted(str(name)) else name for name in names]
        return part

    found = db.execute(
        """SELECT seq, details FROM log WHERE seq > :seq AND seq <= :seq + :most
        AND instr(details, '"names":["')""",
        {"seq": seq, "most": most},
    )
    for row, text in found.fetchall():
        # To parse every row whole would take several times as long.
        lists = (_details(f"{{{part}}}").get("names", ()) for part in _NAMES.findall(text))
        if any(is_unwanted(name) for names in lists for name in names):
            erased = _as_text(_details(text, without))
            db.execute("UPDATE log SET details = ? WHERE seq = ?", (erased, row))


# Events as rows, and back


def rows_of(entry: Entry) -> Iterator[tuple[str, Details]]:
    """The event itself, then what followed from it, for readers who know no rules."""
    yield _row_of(entry.event, {"player": entry.player})
    if turn := entry.ended_turn:
        yield "turn_ended", {"player": turn.player, "round": turn.round, "score": turn.score}
    if entry.ended_match:
        yield "match_ended", {"winner": entry.sheet.match.winner}


def row_of_table(event: TableSet) -> tuple[str, Details]:
    more = {"owners": _table(event.owners), "shows_result": event.shows_result}
    more |= {"night": _lineup(event.lineup)} if event.lineup != Lineup() else {}
    return "table_set", _table(event.table) | more


def _row_of(event: Event, player: Details) -> tuple[str, Details]:
    match event:
        case Started(table, practice):
            return "match_started", _table(table) | {"practice": practice}
        case Thrown(dice):
            return "thrown", player | {"dice": dice}
        case Lowered(flaps):
            return "moved", player | {"flaps": flaps}
        case GaveUp():
            return "gave_up", player
        case Abandoned():
            return "abandoned", {}
        case Began():
            return "turn_began", player
        case HadNoMove():
            return "no_move", player
        case Joined():
            return "joined", {}
        case LeftOut(flaps, up, scores):
            return "left_out", {"flaps": flaps, "up": up, "scores": scores}
        case Named(names):
            return "named", {"names": _names(names)}
        case MadePractice():
            return "made_practice", {}
        case _:
            assert_never(event)


def event_from(kind: str, row: Details) -> Event | None:
    match kind:
        case "match_started":
            return Started(_table_from(row), bool(row["practice"]))
        case "thrown":
            return Thrown(tuple(row["dice"]))
        case "moved":
            return Lowered(frozenset(row["flaps"]))
        case "gave_up":
            return GaveUp()
        case "abandoned":
            return Abandoned()
        case "left_out":
            flaps, up = frozenset(map(int, row["flaps"])), frozenset(row.get("up", ()))
            return LeftOut(flaps, up, bool(row.get("scores", True)))
        case "turn_began":
            return Began()
        case "no_move":
            return HadNoMove()
        case "joined":
            return Joined()
        case "named":
            return Named(_names_from(row["names"]))
        case "made_practice":
            return MadePractice()
    return None


def _table(table: Table) -> Details:
    return vars(table) | {"rules": _fields(table.rules), "names": _names(table.names)}


def _table_from(row: Details) -> Table:
    """What a row lacks has its default, so a field can be added without a migration."""
    plain = {key: type(default)(row.get(key, default)) for key, default in _PLAIN.items()}
    rules, names = Rules(**row["rules"]), _names_from(row["names"])
    series = tuple(Standing(*map(int, standing)) for standing in row.get("series", ()))
    table = Table(str(row["preset"]), rules, names=names, series=series, **plain)
    is_sound = table.players in SEATS and table.opponent in OPPONENTS and table.assist in ASSISTS
    if not is_sound or table.first not in table.order or len(series) not in (0, table.seats):
        raise ValueError("no such table")
    return table


def _lineup(lineup: Lineup) -> Details:
    """Every list of names has the key `names`, where `erase_names` finds it."""
    row: Details = vars(lineup) | {"queue": [{"names": group} for group in lineup.queue]}
    if knockout := lineup.knockout:
        row["knockout"] = _fields(knockout) | {"game": _table(knockout.game)}
    return row


def _lineup_from(row: Details) -> Lineup:
    queue = tuple(tuple(map(str, group["names"])) for group in row["queue"])
    knockout = _knockout_from(row["knockout"]) if row["knockout"] else None
    on = (int(row["on"][0]), int(row["on"][1])) if row["on"] else None
    if any(len(group) not in SEATS for group in queue) or (
        on and not (knockout and on in knockout.heats)
    ):
        raise ValueError("no such line-up")
    marks = row.get("phones", [()] * len(queue))
    phones = tuple(tuple(map(str, phone)) for phone, _group in zip(marks, queue, strict=True))
    return Lineup(queue, knockout, on, bool(row["is_casual"]), bool(row["is_due"]), phones)


def _knockout_from(row: Details) -> KnockOut:
    names, draw = tuple(map(str, row["names"])), tuple(map(tuple, row["draw"]))
    drawn = sorted(entrant for heat in draw for entrant in heat)
    if not names or drawn != list(range(len(names))) or row["heat_size"] not in HEAT_SIZES:
        raise ValueError("no such draw")
    wins, no_shows = (frozenset(map(tuple, row[key])) for key in ("wins", "no_shows"))
    game, organiser = _table_from(row["game"]), str(row["organiser"])
    return KnockOut(game, organiser, row["heat_size"], names, draw, wins, no_shows)


def _names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Up to the last seat that has one."""
    return names[: max((seat for seat, name in enumerate(names, 1) if name), default=0)]


def _names_from(names: Iterable[object]) -> tuple[str, ...]:
    return (*map(str, names), *NO_NAMES)[: len(NO_NAMES)]


def _fields(of: Rules | KnockOut) -> Details:
    """`vars` would also give what they have cached."""
    return {field.name: getattr(of, field.name) for field in fields(of)}


def _as_text(details: Details) -> str:
    return json.dumps(details, default=sorted, separators=(",", ":"))


def _details(text: str, each_object: Callable[[Details], Details] | None = None) -> Details:
    with contextlib.suppress(*NOT_UNDERSTOOD):
        return dict(json.loads(text, object_hook=each_object))
    return {}


# Rules and turns as the tables of records hold them


def game_as_text(game: Game) -> str:
    """The table `games` finds equal ones by this text, so it must never change."""
    return json.dumps(
        _fields(game.rules) | ({"real_dice": True} if game.real_dice else {}), default=sorted
    )


@lru_cache(maxsize=256)
def game_from(text: str) -> Game | None:
    with contextlib.suppress(*NOT_UNDERSTOOD):
        keys = json.loads(text)
        real_dice = bool(keys.pop("real_dice", False))
        return Game(Rules(**keys), real_dice)
    return None


def play_as_text(play: Iterable[tuple[Dice, Flaps]]) -> str:
    """Each throw's faces, then the flaps that it lowered: "65:2,9 43:7 5:"."""
    steps = (("".join(map(str, dice)), ",".join(map(str, sorted(move)))) for dice, move in play)
    return " ".join(map(":".join, steps))


def play_from(text: str) -> list[tuple[Dice, Flaps]]:
    steps = (step.split(":") for step in text.split())
    return [
        (tuple(map(int, dice)), frozenset(map(int, filter(None, move.split(",")))))
        for dice, move in steps
    ]
