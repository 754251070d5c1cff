"""The running box's store. It is a worker, so that no flap waits for the disk."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, datetime
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from shutbox.errors import Failure
from shutbox.game import Rules
from shutbox.odds.review import Expectations
from shutbox.referee.commands import Command, Forget, Post, PostLeaders, PostRegulars, Saved
from shutbox.referee.sheet import Entry, Stored, TableSet
from shutbox.referee.table import Game
from shutbox.referee.view import Leaders, Notice
from shutbox.storage import database, log, names, nights, records, standings
from shutbox.storage.archive import Archive
from shutbox.storage.writing import Stamp
from shutbox.words import backup, notices, troubles
from shutbox.worker import Store

LOOK_EVERY = 2.0  # seconds between tries of a failed disk, and looks for the owner's changes
NEWS_SHOWN = 10 * 60


class SqliteStore(Store):
    name, patience = "storage", 3.0

    def __init__(
        self,
        folder: Path,
        clock: Callable[[], float] = time.monotonic,
        tonight: Callable[[], tuple[str, ...]] = nights.tonight,
    ) -> None:
        super().__init__()
        self.folder, self._clock, self.tonight = folder, clock, tonight
        self._archive = Archive(folder)
        self._inbox: deque[tuple[list[Entry | TableSet], int]] = deque()
        self._restores: deque[tuple[Path, Callable[[Stored], None], Future[None]]] = deque()
        self._notes: dict[str, dict[str, Any]] = {}  # waiting to be written
        self._leaders: dict[Game, Leaders] = {}
        self._regulars = PostRegulars((), ())
        self.forgotten: frozenset[str] | None = None
        self.times_restored = 0
        self.on_logged: list[Callable[[], None]] = []  # told when the log may have changed
        self.is_at_rest = False  # whether there are games, all saved and checked, and none is on
        self._read_when: object = None
        self._logged: object = None
        self._retry_at = -inf
        self._failing = self._all_reviewed = self._is_checked = self._was_stopped = False

    def open(self) -> Stored:
        return self._archive.open(self._stamp())

    def connect(
        self,
        submit: Callable[[Command], None],
        say: Callable[[str], None],
        expectations: Callable[[Rules], Expectations | None],
    ) -> None:
        self._submit, self._say, self._expectations = submit, say, expectations

    def save(self, events: list[Entry | TableSet], number: int) -> None:
        self._inbox.append((events, number))
        self.wake()

    def kept(self, name: str) -> dict[str, Any]:
        return database.read_note(self.folder / name)

    def keep(self, name: str, content: dict[str, Any]) -> None:
        self._notes[name] = content
        self.wake()

    def restore(self, games: Path, resume: Callable[[Stored], None]) -> Future[None]:
        """Puts that database in place of ours, unless `resume` refuses its match by raising."""
        done: Future[None] = Future()
        self._restores.append((games, resume, done))
        self.wake()
        return done

    def step(self) -> float:
        archive = self._archive
        while self._restores:
            games, resume, done = self._restores.popleft()
            try:
                self._restore(games, resume)
            except Exception as error:
                done.set_exception(error)
            else:
                done.set_result(None)
        entries = self._write()
        self._all_reviewed &= not archive.is_behind and not any(e.ended_match for e in entries)
        if db := archive.db:
            with archive.guarded():
                self._tell_of_the_log(db)
                self._read(db, any(entry.changes_records for entry in entries))
                if not self._all_reviewed:
                    self._all_reviewed = records.review_turns(db, self._expectations)
        # In idle moments, as start-up must not grow with the database. SQLite is slow to give way,
        # so once a throw has had to stop the check, it waits for the match's end.
        if not self._is_checked and not (self._was_stopped and archive.has_a_match_on):
            self._is_checked = archive.check(lambda: bool(self._inbox))
            self._was_stopped = not self._is_checked
            self._tell_of_trouble()
        is_saved = self._is_checked and not archive.is_behind and not archive.has_a_match_on
        self.is_at_rest = is_saved and bool(self._leaders)
        return self._clock() + LOOK_EVERY

    def check_again(self) -> None:
        self._is_checked = False
        self.wake()

    def close(self) -> None:
        self._retry_at = -inf
        self._write()
        self._archive.close()

    def _restore(self, games: Path, resume: Callable[[Stored], None]) -> None:
        self._write()
        if self._archive.is_behind:  # then some games are in no copy
            raise Failure(backup.DISK_FAILED(error=self._archive.trouble))
        self._archive.restore(games, self._stamp(), resume)
        self._read_when, self._all_reviewed, self.is_at_rest = None, False, False
        self.times_restored += 1
        self._write()

    def _stamp(self) -> Stamp:
        return Stamp(self.tonight()[0], datetime.now(UTC).isoformat(timespec="milliseconds"))

    def _write(self) -> list[Entry]:
        archive, batches = self._archive, [self._inbox.popleft() for _ in range(len(self._inbox))]
        events = [event for batch, _number in batches for event in batch]
        try:
            if events:
                archive.add(events, self._stamp())
            if archive.is_behind and self._clock() >= self._retry_at:
                archive.write()
                self._retry_at = self._clock() + LOOK_EVERY if archive.trouble else -inf
            self._tell_of_trouble()
        finally:
            if batches:  # saved, or else given up on for now, as the notice says
                self._submit(Saved(batches[-1][1]))
        for name in list(self._notes):
            database.write_note(self.folder / name, self._notes.pop(name))
        return [event for event in events if isinstance(event, Entry)]

    def _tell_of_trouble(self) -> None:
        archive = self._archive
        while archive.set_aside:
            aside, copy = archive.set_aside.pop(0)
            news = backup.RECOVERED if copy else notices.DAMAGE_SET_ASIDE
            self._submit(Post("damage", Notice(news), NEWS_SHOWN))
            self._say(troubles.DAMAGE_KEPT_AS(path=aside))
            if copy:
                self._say(backup.RECOVERED_FROM(path=copy))
        while archive.put_back:
            self._submit(Post("damage", Notice(notices.DELETED_SCORES_KEPT), NEWS_SHOWN))
            self._say(troubles.DELETED_KEPT_AS(path=archive.put_back.pop(0)))
        if bool(trouble := archive.trouble) != self._failing:
            self._failing = bool(trouble)
            self._submit(Post("disk", Notice(notices.NOT_SAVING) if trouble else None))
            line = troubles.NOT_SAVING_IN if trouble else troubles.SAVING_AGAIN
            self._say(line(folder=self.folder, trouble=trouble))

    def _tell_of_the_log(self, db: sqlite3.Connection) -> None:
        if (logged := (db, self.times_restored, log.last_seq(db))) != self._logged:
            self._logged = logged
            for tell in list(self.on_logged):
                tell()

    def _read(self, db: sqlite3.Connection, changed: bool) -> None:
        tonight = self.tonight()
        when = db, tonight, db.execute("PRAGMA data_version").fetchone()  # moves as others write
        if when == self._read_when and not changed:
            return
        forgotten = names.forgotten(db)
        if forgotten != self.forgotten:
            self._submit(Forget(partial(names.is_among, forgotten)))
            if self.forgotten is not None:  # we may have written it since the owner erased it
                with database.transaction(db):
                    names.erase(db)
        leaders = records.all_leaders(db, tonight)
        placings = tuple(standings.of_nights(db, tonight).placings)
        regulars = PostRegulars(standings.recent_names(db), placings)
        self._read_when, self.forgotten = when, forgotten
        if regulars != self._regulars:
            self._regulars = regulars
            self._submit(regulars)
        if leaders != self._leaders:
            self._leaders = leaders
            self._submit(PostLeaders(leaders))
