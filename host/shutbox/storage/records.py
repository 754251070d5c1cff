"""Rows into records. No query here takes longer as turns pile up, but the export."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from typing import NamedTuple

from shutbox.game import PRESETS, Rules
from shutbox.game.pieces import FACES
from shutbox.odds.review import Expectations, review
from shutbox.referee.view import Best, Leaders
from shutbox.storage import database, log
from shutbox.storage.nights import IS_UNDATED
from shutbox.storage.totals import ALL_TIME, BESTS_KEPT
from shutbox.table.table import Game

DATE_OF_NIGHT = f"iif(turns.{IS_UNDATED}, '', turns.night)"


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
    practice: bool  # or struck out: either counts for nothing
    night: str  # empty if it has no date
    won: bool
    tokens: int


class Record(NamedTuple):
    """A turn, with what the owner needs to strike it out."""

    score: int
    name: str
    night: str  # empty if it has no date
    match: int
    player: int


def games(db: sqlite3.Connection) -> dict[Game, int]:
    """Those whose rules this version can play."""
    found = db.execute("SELECT id, rules FROM games")
    return {game: id for id, text in found if (game := log.game_from(text))}


def title(db: sqlite3.Connection, game: int) -> str | None:
    """Of the custom game that was last played by these rules, unless they are a preset's."""
    text, title = db.execute("SELECT rules, title FROM games WHERE id = ?", [game]).fetchone()
    presets = (rules.of_a_turn for rules in PRESETS.values())
    return None if (known := log.game_from(text)) and known.rules in presets else title


def leaders(db: sqlite3.Connection, game: int, tonight: str) -> Leaders:
    return Leaders(_bests(db, game, tonight), _bests(db, game, ALL_TIME))


def all_leaders(db: sqlite3.Connection, tonight: str) -> dict[Game, Leaders]:
    return {game: leaders(db, id, tonight) for game, id in games(db).items()}


def _bests(db: sqlite3.Connection, game: int, night: str) -> tuple[Best, ...]:
    """With the turns of the match that is on, for as long as that match can set records."""
    found = db.execute(
        """SELECT score, name FROM turns JOIN seats USING (match, player) WHERE turns.id IN (
            SELECT turn FROM bests WHERE game = :game AND night = :night
            UNION ALL
            SELECT id FROM turns WHERE :night IN ('', night) AND match = (
                SELECT id FROM matches WHERE id = (SELECT max(id) FROM matches)
                AND game = :game AND sets_records AND NOT is_over)
        ) AND NOT is_house ORDER BY score, turns.id LIMIT :kept""",
        {"game": game, "night": night, "kept": BESTS_KEPT},
    )
    return tuple(Best(*row) for row in found)


def kept_bests(db: sqlite3.Connection, game: int, night: str) -> list[Record]:
    """Of finished matches only."""
    found = db.execute(
        f"""SELECT bests.score, name, {DATE_OF_NIGHT}, match, player FROM bests
        CROSS JOIN turns ON id = turn CROSS JOIN seats USING (match, player)
        WHERE game = ? AND bests.night = ? ORDER BY bests.score, turn LIMIT ?""",
        (game, night, BESTS_KEPT),
    )
    return [Record(*row) for row in found]


def struck_out(db: sqlite3.Connection) -> list[Record]:
    """The best turn of each, the latest match first."""
    found = db.execute(
        f"""SELECT min(score), name, {DATE_OF_NIGHT}, match, player
        FROM seats INDEXED BY struck_seats JOIN turns USING (match, player)
        WHERE is_struck GROUP BY match, player ORDER BY match DESC"""
    )
    return [Record(*row) for row in found]


def tallies(db: sqlite3.Connection, game: int, most: int) -> list[Tally]:
    """By skill. Under ten turns a name may only have had easy choices, so it comes after."""
    found = db.execute(
        """SELECT name, matches, wins, turns, total / turns, shut, given_away / reviewed
        FROM tallies WHERE game = ? AND matches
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
        f"""SELECT turns.match, round, turns.player,
        CASE WHEN is_house THEN 'The House' WHEN name = '' THEN 'Player ' || player ELSE name END,
        preset, score, practice OR is_struck, {DATE_OF_NIGHT}, won, tokens FROM turns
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
        """SELECT turns.id, game, games.rules, sets_records AND regular != '', play FROM turns
        CROSS JOIN matches ON matches.id = turns.match CROSS JOIN games ON games.id = game
        CROSS JOIN seats USING (match, player)
        WHERE turns.id > (SELECT reviewed FROM progress) AND is_over ORDER BY turns.id LIMIT ?""",
        [AT_ONCE],
    ).fetchall()
    done, given = [], []
    for turn, game, rules, counts, play in turns:
        with contextlib.suppress(*log.NOT_UNDERSTOOD):
            if counts and (known := log.game_from(rules)) and not known.real_dice:
                if not (expected := solved(known.rules)):
                    break
                given.append((_given_away(known.rules, play, expected), game, turn))
        done.append(turn)
    if done:
        with database.transaction(db):
            db.execute("UPDATE progress SET reviewed = ?", done[-1:])
            db.executemany(  # by turn, as the owner may have changed its name meanwhile
                """UPDATE tallies SET given_away = given_away + ?, reviewed = reviewed + 1
                WHERE game = ? AND name = (
                    SELECT regular FROM turns JOIN seats USING (match, player) WHERE id = ?)""",
                given,
            )
    return len(done) == len(turns) < AT_ONCE


def _given_away(rules: Rules, stored_play: str, expected: Expectations) -> float:
    play = log.play_from(stored_play)
    left = rules.flaps.difference(*(move for _dice, move in play))
    return review(rules, expected, left, play).choice
