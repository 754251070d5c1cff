"""When to ask a box for more of its log, and from where. mqtt/catching_up.py is the box's side."""

import sqlite3
from math import inf
from random import randrange

from shutbox.components.mqtt import catching_up
from shutbox.league import histories, results
from shutbox.storage.events import Event, Mark

ASK_EVERY, ASK_AGAIN = 30.0, 5.0  # seconds after an answer; and after none
LATE_ANSWERS = 10  # questions
TWINS_SHOWN = 3 * ASK_EVERY


class Asker:
    """Takes in all that one box tells, by itself or when asked."""

    def __init__(self, box: str) -> None:
        self.due = -inf
        self.is_behind = False  # it is known that the box has more to tell
        self.twins_until = -inf  # two boxes have answered one question
        self._box = box
        self._asked = randrange(2**40)  # the last question's id, which is no other league's
        self._answered_by: dict[int, str] = {}

    def question(self, db: sqlite3.Connection, now: float) -> str:
        self._asked, self.due = self._asked + 1, now + ASK_AGAIN
        self._answered_by.pop(self._asked - LATE_ANSWERS, None)
        return catching_up.question(self._asked, histories.marks(db, self._box))

    def hear(self, db: sqlite3.Connection, event: Event, tonight: str, now: float) -> None:
        if history := histories.heard(db, self._box, event["history"], now < self.twins_until):
            results.take(db, history, event, tonight)
        if event["type"] in (*results.CORRECTIONS, "history_began"):
            self.due, self.is_behind = -inf, True

    def read(self, db: sqlite3.Connection, page: Event, tonight: str, now: float) -> None:
        id, box, name = page["id"], self._box, page["history"]
        if not self._asked - LATE_ANSWERS < id <= self._asked:
            return  # another league asked, with marks of its own
        if self._answered_by.setdefault(id, page["run"]) != page["run"]:
            self.twins_until = now + TWINS_SHOWN
        is_latest, has_a_twin = id == self._asked, now < self.twins_until
        if not (history := histories.heard(db, box, name, has_a_twin, is_live=is_latest)):
            return
        mark = histories.marks(db, box).get(name, Mark())
        if page["is_lost"] and is_latest and mark.seq and not has_a_twin:
            histories.empty(db, history)  # an older file has been put in the box by hand
            mark = Mark()
        if page["events"] and page["after"] == mark.seq:
            mark = Mark(page["events"][-1]["seq"], page["events"][-1]["time"])
            histories.read_up_to(db, history, mark)
        for event in page["events"]:
            results.take(db, history, event, tonight, page["as_of"])
        read_to = histories.marks(db, box).get(name, Mark()).seq
        if is_latest and self.due > -inf:
            self.is_behind = read_to < page["as_of"] and (
                bool(page["events"]) or page["after"] != read_to
            )
            self.due = -inf if self.is_behind else now + ASK_EVERY
