"""How a league reads a box's log: it asks, and gets one page.

The league says how far it has read each history that it knows under this box's name. The box goes
on from there in its own, or else from the start.
"""

import json
import sqlite3
from collections.abc import Callable, Mapping

from shutbox.storage import events, log
from shutbox.storage.events import Mark

PAGE = 200  # events


def question(id: int, marks: Mapping[str, Mark]) -> str:
    return json.dumps({"id": id, "marks": marks})


def answer(
    db: sqlite3.Connection, asked: bytes, box: str, run: str, fits: Callable[[str], bool]
) -> str | None:
    """`run` is made anew at each start, so one question with two answers shows two boxes."""
    history = log.history(db)
    try:
        fields = json.loads(asked)
        id, mark = int(fields["id"]), Mark(*fields["marks"].get(history, ()))
        is_lost = bool(mark.seq) and not events.has(db, history, mark)
        after = 0 if is_lost else int(mark.seq)
    except (*log.NOT_UNDERSTOOD, sqlite3.ProgrammingError):
        return None
    page = {"id": id, "run": run, "history": history, "after": after, "is_lost": is_lost}
    told = events.after(db, after, PAGE, box)
    while True:  # a broker may limit the size of a message
        text = json.dumps(page | {"as_of": log.last_seq(db), "events": told})
        if len(told) < 2 or fits(text):
            return text
        told = told[: len(told) // 2]
