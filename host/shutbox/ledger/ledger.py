"""The running box's bookkeeper. It has a thread of its own, so that no flap waits for the disk."""

import contextlib
import logging
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from pathlib import Path
from typing import Protocol

from shutbox.game import Rules
from shutbox.language import _
from shutbox.ledger import database, names, nights, records, skill
from shutbox.ledger.archive import Archive
from shutbox.ledger.records import Leaders
from shutbox.referee.sheet import Entry, Sheet

LOOK_EVERY = 2.0  # seconds between tries of a failed disk, and looks for the owner's changes
NEWS_SHOWN = 10 * 60

log = logging.getLogger(__name__)


class Listener(Protocol):
    def saved(self, count: int) -> None: ...
    def post(self, topic: str, notice: str, seconds: float = inf) -> None: ...
    def post_records(self, records: Mapping[Rules, int]) -> None: ...
    def forget(self, is_unwanted: Callable[[str], bool]) -> None: ...


class Ledger:
    def __init__(
        self,
        folder: Path,
        say: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
        tonight: Callable[[], tuple[str, ...]] = nights.tonight,
    ) -> None:
        self.watchers: list[Callable[[object], None]] = []  # called when the leaders change
        self._folder, self._say, self._clock, self._tonight = folder, say, clock, tonight
        self._archive = Archive(folder)
        self._inbox: queue.SimpleQueue[list[Entry] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="ledger", daemon=True)
        self._leaders: dict[Rules, Leaders] = {}
        self._forgotten: frozenset[str] | None = None
        self._read_when: object = None
        self._retry_at = -inf
        self._failing = self._all_reviewed = False

    def open(self) -> Sheet | None:
        """Returns the match to resume, or the one whose result was showing."""
        return self._archive.open(self._tonight()[0])

    def attach(self, listener: Listener, solver: skill.Solver) -> None:
        self._listener, self._solver = listener, solver

    def start(self) -> None:
        self._thread.start()

    def save(self, entries: list[Entry]) -> None:
        self._inbox.put(entries)

    def leaders(self, rules: Rules) -> Leaders:
        return self._leaders.get(rules.of_a_turn, Leaders())

    def close(self) -> None:
        self._inbox.put(None)
        if self._thread.is_alive():
            self._thread.join(timeout=3)  # a hung disk must not keep the program from ending
        else:
            self._archive.close()

    def _run(self) -> None:
        entries: list[Entry] | None = []
        checked = False
        while entries is not None:
            try:
                self.step(entries)
                checked = checked or self.check()
            except Exception:
                log.exception("The ledger failed. Play goes on.")
            entries = []
            with contextlib.suppress(queue.Empty):
                entries = self._inbox.get(timeout=LOOK_EVERY)
        if self._archive.is_behind:
            self._archive.write()
        self._tell_of_trouble()
        self._archive.close()

    def check(self) -> bool:
        """In idle moments and not at start-up, which must not grow with the database."""
        finished = self._archive.check(lambda: not self._inbox.empty())
        self._tell_of_trouble()
        return finished

    def step(self, entries: list[Entry]) -> None:
        archive, tonight = self._archive, self._tonight()
        archive.add(entries, tonight[0])
        if archive.is_behind and self._clock() >= self._retry_at:
            archive.write()
            self._retry_at = self._clock() + LOOK_EVERY if archive.trouble else -inf
        self._tell_of_trouble()
        if entries:
            self._listener.saved(len(entries))  # or else given up on, as the notice says
        self._all_reviewed &= not archive.is_behind and not any(e.ended_match for e in entries)
        if db := archive.db:
            with archive.guarded():
                self._read(db, tonight, any(entry.changes_records for entry in entries))
                self._all_reviewed = self._all_reviewed or skill.catch_up(db, self._solver)

    def _tell_of_trouble(self) -> None:
        while self._archive.set_aside:
            self._listener.post("damage", _("Damaged scores set aside"), NEWS_SHOWN)
            detail = _("Stored games were damaged, and are kept as {path}.")
            self._say(detail.format(path=self._archive.set_aside.pop(0)))
        while self._archive.put_back:
            self._listener.post("damage", _("Deleted scores were kept"), NEWS_SHOWN)
            detail = _(
                "The stored games were deleted or replaced during play, and are kept as {path}. "
                "To erase or replace them, stop the box first."
            )
            self._say(detail.format(path=self._archive.put_back.pop(0)))
        trouble = self._archive.trouble
        if bool(trouble) != self._failing:
            self._failing = bool(trouble)
            self._listener.post("disk", _("Games are not being saved") if trouble else "")
            detail = _(
                "Games are not being saved in {folder}: {trouble}. Play goes on, and they will be "
                "saved once that folder has room and can be written."
            )
            again = _("Games are being saved again.")
            self._say(detail.format(folder=self._folder, trouble=trouble) if trouble else again)

    def _read(self, db: sqlite3.Connection, tonight: tuple[str, ...], changed: bool) -> None:
        when = db, tonight, db.execute("PRAGMA data_version").fetchone()  # moves as others write
        if when == self._read_when and not changed:
            return
        forgotten = names.forgotten(db)
        if forgotten != self._forgotten:
            self._listener.forget(partial(names.is_among, forgotten))
            if self._forgotten is not None:  # we may have written it since the owner erased it
                with database.transaction(db):
                    names.erase(db)
        leaders = {
            rules: records.leaders(db, id, tonight) for rules, id in records.games(db).items()
        }
        self._read_when, self._forgotten = when, forgotten
        if leaders != self._leaders:
            self._leaders = leaders
            bests = {
                rules: best.all_time[0].score for rules, best in leaders.items() if best.all_time
            }
            self._listener.post_records(bests)
            for watch in self.watchers:
                watch(leaders)
