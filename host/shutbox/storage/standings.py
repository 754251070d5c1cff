"""Who is winning: each regular's results, added up by night as each match ends."""

import sqlite3
from datetime import date
from typing import NamedTuple

from shutbox.game import Player
from shutbox.referee.table import same_name
from shutbox.referee.view import Placing
from shutbox.storage import log

ALL_NIGHTS = "all"  # sorts after every date, and before the name of an undated night
RECENT_MATCHES, RECENT_NAMES = 200, 24
# A night is stored as its date only if the clock could be trusted.
DATE_OF_NIGHT = "iif(turns.night GLOB '[0-9]*', turns.night, '')"


class Standings(NamedTuple):
    placings: list[Placing]  # best first
    leaves_out_undated: bool = False


def between(db: sqlite3.Connection, since: date | None, until: date | None) -> Standings:
    """With neither date, undated games count too."""
    if not since and not until:
        return of_nights(db, (ALL_NIGHTS,))
    nights = str(since or date.min), str(until or date.max)
    undated = db.execute("SELECT 1 FROM standings WHERE night > ? LIMIT 1", [ALL_NIGHTS])
    return Standings(_placings(db, "BETWEEN ? AND ? ORDER BY night", nights), any(undated))


def of_nights(db: sqlite3.Connection, tonight: tuple[str, ...]) -> Standings:
    """Games from before the clock was set come first."""
    return Standings(_placings(db, "IN (?, ?) ORDER BY night DESC", (tonight[0], tonight[-1])))


def _placings(db: sqlite3.Connection, which: str, nights: tuple[str, str]) -> list[Placing]:
    found = db.execute(
        f"""SELECT name, matches, wins, shuts, tokens, losses, first_run, best_run, last_run
        FROM standings WHERE night {which}""",
        nights,
    )
    placings: dict[str, Placing] = {}
    runs: dict[str, int] = {}  # that are still going
    for name, matches, wins, shuts, tokens, losses, first_run, best_run, last_run in found:
        so_far, run = placings.get(name, Placing(name, 0, 0, 0, 0, 0)), runs.get(name, 0)
        placings[name] = Placing(
            name,
            so_far.matches + matches,
            so_far.wins + wins,
            so_far.shuts + shuts,
            so_far.tokens + tokens,
            max(so_far.streak, best_run, run + first_run),
        )
        runs[name] = last_run if losses else run + wins
    return sorted(placings.values(), key=lambda one: (-one.wins, one.matches, -one.shuts, one.name))


def recent_names(db: sqlite3.Connection) -> tuple[str, ...]:
    found = db.execute(
        """SELECT regular FROM seats WHERE match > (SELECT max(id) FROM matches) - ?
        AND regular != '' GROUP BY regular ORDER BY max(match) DESC, regular LIMIT ?""",
        (RECENT_MATCHES, RECENT_NAMES),
    )
    return tuple(name for (name,) in found)


def count(db: sqlite3.Connection, match: int) -> None:
    """Once, when it is over. Practice counts for nothing, and playing alone is no win."""
    rules, practice, winner = db.execute(
        "SELECT rules, practice, winner FROM matches WHERE id = ?", [match]
    ).fetchone()
    names = dict(db.execute("SELECT player, name FROM seats WHERE match = ?", [match]))
    turns = db.execute(
        "SELECT player, score, night FROM turns WHERE match = ? ORDER BY id", [match]
    ).fetchall()
    scores = {seat: [score for player, score, _night in turns if player == seat] for seat in names}
    tokens, night = _tokens(rules, scores, winner), turns[-1][2] if turns else "unknown"
    for seat, name in names.items():
        regular, won = name and _regular(db, name), seat == winner and len(names) > 1
        db.execute(
            "UPDATE seats SET regular = ?, won = ?, tokens = ? WHERE match = ? AND player = ?",
            (regular, won, tokens.get(seat, 0), match, seat),
        )
        if regular and not practice and (winner or scores[seat]):
            lost = bool(winner) and seat != winner
            result = regular, won, scores[seat].count(0), tokens.get(seat, 0), lost, won, won, won
            db.executemany(
                """INSERT INTO standings VALUES (?, ?, 1, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                SET matches = matches + 1, wins = wins + excluded.wins,
                shuts = shuts + excluded.shuts, tokens = tokens + excluded.tokens,
                losses = losses + excluded.losses,
                first_run = first_run + iif(losses, 0, excluded.wins),
                best_run = max(best_run, last_run + excluded.wins),
                last_run = iif(excluded.losses, 0, last_run + excluded.wins)""",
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
