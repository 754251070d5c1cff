"""Who is winning: each regular's results, added up by night as each match ends."""

import sqlite3
from datetime import date
from typing import NamedTuple

from shutbox.game import Player
from shutbox.referee.table import same_name
from shutbox.storage import log

ALL_NIGHTS, UNDATED = "all", ""
RANKING = "Most wins comes first. With equal wins, fewer matches is better, then more shut boxes."
# A night is stored as its date only if the clock could be trusted.
DATE_OF_NIGHT = "iif(turns.night GLOB '[0-9]*', turns.night, '')"


class Row(NamedTuple):
    name: str
    matches: int
    wins: int
    shuts: int
    tokens: int


def between(db: sqlite3.Connection, since: date | None, until: date | None) -> list[Row]:
    """With neither date, undated games count too. Best first."""
    nights = (str(since or date.min), str(until or date.max))
    found = db.execute(
        """SELECT name, sum(matches), sum(wins), sum(shuts), sum(tokens) FROM standings
        WHERE night BETWEEN ? AND ? GROUP BY name ORDER BY 3 DESC, 2, 4 DESC, name""",
        nights if since or until else (ALL_NIGHTS, ALL_NIGHTS),
    )
    return [Row(*row) for row in found]


def has_undated(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM standings WHERE night = ? LIMIT 1", [UNDATED]).fetchone())


def count(db: sqlite3.Connection, match: int) -> None:
    """Once, when it is over. Practice counts for nothing, and playing alone is no win."""
    rules, practice, winner = db.execute(
        "SELECT rules, practice, winner FROM matches WHERE id = ?", [match]
    ).fetchone()
    names = dict(db.execute("SELECT player, name FROM seats WHERE match = ?", [match]))
    turns = db.execute(
        f"SELECT player, score, {DATE_OF_NIGHT} FROM turns WHERE match = ? ORDER BY id", [match]
    ).fetchall()
    scores = {seat: [score for player, score, _night in turns if player == seat] for seat in names}
    tokens, night = _tokens(rules, scores, winner), turns[-1][2] if turns else UNDATED
    for seat, name in names.items():
        regular, won = name and _regular(db, name), seat == winner and len(names) > 1
        db.execute(
            "UPDATE seats SET regular = ?, won = ?, tokens = ? WHERE match = ? AND player = ?",
            (regular, won, tokens.get(seat, 0), match, seat),
        )
        if regular and not practice and (winner or scores[seat]):
            result = regular, won, scores[seat].count(0), tokens.get(seat, 0)
            db.executemany(
                """INSERT INTO standings VALUES (?, ?, 1, ?, ?, ?) ON CONFLICT DO UPDATE SET
                matches = matches + 1, wins = wins + excluded.wins,
                shuts = shuts + excluded.shuts, tokens = tokens + excluded.tokens""",
                [(night, *result), (ALL_NIGHTS, *result)],
            )


def _regular(db: sqlite3.Connection, name: str) -> str:
    """The name as it was first spelled."""
    db.execute("INSERT OR IGNORE INTO regulars VALUES (?, ?)", (same_name(name), name))
    return str(
        db.execute("SELECT name FROM regulars WHERE key = ?", [same_name(name)]).fetchone()[0]
    )


def _tokens(rules: str, scores: dict[int, list[int]], winner: int | None) -> dict[int, int]:
    if not (game := log.game_from(rules)) or winner not in scores:
        return {}
    seats, shut = dict.fromkeys(scores, Player()), scores[winner][-1:] == [0]
    return {seat: p.tokens for seat, p in game.rules.format.after_win(seats, winner, shut).items()}
