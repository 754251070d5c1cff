"""When to ask a box for more of its log, and from where. mqtt/catching_up.py is the box's side."""

import json
import sqlite3
from math import inf
from random import randrange
from typing import Any

from shutbox.mqtt import catching_up
from shutbox.storage.events import Mark

ASK_EVERY, ASK_AGAIN = 30.0, 5.0  # seconds after an answer; and after none
LATE_ANSWERS = 10  # questions
TWINS_SHOWN = 3 * ASK_EVERY


class Asker:
    def __init__(self, box: str) -> None:
        self.due = -inf
        self.twins_until = -inf  # two boxes have answered one question
        self._box = box
        self._asked = randrange(2**40)  # the last question's id, which is no other league's
        self._answered_by: dict[int, str] = {}

    def question(self, db: sqlite3.Connection, now: float) -> str:
        self._asked, self.due = self._asked + 1, now + ASK_AGAIN
        self._answered_by.pop(self._asked - LATE_ANSWERS, None)
        return catching_up.question(self._asked, self._marks(db))

    def answered(
        self, db: sqlite3.Connection, page: dict[str, Any], last: Mark | None, now: float
    ) -> None:
        """`last` is the page's last event, which has been counted in this transaction."""
        id = page["id"]
        if not self._asked - LATE_ANSWERS < id <= self._asked:
            return  # another league asked, with marks of its own
        if last:
            others = [mark for mark in self._marks(db) if mark not in (tuple(page["after"]), last)]
            db.execute(
                "INSERT INTO boxes (box, marks) VALUES (?, ?) "
                "ON CONFLICT DO UPDATE SET marks = excluded.marks",
                (self._box, json.dumps([last, *others][: catching_up.MOST_MARKS])),
            )
        if is_twin := self._answered_by.setdefault(id, page["run"]) != page["run"]:
            self.twins_until = now + TWINS_SHOWN
        if id == self._asked and last and len(page["events"]) == catching_up.PAGE:
            self.due = -inf
        elif id == self._asked and not is_twin:
            self.due = now + ASK_EVERY

    def _marks(self, db: sqlite3.Connection) -> list[Mark]:
        found = db.execute("SELECT marks FROM boxes WHERE box = ?", [self._box])
        return [Mark(*mark) for (marks,) in found for mark in json.loads(marks)]
