"""A box's own database, kept in memory. The page stores it whole after each change."""

import json
import sqlite3
import time
from collections.abc import Callable
from math import inf
from typing import Any

from shutbox.browser import Tell, records_file
from shutbox.game import Rules
from shutbox.odds.review import Expectations
from shutbox.referee.commands import Post, PostFeats, PostLeaders, PostRegulars, Saved
from shutbox.referee.sheet import Entry, Stored, TableSet
from shutbox.simulator.growing_box import FLAPS_FILE
from shutbox.storage import database, feats, log, records, regulars, schema, writing
from shutbox.storage.clock import Clock, Laptop
from shutbox.table.commands import Command
from shutbox.table.notice import Notice
from shutbox.words import notices
from shutbox.worker import Store

NEWS_SHOWN = 60


class BrowserStore(Store):
    name = "storage"

    def __init__(self, tell: Tell, games: bytes, notes: str) -> None:
        super().__init__()
        self._tell, self._notes = tell, json.loads(notes or "{}")
        self._inbox: list[Entry | TableSet] = []
        self._number, self._is_stale, self._was_damaged = 0, True, False
        self._may_write, self._clock = True, Clock(Laptop())
        self._of_a_later_version = b""
        try:
            self._db = _opened(games)
        except schema.TooNew:  # the site has gone back a version, and may go forward again
            self._db, self._may_write = _opened(b""), False
            self._of_a_later_version = games
        except sqlite3.Error:
            tell("keep", f"set aside {self._clock.stamp().night}", games)
            self._db, self._was_damaged = _opened(b""), True
        self.stored = log.to_resume(log.last_match(self._db), log.last_table(self._db))

    def open(self) -> Stored:
        return self.stored

    def connect(
        self,
        submit: Callable[[Command], None],
        say: Callable[[str], None],
        expectations: Callable[[Rules], Expectations | None],
    ) -> None:
        self._submit = submit
        if self._was_damaged:
            submit(Post("damage", Notice(notices.DAMAGE_SET_ASIDE), NEWS_SHOWN))

    def save(self, events: list[Entry | TableSet], number: int) -> None:
        self._inbox += events
        self._number = number
        self.wake()

    def saved(self, number: int, is_stored: bool) -> None:
        """The page's answer. After a refusal, the next save makes up for it."""
        is_stored = is_stored and self._may_write
        self._submit(Post("disk", None if is_stored else Notice(notices.NOT_SAVING)))
        self._submit(Saved(number))

    def as_a_file(self) -> tuple[str, bytes]:
        """Its name and its content."""
        games = self._of_a_later_version or self._db.serialize()
        return f"records-{time.strftime('%Y-%m-%d')}.shutbox", records_file.packed(games)

    def compared_with(self, file: bytes) -> tuple[int, int, bytes, str]:
        """Its matches and ours, then the games and notes for the page to store. Raises Unusable."""
        if not self._may_write:
            raise records_file.Unusable("outdated")
        found = records_file.unpacked(file)
        notes = json.dumps({FLAPS_FILE: {"down": sorted(found.down)}})
        return found.matches, records_file.matches_in(self._db), found.games, notes

    def kept(self, name: str) -> dict[str, Any]:
        return dict(self._notes.get(name, {}))

    def keep(self, name: str, content: dict[str, Any]) -> None:
        self._notes[name] = content
        if self._may_write:
            self._tell("keep", "notes", json.dumps(self._notes))

    def step(self) -> float:
        db, (events, self._inbox) = self._db, (self._inbox, [])
        if events:
            stamp = self._clock.stamp()._replace(time=None)
            with database.transaction(db):
                for event in events:
                    writing.write(db, event, stamp)
                log.keep_only_the_last(db)
            if self._may_write:
                self._tell("save", self._number, db.serialize())
            else:
                self.saved(self._number, is_stored=False)
        self._is_stale |= any(isinstance(e, Entry) and e.changes_records for e in events)
        if self._is_stale and not self.is_in_the_air:
            self._is_stale, tonight = False, self._clock.stamp().night
            self._submit(PostLeaders(records.all_leaders(db, tonight)))
            self._submit(PostFeats(feats.read(db, tonight)))
            self._submit(PostRegulars(regulars.recent(db)))
        return inf


def _opened(games: bytes) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    if games:
        db.deserialize(games)
        database.check(db)
    schema.migrate(db)
    return db
