"""The database's shape, as the steps that lead to it. A released step is never changed.

Order comes from row numbers alone: a Pi's wall clock jumps. What the leaderboard needs is kept
added up (`bests`, `tallies`, `faces`), so that its cost does not grow with the turns stored.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator

from shutbox.referee.sheet import replayed
from shutbox.storage import chores, log, nights, regulars, standings, totals
from shutbox.table.names import same_name

# Format 1's events were lists. These are the log's names for their kinds and their values.
_KINDS = {"gave up": "gave_up", "left out": "left_out", "made practice": "made_practice"}
_KINDS |= {"started": "match_started", "lowered": "moved"}
_KEYS = {
    "match_started": ("preset", "rules", "players", "names", "practice"),
    "thrown": ("dice",),
    "moved": ("flaps",),
    "left_out": ("flaps",),
    "named": ("names",),
}


def _from_format_1(db: sqlite3.Connection) -> None:
    _fill_the_log(db)
    for (match,) in db.execute("SELECT id FROM matches WHERE is_over ORDER BY id").fetchall():
        regulars.seat(db, match)
    # Names that differ only in case become one regular.
    spellings = db.execute(
        "SELECT DISTINCT regular, name FROM seats WHERE regular NOT IN ('', name)"
    )
    for regular, name in spellings.fetchall():
        totals.hand_over(db, name, regular)


def _from_format_3(db: sqlite3.Connection) -> None:
    """It told more spellings apart. Of two that are now one, the first to play stays."""
    spellings = db.execute(
        """SELECT key, name, (SELECT min(match) FROM seats WHERE regular = regulars.name) AS first
        FROM regulars ORDER BY first"""
    ).fetchall()
    # A person's own name comes before another's old spelling.
    spellings.sort(key=lambda row: same_name(row[0]) != same_name(row[1]))
    db.execute("DELETE FROM regulars")
    for key, name, _first in spellings:
        own = regulars.known_as(db, name)
        db.execute("INSERT OR IGNORE INTO regulars VALUES (?, ?)", (same_name(key), own))
        if own != name:
            regulars.hand_over(db, name, own)
            db.execute("UPDATE seats SET regular = ? WHERE regular = ?", (own, name))
    standings.recount_all(db)
    nights.bracket(db)
    if any(db.execute("SELECT 1 FROM forgotten")):  # a power cut may have stopped that
        chores.add(db, "clear the log")


def _fill_the_log(db: sqlite3.Connection) -> None:
    """Format 1 had no times, and events only for its last match.

    Of the other matches the log gets the outline. Their throws stay in `turns`.
    """
    matches = db.execute("SELECT id, preset, rules, practice, winner FROM matches ORDER BY id")
    for match, *start, winner in matches.fetchall()[:-1]:
        rows = [*_outline(db, match, *start), ("match_ended", {"winner": winner})]
        log.append(db, match, None, rows)
    (last,) = db.execute("SELECT max(id) FROM matches").fetchone()
    rows = [_row(text) for (text,) in db.execute("SELECT event FROM journal ORDER BY id")]
    with contextlib.suppress(*log.NOT_UNDERSTOOD):  # then they are kept as they are
        events = [log.event_from(*row) for row in rows]
        if all(events):
            rows = [row for entry in replayed(filter(None, events)) for row in log.rows_of(entry)]
    log.append(db, last, None, rows)
    db.execute("DROP TABLE journal")


def _outline(
    db: sqlite3.Connection, match: int, preset: str, rules: str, practice: int
) -> Iterator[tuple[str, log.Details]]:
    seats = db.execute("SELECT name FROM seats WHERE match = ? ORDER BY player", [match])
    names = [name for (name,) in seats]
    values = preset, _parsed(rules), len(names), names, bool(practice)
    yield "match_started", dict(zip(_KEYS["match_started"], values, strict=True))
    turns = "SELECT player, round, score FROM turns WHERE match = ? ORDER BY id"
    for player, round, score in db.execute(turns, [match]):
        yield "turn_ended", {"player": player, "round": round, "score": score}


def _row(text: str) -> tuple[str, log.Details]:
    match _parsed(text):
        case [str(old), *values] if len(values) == len(_KEYS.get(kind := _KINDS.get(old, old), ())):
            return kind, dict(zip(_KEYS.get(kind, ()), values, strict=True))
    return "unknown", {"text": str(text)}


def _parsed(text: str) -> object:
    with contextlib.suppress(*log.NOT_UNDERSTOOD):
        return json.loads(text)
    return text


# Each is a script, and what must be done in Python after it.
MIGRATIONS: list[tuple[str, Callable[[sqlite3.Connection], None] | None]] = [
    (
        """
    CREATE TABLE games (  -- the rules of a turn, as really played
        id INTEGER PRIMARY KEY,
        rules TEXT NOT NULL UNIQUE
    );
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        preset TEXT NOT NULL,
        rules TEXT NOT NULL,
        practice INTEGER NOT NULL DEFAULT 0,
        sets_records INTEGER NOT NULL DEFAULT 1,
        is_over INTEGER NOT NULL DEFAULT 0,
        winner INTEGER
    );
    CREATE TABLE seats (
        match INTEGER NOT NULL REFERENCES matches,
        player INTEGER NOT NULL,
        name TEXT NOT NULL,  -- empty if none was typed
        PRIMARY KEY (match, player)
    ) WITHOUT ROWID;
    CREATE TABLE turns (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        round INTEGER NOT NULL,
        player INTEGER NOT NULL,
        score INTEGER NOT NULL,
        night TEXT NOT NULL,
        play TEXT NOT NULL  -- each throw and its move: "65:2,9 43:7 5:"
    );
    CREATE INDEX turns_by_match ON turns (match);
    CREATE TABLE journal (  -- the events of the latest match
        id INTEGER PRIMARY KEY,
        event TEXT NOT NULL
    );
    CREATE TABLE progress (  -- one row
        entries INTEGER NOT NULL,  -- ever written
        reviewed INTEGER NOT NULL  -- the last turn that `tallies.given_away` has counted
    );
    INSERT INTO progress VALUES (0, 0);
    CREATE TABLE bests (
        game INTEGER NOT NULL REFERENCES games,
        night TEXT NOT NULL,  -- empty for all time
        score INTEGER NOT NULL,
        turn INTEGER NOT NULL REFERENCES turns,
        PRIMARY KEY (game, night, score, turn)
    ) WITHOUT ROWID;
    CREATE TABLE tallies (
        game INTEGER NOT NULL REFERENCES games,
        name TEXT NOT NULL,
        matches INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        total REAL NOT NULL,  -- digital scores would overflow an integer
        shut INTEGER NOT NULL,
        given_away REAL NOT NULL DEFAULT 0,
        reviewed INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, name)
    ) WITHOUT ROWID;
    CREATE INDEX tallies_by_skill
        ON tallies (game, reviewed < 10, reviewed = 0, given_away / reviewed, wins DESC);
    CREATE TABLE faces (face INTEGER PRIMARY KEY, count INTEGER NOT NULL);
    CREATE TABLE forgotten (digest TEXT PRIMARY KEY) WITHOUT ROWID;
    """,
        None,
    ),
    (
        """
    CREATE TABLE log (
        seq INTEGER PRIMARY KEY,  -- rises by one
        v INTEGER NOT NULL,  -- the row's format
        match INTEGER REFERENCES matches,
        time TEXT,  -- in UTC, as the machine's clock had it
        type TEXT NOT NULL,
        details TEXT NOT NULL  -- a JSON object
    );
    CREATE INDEX log_of_starts ON log (seq) WHERE type = 'match_started';
    CREATE INDEX log_of_tables ON log (seq) WHERE type = 'table_set';
    ALTER TABLE seats ADD COLUMN is_house INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN regular TEXT NOT NULL DEFAULT '';  -- these three once it is over
    ALTER TABLE seats ADD COLUMN won INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN tokens INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN title TEXT;  -- of the last custom game with these rules
    CREATE TABLE regulars (key TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE standings (
        night TEXT NOT NULL,  -- as in `turns`, or 'all'
        name TEXT NOT NULL,
        matches INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        shuts INTEGER NOT NULL,
        tokens INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        first_run INTEGER NOT NULL,  -- of wins; with the last, it joins streaks across nights
        best_run INTEGER NOT NULL,
        last_run INTEGER NOT NULL,
        PRIMARY KEY (night, name)
    ) WITHOUT ROWID;
    CREATE TABLE box (name TEXT NOT NULL);  -- one row: whose log this is
    INSERT INTO box VALUES (lower(hex(randomblob(6))));
    """,
        _from_format_1,
    ),
    (
        """
    ALTER TABLE seats ADD COLUMN is_struck INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE seasons (  -- those that are closed
        id INTEGER PRIMARY KEY,
        last_match INTEGER NOT NULL REFERENCES matches,
        closed TEXT NOT NULL  -- the night, or empty if the clock could not be trusted
    );
    CREATE TABLE winners (season INTEGER NOT NULL REFERENCES seasons, name TEXT NOT NULL);
    -- A season's standings are under '#' and its number. All games so far are in the first.
    INSERT INTO standings SELECT '#1', name, matches, wins, shuts, tokens, losses,
        first_run, best_run, last_run FROM standings WHERE night = 'all';
    -- With these, a correction reads only the rows that it concerns.
    CREATE INDEX struck_seats ON seats (match) WHERE is_struck;
    CREATE INDEX seats_by_regular ON seats (regular);
    CREATE INDEX turns_by_night ON turns (night);
    CREATE INDEX standings_by_name ON standings (name);
    CREATE INDEX regulars_by_name ON regulars (name);
    """,
        None,
    ),
    (
        """
    ALTER TABLE box ADD COLUMN history TEXT NOT NULL DEFAULT '';
    UPDATE box SET history = name;
    -- When it ended, or last had a score. Its turns have the same night.
    ALTER TABLE matches ADD COLUMN night TEXT NOT NULL DEFAULT 'unknown';
    ALTER TABLE matches ADD COLUMN boot TEXT NOT NULL DEFAULT '-';
    ALTER TABLE matches ADD COLUMN uptime INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN source INTEGER NOT NULL DEFAULT 4;  -- of the date
    UPDATE matches SET night = ifnull((SELECT night FROM turns WHERE match <= matches.id
        ORDER BY match DESC, turns.id DESC), 'unknown');
    CREATE INDEX matches_by_night ON matches (night);
    CREATE TABLE sightings (  -- dates that the clock knew, each with the last match before it
        match INTEGER NOT NULL,
        night TEXT NOT NULL,
        boot TEXT NOT NULL,
        source INTEGER NOT NULL,
        PRIMARY KEY (match, night)
    ) WITHOUT ROWID;
    CREATE TABLE undated (
        night TEXT PRIMARY KEY,
        earliest TEXT NOT NULL,  -- the dates on either side of it
        latest TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE chores (id INTEGER PRIMARY KEY, chore TEXT NOT NULL);
    """,
        _from_format_3,
    ),
]


class TooNew(sqlite3.Error):
    """A later shutbox wrote the database. It is whole, and must be left alone."""


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise TooNew(f"a newer shutbox wrote it, in format {version}")
    return version


def migrate(db: sqlite3.Connection, up_to: int | None = None) -> None:
    """Each step is one transaction, so a power cut leaves one version or the next."""
    for version in range(version_of(db), up_to or len(MIGRATIONS)):
        try:
            script, then = MIGRATIONS[version]
            db.executescript(f"BEGIN IMMEDIATE; {script}")
            if then:
                then(db)
            db.execute(f"PRAGMA user_version = {version + 1}")
            db.commit()
        finally:
            db.rollback()
