"""Listens to the boxes, and asks each for what it has missed."""

import contextlib
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from math import inf
from pathlib import Path
from typing import Any

from shutbox.components.mqtt.connection import Connection
from shutbox.components.mqtt.settings import BOX_NAME, MqttSettings
from shutbox.errors import Failure
from shutbox.league import histories, messages, results, words
from shutbox.league.asking import Asker
from shutbox.settings import Settings
from shutbox.storage import database, log
from shutbox.storage.events import Event
from shutbox.words import notices, troubles
from shutbox.worker import Worker

TOPICS = [f"shutbox/+/{name}" for name in ("status", "state", "event", "page")]
MOST_BOXES = 1000
MOST_WAITING = 50_000  # messages; older ones are dropped, and asked for again
BATCH_SECONDS, RECOUNT_SECONDS = 0.1, 0.05  # in one step, so that the page keeps up
SHOW_EVERY = 0.2  # seconds at least, as the whole summary goes to every page
LOOK_EVERY = 2.0  # seconds, at the disk


@dataclass
class Seen:
    """What is known of a box just now. None of it is stored."""

    asker: Asker
    is_online: bool = False
    table: dict[str, Any] | None = None
    refused: int = 0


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
        session = f"shutbox-league-{log.box_name(self._db)}"
        self._connection = Connection(
            settings.of(MqttSettings),
            TOPICS,
            lambda: self.wake(),
            say,
            session=session,
            most_waiting=MOST_WAITING,
        )
        self._sum_up()

    def tonight(self) -> str:
        """The league has a network, so its clock is trusted."""
        return str((datetime.now() - self._settings.night_ends).date())

    def _open(self) -> None:
        def connect() -> sqlite3.Connection:
            return games.enter_context(contextlib.closing(database.connect(self.folder)))

        self._opened.close()
        self._opened.callback(database.lock(self.folder).close)
        games = self._opened.enter_context(contextlib.ExitStack())
        try:
            self._db = connect()
            database.check(self._db)
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
            games.close()  # Windows would not rename them otherwise
            self._say(words.LEAGUE_DAMAGED(path=database.set_aside(self.folder)))
            self._db = connect()
        # What a power cut undoes, the boxes still have.
        self._db.execute("PRAGMA synchronous = NORMAL")
        histories.set_up(self._db)
        self._files = database.identity(self.folder)
        self._unscrubbed = {""}  # the last run may have been cut off just after a removal
        self._turns = {box: turns for box, turns in histories.turns(self._db).items() if turns}
        for box in *self._turns, *self._seen:
            self._box(box).asker.due = -inf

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
                    self._say(words.LEAGUE_NOT_SAVING_IN(folder=self.folder, trouble=error))
                self._is_failing, self._files = True, ()
                due = self._retry_at = time.monotonic() + LOOK_EVERY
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
        if self._unscrubbed and not is_stale:
            self._scrub(db)
        if self._is_failing and db.total_changes:
            self._is_failing = False
            self._say(troubles.SAVING_AGAIN())
        if db.total_changes != changes:
            self._turns = histories.turns(db)
        due = self._ask()
        return -inf if connection.inbox or is_stale else due

    def _hear(self, box: str, topic: str, payload: bytes) -> None:
        try:
            has_room = box in self._seen or len(self._seen) < MOST_BOXES
            if not (BOX_NAME.fullmatch(box) and has_room):
                raise ValueError("no place for this box")
            match topic:
                case "event":
                    self._take(messages.event(messages.parsed(payload), box), box)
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
            self._seen[box] = Seen(Asker(box))
        return self._seen[box]

    def _hear_status(self, status: bytes, box: str) -> None:
        if status not in (b"online", b"offline", b""):
            raise ValueError("no such status")
        seen = self._box(box)
        seen.is_online, seen.asker.due = status == b"online", -inf
        if not status:  # it has given that name up
            seen.table = None
            if not histories.turns(self._db).get(box):
                del self._seen[box]

    def _take(self, event: Event, box: str) -> None:
        self._box(box).asker.hear(self._db, event, self.tonight(), time.monotonic())
        self._note_erasures(event)

    def _note_erasures(self, event: Event) -> None:
        if event["type"] in ("name_removed", "history_began"):
            self._unscrubbed.add(event["box"])

    def _scrub(self, db: sqlite3.Connection) -> None:
        """Once those boxes have been read again, or have gone."""
        waits = (self._seen.get(box) for box in self._unscrubbed)
        is_read = not any(seen and seen.is_online and seen.asker.is_behind for seen in waits)
        if is_read and database.scrub(db):
            self._unscrubbed.clear()

    def _read_page(self, page: dict[str, Any], box: str) -> None:
        asker, now, events = self._box(box).asker, time.monotonic(), []
        for value in page["events"]:
            try:
                events.append(messages.event(value, box))
                self._note_erasures(events[-1])
            except ValueError:
                self._refuse(box)
        had_a_twin = now < asker.twins_until
        asker.read(self._db, page | {"events": events}, self.tonight(), now)
        if now < asker.twins_until and not had_a_twin:
            self._say(words.TWINS(box=box))

    def _ask(self) -> float:
        now = time.monotonic()
        online = {box: seen.asker for box, seen in self._seen.items() if seen.is_online}
        for box, asker in online.items():
            if now >= asker.due:
                self._connection.publish(f"shutbox/{box}/ask", asker.question(self._db, now))
        return min((asker.due for asker in online.values()), default=inf)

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
                "conflict": now < seen.asker.twins_until,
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
        return now + LOOK_EVERY
