"""Listens to the boxes, and asks each for what it has missed."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from pathlib import Path
from random import randrange
from typing import Any

from shutbox.errors import Failure
from shutbox.league import messages, results
from shutbox.mqtt import catching_up
from shutbox.mqtt.connection import Connection
from shutbox.settings import Settings
from shutbox.settings.outside import BOX_NAME
from shutbox.storage import database, events
from shutbox.storage.events import Mark
from shutbox.words import notices, outside, troubles
from shutbox.worker import Worker

TOPICS = [f"shutbox/+/{name}" for name in ("status", "state", "event", "page")]
MOST_BOXES = 1000
MOST_WAITING = 50_000  # messages; older ones are dropped, and asked for again
BATCH_SECONDS, RECOUNT_SECONDS = 0.1, 0.05  # in one step, so that the page keeps up
SHOW_EVERY = 0.2  # seconds at least, as the whole summary goes to every page
ASK_EVERY, ASK_AGAIN = 30.0, 5.0  # seconds after an answer; and after none
DISK_RETRY = 2.0  # seconds
LATE_ANSWERS = 10  # questions
TWINS_SHOWN = 3 * ASK_EVERY


@dataclass
class Seen:
    """What is known of a box just now. None of it is stored."""

    is_online: bool = False
    table: dict[str, Any] | None = None
    refused: int = 0
    ask_at: float = -inf
    asked: int = field(default_factory=lambda: randrange(2**40))  # no other league's id
    answered_by: dict[int, str] = field(default_factory=dict)  # of the last few questions
    twins_until: float = -inf


class League(Worker):
    name, patience = "league", 3.0

    def __init__(self, settings: Settings, folder: Path, say: Callable[[str], None]) -> None:
        super().__init__()
        self.folder, self._settings, self._say = folder, settings, say
        self.summary: dict[str, Any] = {"boxes": []}  # replaced whole, so any thread may read it
        self.on_change: Callable[[], None] = lambda: None
        self._seen: dict[str, Seen] = {}
        self._refused, self._summed_at = 0, -inf
        self._turns: dict[str, int] = {}
        self._is_failing, self._retry_at = False, -inf
        self._opened = contextlib.ExitStack()
        self._open()
        session = f"shutbox-league-{events.box_name(self._db)}"
        self._connection = Connection(
            settings.mqtt,
            TOPICS,
            lambda: self.wake(),
            say,
            session=session,
            most_waiting=MOST_WAITING,
        )
        self._sum_up()

    def tonight(self) -> tuple[str, ...]:
        """The league has a network, so its clock is trusted."""
        return (str((datetime.now() - self._settings.night_ends).date()),)

    def _open(self) -> None:
        def connect() -> sqlite3.Connection:
            return self._opened.enter_context(contextlib.closing(database.connect(self.folder)))

        self._opened.close()
        self._opened.callback(database.lock(self.folder).close)
        try:
            self._db = connect()
            database.check(self._db)
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
            self._say(outside.LEAGUE_DAMAGED(path=database.set_aside(self.folder)))
            self._db = connect()
        # What a power cut undoes, the boxes still have.
        self._db.executescript(
            f"PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; {results.TABLES}"
        )
        self._files = database.identity(self.folder)
        self._has_erased = True  # the last run may have been cut off just after a removal
        self._turns = dict(self._db.execute("SELECT box, turns FROM boxes WHERE turns"))
        self._seen = {box: self._seen.get(box, Seen()) for box in (*self._turns, *self._seen)}
        for seen in self._seen.values():
            seen.ask_at = -inf

    def close(self) -> None:
        self._connection.close()
        self._opened.close()

    def step(self) -> float:
        connection = self._connection
        if connection.keep_up() or not connection.is_up:
            for seen in self._seen.values():
                seen.is_online = False  # until its retained status comes
        due = self._retry_at
        if time.monotonic() >= due:
            try:
                due = self._work()
            except (sqlite3.Error, OSError, Failure) as error:
                # What was not saved is asked for again, as its marks were not saved either.
                if not self._is_failing:
                    self._say(outside.LEAGUE_NOT_SAVING_IN(folder=self.folder, trouble=error))
                self._is_failing, self._files = True, ()
                due = self._retry_at = time.monotonic() + DISK_RETRY
        return min(due, connection.due, self._sum_up())

    def _work(self) -> float:
        if database.identity(self.folder) != self._files:  # they have been deleted, or have failed
            self._open()
        connection, db = self._connection, self._db
        changes = db.total_changes
        with database.transaction(db):
            until = time.monotonic() + BATCH_SECONDS
            while connection.inbox and time.monotonic() < until:
                message = connection.inbox.popleft()
                _shutbox, box, topic = message.topic.split("/")
                self._hear(box, topic, bytes(message.payload))
            until = time.monotonic() + RECOUNT_SECONDS
            while (is_stale := results.recount_one(db)) and time.monotonic() < until:
                pass
        if self._has_erased and not is_stale:
            self._has_erased = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        if self._is_failing and db.total_changes:
            self._is_failing = False
            self._say(troubles.SAVING_AGAIN())
        if db.total_changes != changes:
            self._turns = dict(db.execute("SELECT box, turns FROM boxes"))
        due = self._ask()
        return -inf if connection.inbox or is_stale else due

    def _hear(self, box: str, topic: str, payload: bytes) -> None:
        try:
            if not BOX_NAME.fullmatch(box) or (
                box not in self._seen and len(self._seen) >= MOST_BOXES
            ):
                raise ValueError("no place for this box")
            match topic:
                case "event":
                    self._take(messages.parsed(payload), box)
                case "page":
                    self._read_page(messages.page(payload), box)
                case "state" if payload:
                    table = messages.table(payload)
                    self._box(box).table = table
                case "status":
                    self._hear_status(payload, box)
        except ValueError:
            self._refuse(box)

    def _refuse(self, box: str) -> None:
        self._refused += 1
        if box in self._seen:
            self._seen[box].refused += 1

    def _box(self, box: str) -> Seen:
        if box not in self._seen:
            self._seen[box] = Seen()
        return self._seen[box]

    def _hear_status(self, status: bytes, box: str) -> None:
        if status not in (b"online", b"offline", b""):
            raise ValueError("no such status")
        seen = self._box(box)
        seen.is_online, seen.ask_at = status == b"online", -inf
        if not status:  # it has given that name up
            seen.table = None
            if not any(self._db.execute("SELECT 1 FROM boxes WHERE box = ? AND turns", [box])):
                del self._seen[box]

    def _take(self, value: object, box: str, as_of: int = 0) -> Mark:
        event = messages.event(value, box)
        self._box(box)
        results.take(self._db, event, self.tonight()[0], as_of)
        self._has_erased |= event["type"] == "name_removed"
        return Mark.of(event)

    # Catching up: see mqtt/catching_up.py

    def _ask(self) -> float:
        now, online = time.monotonic(), {b: s for b, s in self._seen.items() if s.is_online}
        for box, seen in online.items():
            if now >= seen.ask_at:
                seen.asked, seen.ask_at = seen.asked + 1, now + ASK_AGAIN
                question = catching_up.question(seen.asked, self._marks(box))
                self._connection.publish(f"shutbox/{box}/ask", question)
        return min((seen.ask_at for seen in online.values()), default=inf)

    def _marks(self, box: str) -> list[Mark]:
        found = self._db.execute("SELECT marks FROM boxes WHERE box = ?", [box])
        return [Mark(*mark) for (marks,) in found for mark in json.loads(marks)]

    def _read_page(self, page: dict[str, Any], box: str) -> None:
        seen, now, last = self._box(box), time.monotonic(), None
        for value in page["events"]:
            try:
                last = self._take(value, box, page["as_of"])
            except ValueError:
                self._refuse(box)
        if (
            not seen.asked - LATE_ANSWERS < page["id"] <= seen.asked
        ):  # another league asked, with its marks
            return
        if last:
            others = [mark for mark in self._marks(box) if mark not in (tuple(page["after"]), last)]
            marks = json.dumps([last, *others][: catching_up.MOST_MARKS])
            self._db.execute(
                "INSERT INTO boxes (box, marks) VALUES (?, ?) "
                "ON CONFLICT DO UPDATE SET marks = excluded.marks",
                (box, marks),
            )
        if (first := seen.answered_by.setdefault(page["id"], page["run"])) != page["run"]:
            if now > seen.twins_until:
                self._say(outside.TWINS(box=box))
            seen.twins_until = now + TWINS_SHOWN
        seen.answered_by = dict(list(seen.answered_by.items())[-LATE_ANSWERS:])
        if page["id"] == seen.asked and last and len(page["events"]) == catching_up.PAGE:
            seen.ask_at = -inf
        elif page["id"] == seen.asked and first == page["run"]:
            seen.ask_at = now + ASK_EVERY

    def _sum_up(self) -> float:
        now, trouble = time.monotonic(), self._connection.trouble
        if now < self._summed_at + SHOW_EVERY:
            return self._summed_at + SHOW_EVERY
        self._summed_at = now
        boxes = [
            {
                "box": box,
                "online": seen.is_online,
                "turns": self._turns.get(box, 0),
                "refused": seen.refused,
                "conflict": now < seen.twins_until,
                "table": seen.table,
            }
            for box, seen in sorted(self._seen.items())
        ]
        self.summary = {
            "boxes": boxes,
            "refused": self._refused,
            "trouble": trouble and notices.told(trouble),
            "saving": not self._is_failing,
        }
        self.on_change()
        return now + ASK_AGAIN
