"""What the television tells the room between matches."""

import sqlite3

from shutbox.referee.view import Feat, Feats
from shutbox.storage import log, records

LOOKS_BACK = 1000  # turns, for the last shut box


def read(db: sqlite3.Connection, tonight: str) -> Feats:
    """A shut box is one for the room even in practice, but not when the house gets it."""
    shut = "turns CROSS JOIN seats USING (match, player) WHERE NOT (score OR is_house OR is_struck)"
    (count,) = db.execute(f"SELECT count(*) FROM {shut} AND night = ?", [tonight]).fetchone()
    (last,) = db.execute(
        f"SELECT max(id) FROM {shut} AND id > (SELECT max(id) FROM turns) - ?", [LOOKS_BACK]
    ).fetchone()
    best = """SELECT turn FROM bests WHERE game = ? AND night IN (?, '')
        ORDER BY night = '', score, turn LIMIT 1"""
    best_turns = {
        game: feat
        for game, id in records.games(db).items()
        for (turn,) in db.execute(best, (id, tonight)).fetchall()
        if (feat := _feat(db, turn, tonight))
    }
    return Feats(count, last and _feat(db, last, tonight), best_turns)


def _feat(db: sqlite3.Connection, turn: int, tonight: str) -> Feat | None:
    found = db.execute(
        f"""SELECT name, score, night = ?, {records.DATE_OF_NIGHT}, play
        FROM turns JOIN seats USING (match, player) WHERE id = ?""",
        (tonight, turn),
    )
    try:
        name, score, is_tonight, date, play = found.fetchone()
        return Feat(name, score, bool(is_tonight), date, tuple(log.play_from(play)))
    except log.NOT_UNDERSTOOD:
        return None
