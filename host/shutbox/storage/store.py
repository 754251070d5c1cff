"""The running box's store. It is a worker, so that no flap waits for the disk."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from shutbox.errors import Failure
from shutbox.game import Rules
from shutbox.odds.review import Expectations
from shutbox.referee.commands import Post, PostFeats, PostLeaders, PostRegulars, Saved
from shutbox.referee.sheet import Entry, Started, Stored, TableSet
from shutbox.referee.view import Feats, Leaders
from shutbox.storage import database, feats, log, names, nights, records, regulars, removals
from shutbox.storage.archive import Archive
from shutbox.storage.clock import CLOCK_FILE, Clock, this_computer
from shutbox.storage.salvage import Spare
from shutbox.storage.upkeep import Correction, Upkeep
from shutbox.table.commands import Command, Forget
from shutbox.table.notice import Notice
from shutbox.table.table import Game
from shutbox.words import damage, notices, troubles
from shutbox.worker import Store

LOOK_EVERY = 2.0  # seconds between tries of a failed disk, and looks at the clock
NEWS_SHOWN = 10 * 60
QUICKLY_SCRUBBED = 5 * 10**6  # bytes; larger games wait until no match is on


class SqliteStore(Store):
    name, patience = "storage", 3.0

    def __init__(
        self,
        folder: Path,
        now: Callable[[], float] = time.monotonic,
        clock: Clock | None = None,
        spares: Callable[[Path], list[Spare]] = lambda folder: [],
    ) -> None:
        """Damaged games are repaired from the `spares` of their folder, the newest first."""
        super().__init__()
        self.folder, self._now, self.clock = folder, now, clock or Clock(this_computer())
        self.clock.go_on_from(self.kept(CLOCK_FILE))
        self._archive = Archive(folder, lambda: self.clock.stamp().time, spares)
        self._upkeep = Upkeep(folder, self.clock)
        self._inbox: deque[tuple[list[Entry | TableSet], int]] = deque()
        self._restores: deque[tuple[Path, Callable[[Stored], None], Future[None]]] = deque()
        self._notes: dict[str, dict[str, Any]] = {}  # waiting to be written
        self._leaders: dict[Game, Leaders] = {}
        self._regulars: tuple[str, ...] = ()
        self._forgotten: frozenset[str] | None = None
        self.scrubbed: frozenset[str] = frozenset()  # removed names that the games hold no trace of
        self.count: dict[str, Any] = {}  # of the games as they are now
        self.on_scrubbed: Callable[[], None] = lambda: None
        self.on_logged: list[Callable[[], None]] = []  # told when the log may have changed
        self.on_records: list[Callable[[sqlite3.Connection, str], None]] = []  # and tonight
        self.on_restored: list[Callable[[], None]] = []  # told once the notes are restored too
        self.given_name: Callable[[], str] = lambda: ""  # for events, in place of the stored one
        self.is_at_rest = False  # whether there are games, all saved and checked, and none is on
        self._read_when: object = None
        self._clock_kept: object = None
        self._scrub_at = -inf
        self._logged = "", 0  # the history, and the last event that its readers know of
        self._is_stale = False  # what was last read from the games
        self._feats = Feats()
        self._retry_at = -inf
        self._failing = self._all_reviewed = self._is_checked = self._was_stopped = False

    def open(self) -> Stored:
        return self._archive.open(self.clock.stamp())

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

    def tonight(self, db: sqlite3.Connection) -> str:
        return nights.tonight(db, self.clock.stamp())

    def last_seen(self, db: sqlite3.Connection) -> int:
        """The last event that may be told. From any thread."""
        last = log.last_seq(db)  # first, as a throw is in the air before it is written
        return min(last, self._logged[1]) if self.is_in_the_air else last

    def correct(self, correction: Correction) -> Future[None]:
        """It is given the games inside a transaction, and is done once its chores are."""
        done = self._upkeep.ask(correction)
        self.wake()
        return done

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
        self._keep_the_clock()
        entries, is_busy = self._write(), False
        self._all_reviewed &= not archive.is_behind and not any(e.ended_match for e in entries)
        self._is_stale |= any(e.changes_records or isinstance(e.event, Started) for e in entries)
        if db := archive.db:
            with archive.guarded():
                is_busy = self._upkeep.step(db)
                self._is_stale |= is_busy
                if not self.is_in_the_air:
                    self._tell_of_the_log(db)
                    self._read(db)
                if is_busy:
                    self.is_at_rest = False
                    return self._now()
                self._scrub(db)
                if not self._all_reviewed:
                    self._all_reviewed = records.review_turns(db, self._expectations)
        else:
            self._upkeep.give_up(database.unusable(self.folder, OSError(archive.trouble)))
        # In idle moments, as start-up must not grow with the database. SQLite is slow to give way,
        # so once a throw has had to stop the check, it waits for the match's end.
        if not self._is_checked and not (self._was_stopped and archive.has_a_match_on):
            self._is_checked = archive.check(lambda: bool(self._inbox))
            self._was_stopped = not self._is_checked
        if archive.is_behind:
            self._write()  # which salvages the games, if they have just been found damaged
        is_saved = self._is_checked and not archive.is_behind and not archive.has_a_match_on
        self.is_at_rest = is_saved and not self._is_stale and bool(self._leaders)
        return self._now() + LOOK_EVERY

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
            raise Failure(damage.DISK_FAILED(error=self._archive.trouble))
        self._archive.restore(games, self.clock.stamp(), resume)
        self._read_when, self._all_reviewed, self.is_at_rest = None, False, False
        self._upkeep.start_again()
        self._write()

    def _keep_the_clock(self) -> None:
        """So that a box that starts again in this boot still knows the time."""
        self.clock.look()
        kept = self.clock.as_json()
        gist = kept["source"], kept["zone"], kept["power_on"] // 600, self.clock.stamp().night
        if kept["source"] and gist != self._clock_kept:
            self._clock_kept, self._notes[CLOCK_FILE] = gist, kept

    def _scrub(self, db: sqlite3.Connection) -> None:
        unfinished = removals.unfinished(self.folder) & (self._forgotten or frozenset())
        if unfinished <= self.scrubbed:
            return
        is_quick = database.size(self.folder) < QUICKLY_SCRUBBED
        if self._now() >= self._scrub_at and (is_quick or not self._archive.has_a_match_on):
            if database.scrub(db):
                self.scrubbed |= unfinished
                self.on_scrubbed()
            else:
                self._scrub_at = self._now() + (LOOK_EVERY if is_quick else NEWS_SHOWN)

    def _write(self) -> list[Entry]:
        archive, batches = self._archive, [self._inbox.popleft() for _ in range(len(self._inbox))]
        events = [event for batch, _number in batches for event in batch]
        try:
            if events:
                archive.add(events, self.clock.stamp())
            has_work = archive.is_behind or archive.has_lost_its_files()
            if has_work and self._now() >= self._retry_at:
                archive.write()
                self._retry_at = self._now() + LOOK_EVERY if archive.trouble else -inf
            self._tell_of_trouble()
        finally:
            if batches:  # saved, or else given up on for now, as the notice says
                self._submit(Saved(batches[-1][1]))
        for name in list(self._notes):
            database.write_note(self.folder / name, self._notes.pop(name))
        return [event for event in events if isinstance(event, Entry)]

    def _tell_of_trouble(self) -> None:
        archive = self._archive
        while archive.salvaged:
            aside, (kept, lost) = archive.salvaged.pop(0)
            self._is_checked = self._all_reviewed = False
            self._submit(Post("damage", damage.after_damage(kept, lost), NEWS_SHOWN))
            self._say(troubles.DAMAGE_KEPT_AS(path=aside))
            self._say(damage.what_was_lost(kept, lost))
            earlier = self.kept(database.DAMAGE).get("lost", 0)
            in_all = None if None in (earlier, lost) else earlier + lost
            self._notes[database.DAMAGE] = {"kept": kept, "lost": in_all}
        while archive.put_back:
            self._submit(Post("damage", Notice(notices.DELETED_SCORES_KEPT), NEWS_SHOWN))
            self._say(troubles.DELETED_KEPT_AS(path=archive.put_back.pop(0)))
        if bool(trouble := archive.trouble) != self._failing:
            self._failing = bool(trouble)
            self._submit(Post("disk", Notice(notices.NOT_SAVING) if trouble else None))
            line = troubles.NOT_SAVING_IN if trouble else troubles.SAVING_AGAIN
            self._say(line(folder=self.folder, trouble=trouble))

    def _tell_of_the_log(self, db: sqlite3.Connection) -> None:
        if (logged := (log.history(db), log.last_seq(db))) != self._logged:
            self._logged = logged
            for tell in list(self.on_logged):
                tell()

    def _read(self, db: sqlite3.Connection) -> None:
        when = db, (tonight := self.tonight(db))
        if when == self._read_when and not self._is_stale:
            return
        if (forgotten := names.forgotten(db)) != self._forgotten or when != self._read_when:
            self.scrubbed = frozenset()
        if forgotten != self._forgotten:
            self._submit(Forget(partial(names.is_among, forgotten)))
        leaders = records.all_leaders(db, tonight)
        recent, told = regulars.recent(db), feats.read(db, tonight)
        for read in self.on_records:
            read(db, tonight)
        self._read_when, self._forgotten, self._is_stale = when, forgotten, False
        self.count = self._archive.count(db)
        if recent != self._regulars:
            self._regulars = recent
            self._submit(PostRegulars(recent))
        if leaders != self._leaders:
            self._leaders = leaders
            self._submit(PostLeaders(leaders))
        if told != self._feats:
            self._feats = told
            self._submit(PostFeats(told))
