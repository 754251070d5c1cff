"""How a league reads a box's log: it asks, and gets one page.

The league names the marks up to which it has all. The box goes on from the furthest that is in its
own log, or else from the start. So a restored box, or a second one of that name, hides nothing.
"""

import json
import sqlite3
from collections.abc import Sequence

from shutbox.storage import events, log
from shutbox.storage.events import Mark

PAGE = 200  # events
MOST_MARKS = 4


def question(id: int, marks: Sequence[Mark]) -> str:
    return json.dumps({"id": id, "marks": marks})


def answer(db: sqlite3.Connection, asked: bytes, box: str, run: str) -> str | None:
    """`run` is made anew at each start, so one question with two answers shows two boxes."""
    try:
        fields = json.loads(asked)
        marks = [Mark(int(seq), time and str(time)) for seq, time in fields["marks"][:MOST_MARKS]]
        id, start = int(fields["id"]), max((m for m in marks if events.has(db, m)), default=Mark())
    except (*log.NOT_UNDERSTOOD, sqlite3.ProgrammingError):
        return None
    page = events.after(db, start.seq, PAGE, box)
    as_of = log.last_seq(db)  # names follow the corrections, so the league must not repeat those
    return json.dumps({"id": id, "run": run, "after": start, "as_of": as_of, "events": page})
