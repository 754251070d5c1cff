"""Random matches and corrections, written straight into a database."""

import contextlib
from datetime import UTC, date, datetime, timedelta
from itertools import count

from shutbox.game import PRESETS
from shutbox.referee.sheet import Abandoned, Lowered, Started, Thrown, entered
from shutbox.storage import corrections, database, log, nights, seasons, writing
from shutbox.storage.clock import Stamp
from shutbox.table.notice import Refused
from shutbox.table.table import NO_NAMES, Table

SPELLINGS = ["Ana", "ANA", "Anna", "Bo", "Beau", "Cy", "Di", "Ed", "Flo", ""]
_SECONDS = count()


def _stamp(night):
    time = datetime(2020, 3, 1, tzinfo=UTC) + timedelta(seconds=next(_SECONDS))
    return Stamp(night, time.isoformat())


def play(db, chance, entries=None):
    """Goes on with the match that is on, or starts one. It stops at its end, or after `entries`."""
    last = log.last_match(db)
    entry = last[-1] if last and not last[-1].ended_match else None
    with database.transaction(db):
        for _ in range(entries) if entries else count():
            if entry:
                turn = entry.sheet.turn
                dice = tuple(chance.randint(1, 6) for _ in range(turn.rules.usual_dice(turn.open)))
                event = Lowered(turn.legal_moves[0]) if turn.legal_moves else Thrown(dice)
                entry = entered(entry.sheet, Abandoned() if chance.random() < 0.005 else event)
            else:
                preset = chance.choice(["classic", "pub", "three-rounds"])
                seats = (*chance.sample(SPELLINGS, 3), *NO_NAMES[3:])
                table = Table(preset, PRESETS[preset], chance.randint(1, 3), seats)
                entry = entered(None, Started(table, practice=chance.random() < 0.1))
            # Every third night has no date.
            night = (log.last_match_number(db) + isinstance(entry.event, Started)) // 4
            day = date(2020, 3, 1) + timedelta(days=3 * night)
            writing.write(db, entry, _stamp(f"night {night:03}" if night % 3 == 1 else str(day)))
            if entry.ended_match:
                break
        corrections.chores.add(db, "bracket")
    list(corrections.carrying_out(db))


def correct(db, chance, removals=1):
    """Returns whether it was allowed."""

    def name():
        return chance.choice(SPELLINGS[:-1])

    def seat(query):
        return chance.choice(db.execute(query).fetchall() or [(0, 0)])

    night = chance.choice([each.night for each in nights.undated(db)] or [""])
    choices = [
        (corrections.rename, name(), name()),
        (corrections.merge, name(), name()),
        (corrections.free, name()),
        (
            corrections.strike,
            *seat("SELECT match, player FROM bests JOIN turns ON id = turn"),
            True,
        ),
        (corrections.strike, *seat("SELECT match, player FROM seats WHERE is_struck"), False),
        (seasons.close, seasons.current(db), ""),
        (corrections.remove, name()),
        (corrections.give_a_date, night, date(2020, chance.randint(3, 4), 20)),
    ]
    with contextlib.suppress(Refused):
        corrections.make(db, *chance.choices(choices, [6, 3, 6, 8, 3, 2, removals, 2])[0])
        return True
    return False


def new_games(folder):
    folder.mkdir(parents=True, exist_ok=True)
    db = database.connect(folder)
    db.execute("PRAGMA synchronous = OFF")
    return db
