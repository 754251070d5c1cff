"""Rows into records. No query here takes longer as turns pile up, but the export."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from typing import NamedTuple

from shutbox.game import Rules
from shutbox.game.pieces import FACES
from shutbox.odds.review import Expectations, review
from shutbox.referee.table import Game
from shutbox.referee.view import Best, Leaders
from shutbox.storage import database, log
from shutbox.storage.standings import DATE_OF_NIGHT
from shutbox.storage.writing import ALL_TIME, BESTS_KEPT


class Tally(NamedTuple):
    name: str
    matches: int
    wins: int
    turns: int
    mean_score: float | None
    boxes_shut: int
    given_away: float | None  # points per turn


class TurnRow(NamedTuple):
    match: int
    round: int
    player: int
    name: str
    rules: str
    score: int
    practice: bool
    night: str  # empty if the clock could not be trusted
    won: bool
    tokens: int


def games(db: sqlite3.Connection) -> dict[Game, int]:
    """Those whose rules this version can play."""
    found = db.execute("SELECT id, rules FROM games")
    return {game: id for id, text in found if (game := log.game_from(text))}


def leaders(db: sqlite3.Connection, game: int, tonight: tuple[str, ...]) -> Leaders:
    return Leaders(_bests(db, game, tonight), _bests(db, game, (ALL_TIME,)))


def _bests(db: sqlite3.Connection, game: int, nights: tuple[str, ...]) -> tuple[Best, ...]:
    """With the turns of the match that is on, for as long as that match can set records."""
    found = db.execute(
        """SELECT score, name FROM turns JOIN seats USING (match, player) WHERE turns.id IN (
            SELECT turn FROM bests WHERE game = :game AND night IN (:first, :last)
            UNION ALL
            SELECT id FROM turns WHERE (:first = '' OR night IN (:first, :last)) AND match = (
                SELECT id FROM matches WHERE id = (SELECT max(id) FROM matches)
                AND game = :game AND sets_records AND NOT is_over)
        ) AND NOT is_house ORDER BY score, turns.id LIMIT :kept""",
        {"game": game, "first": nights[0], "last": nights[-1], "kept": BESTS_KEPT},
    )
    return tuple(Best(*row) for row in found)


def tallies(db: sqlite3.Connection, game: int, most: int) -> list[Tally]:
    """By skill. Under ten turns a name may only have had easy choices, so it comes after."""
    found = db.execute(
        """SELECT name, matches, wins, turns, total / turns, shut, given_away / reviewed
        FROM tallies WHERE game = ?
        ORDER BY reviewed < 10, reviewed = 0, given_away / reviewed, wins DESC, name LIMIT ?""",
        (game, most),
    )
    return [Tally(*row) for row in found]


def faces(db: sqlite3.Connection) -> list[int]:
    counts = dict(db.execute("SELECT face, count FROM faces"))
    return [counts.get(face, 0) for face in FACES]


def turns(db: sqlite3.Connection) -> Iterator[TurnRow]:
    """Oldest first, one at a time."""
    found = db.execute(
        f"""SELECT turns.match, round, turns.player, iif(is_house, 'The House', name), preset,
        score, practice, {DATE_OF_NIGHT}, won, tokens FROM turns
        CROSS JOIN seats USING (match, player) CROSS JOIN matches ON matches.id = turns.match
        ORDER BY turns.id"""
    )
    return (
        TurnRow._make((*row, bool(practice), night, bool(won), tokens))
        for *row, practice, night, won, tokens in found
    )


AT_ONCE = 200  # turns, so that a throw never waits long behind them


def review_turns(db: sqlite3.Connection, solved: Callable[[Rules], Expectations | None]) -> bool:
    """Adds up the points that each name has given away, and says whether it has caught up.

    It stops at a turn whose rules are not solved yet.
    """
    turns = db.execute(
        """SELECT turns.id, game, games.rules, iif(sets_records, regular, ''), play FROM turns
        CROSS JOIN matches ON matches.id = turns.match CROSS JOIN games ON games.id = game
        CROSS JOIN seats USING (match, player)
        WHERE turns.id > (SELECT reviewed FROM progress) AND is_over ORDER BY turns.id LIMIT ?""",
        [AT_ONCE],
    ).fetchall()
    done, given = [], []
    for turn, game, rules, name, play in turns:
        with contextlib.suppress(*log.NOT_UNDERSTOOD):
            if name and (known := log.game_from(rules)) and not known.real_dice:
                if not (expected := solved(known.rules)):
                    break
                given.append((_given_away(known.rules, play, expected), game, name))
        done.append(turn)
    if done:
        with database.transaction(db):
            db.execute("UPDATE progress SET reviewed = ?", done[-1:])
            db.executemany(
                """UPDATE tallies SET given_away = given_away + ?, reviewed = reviewed + 1
                WHERE game = ? AND name = ?""",
                given,
            )
    return len(done) == len(turns) < AT_ONCE


def _given_away(rules: Rules, stored_play: str, expected: Expectations) -> float:
    play = log.play_from(stored_play)
    left = rules.flaps.difference(*(move for _dice, move in play))
    return review(rules, expected, left, play).choice
