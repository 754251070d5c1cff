"""Getting entries onto a disk that may be full, read-only or damaged, and never raising for it."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from shutbox.errors import Failure
from shutbox.referee.sheet import Entry, Event, Started, Stored, TableSet, replayed
from shutbox.storage import database, log, salvage, writing
from shutbox.storage.clock import Stamp

LONGEST_BACKLOG = 20_000  # entries, which is some nights of play; then the oldest matches go
LARGEST_AT_THE_START = 20 * 10**6  # bytes; larger games are salvaged once the box is playing
MOST_SALVAGES = 3  # with no clean check between them, as the fault may be ours


class Repair(NamedTuple):
    outcome: salvage.Outcome
    lacks_the_match: bool  # that is on, which is written again from memory


class Archive:
    def __init__(
        self,
        folder: Path,
        now: Callable[[], str | None],
        spares: Callable[[Path], list[salvage.Spare]],
    ) -> None:
        self._spares = spares
        self.db: sqlite3.Connection | None = None
        self.trouble = ""  # why nothing can be written just now
        self.salvaged: list[tuple[Path, salvage.Outcome]] = []  # that nobody has been told of
        self.put_back: list[Path] = []  # likewise, copies of games that were deleted or replaced
        self._folder, self._now = folder, now
        self._is_damaged, self._salvages = False, 0
        self._repair: Repair | None = None  # that has yet to take the damaged games' place
        self._count: dict[str, Any] = {}  # as it was last written down
        self._match = 0  # the number of the one that is on
        self._restored: sqlite3.Connection | None = None  # games that are to take the place of ours
        self._files: tuple[int, ...] = ()  # their identity when they were opened
        self._deleted: sqlite3.Connection | None = None  # now the only way to those games
        self._lock: sqlite3.Connection | None = None
        self._backlog: list[tuple[Entry | TableSet, Stamp]] = []
        self._stored: list[tuple[Event, Stamp]] = []  # of the open match, should it need a new home
        self._written: int | None = None  # entries in the database, as far as we know

    def open(self, stamp: Stamp) -> Stored:
        """With the last match, unless it was abandoned. Raises only for another box."""
        entries: list[Entry] = []
        table = None

        def read(db: sqlite3.Connection) -> None:
            nonlocal entries, table
            entries, table = log.last_match(db), log.last_table(db)
            self._match = log.last_match_number(db)

        for _ in range(2):
            with self.guarded():
                read(self._connected())
            if not self._is_damaged or database.size(self._folder) > LARGEST_AT_THE_START:
                break
        if not self.db:  # a disk that cannot be written may still be read
            with contextlib.suppress(Failure), database.reading(self._folder) as db:
                read(db)
        self._remember((entry, stamp) for entry in entries)
        return log.to_resume(entries, table)

    def restore(self, path: Path, stamp: Stamp, resume: Callable[[Stored], None]) -> None:
        """Unless `resume` refuses, the next `write` puts these games in place of ours."""
        games = database.open_copy(path)
        try:
            entries = log.last_match(games)
            resume(log.to_resume(entries, log.last_table(games)))
        except BaseException:
            games.close()
            raise
        self._restored, self._backlog, self._stored, self._written = games, [], [], None
        self._remember((entry, stamp) for entry in entries)

    @property
    def is_behind(self) -> bool:
        return bool(self._backlog or self._restored) or not self.db

    @property
    def has_a_match_on(self) -> bool:
        return bool(self._stored)

    def has_lost_its_files(self) -> bool:
        try:
            return database.identity(self._folder) != self._files
        except OSError:
            return False  # the next write will say what is wrong

    def add(self, entries: list[Entry | TableSet], stamp: Stamp) -> None:
        self._backlog += [(entry, stamp) for entry in entries]
        if len(self._backlog) > LONGEST_BACKLOG and any(map(_starts_a_match, entries)):
            starts = (
                index for index, (entry, _) in enumerate(self._backlog) if _starts_a_match(entry)
            )
            self._backlog = self._backlog[next(filter(None, starts), 0) :]
            self._stored, self._written = [], None

    def write(self) -> None:
        for _ in range(2):  # the second time into the salvaged games, if the first found damage
            try:
                with self.guarded():
                    self._write(self._connected())
            except Failure as another_box:  # it came while our disk was failing
                self.trouble = str(another_box)
            except Exception as error:  # a fault of ours: the entries wait for the next try
                self.trouble = repr(error)
            if not self._is_damaged:
                return

    def _write(self, db: sqlite3.Connection) -> None:
        with database.transaction(db):
            written = writing.entries_written(db)
            if self._written is None:
                self._written = written
            # A commit that reported an error may have reached the disk all the same.
            for entry, stamp in self._backlog[max(written - self._written, 0) :]:
                writing.write(db, entry, stamp)
            written, self._match = writing.entries_written(db), log.last_match_number(db)
        self._remember(self._backlog)
        self._backlog, self._written, self.trouble = [], written, ""

    def count(self, db: sqlite3.Connection) -> dict[str, Any]:
        if (count := database.count(db)) != self._count:
            self._count = count
            database.write_note(self._folder / database.COUNT, count)
        return count

    def _remember(self, stored: Iterable[tuple[Entry | TableSet, Stamp]]) -> None:
        for entry, stamp in stored:
            if isinstance(entry, Entry):
                self._stored.append((entry.event, stamp))
                if entry.ended_match:
                    self._stored = []

    def check(self, is_wanted_elsewhere: Callable[[], bool]) -> bool:
        """Looks for damage in every page. Whether it got to the end."""
        if not (db := self.db):
            return False
        with self.guarded():
            db.set_progress_handler(is_wanted_elsewhere, 20_000)
            try:
                database.check(db)
                self._salvages = 0
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                    return False
                raise
            finally:
                db.set_progress_handler(None, 0)
        return True

    def close(self) -> None:
        for connection in filter(None, (self.db, self._deleted, self._restored, self._lock)):
            connection.close()

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Any use of `db` goes in here."""
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.trouble = str(error)
            db, self.db = self.db, None
            if db:
                database.close_untouched(db, self._folder)
            self._is_damaged |= database.is_damage(error)

    def _connected(self) -> sqlite3.Connection:
        if self._lock and self.has_lost_its_files():
            self._lock.close()
            self._lock, self._deleted, self.db = None, self.db or self._deleted, None
        self._lock = self._lock or database.lock(self._folder)
        if self._deleted:
            self.put_back.append(database.put_back(self._deleted, self._folder, self._files))
            self._deleted = None
            if self.put_back[-1].name != database.GAMES:
                self._write_the_match_again()
        if not self.db:
            if self._is_damaged and not (self._folder / database.SALVAGED).exists():
                self._salvage()
            if (self._folder / database.SALVAGED).exists():
                self._take_the_salvaged()
            self._is_damaged, has_a_wal = False, database.has_a_wal(self._folder)
            if database.is_emptied(self._folder) and self._spares(self._folder):
                raise database.Damaged("the database is empty")
            self.db = database.connect(self._folder)
            self._files = database.identity(self._folder)
            database.keep_time(self.db, self._now)
            self._look_for_a_loss(self.db, has_a_wal)
        if self._restored:
            database.keep_time(self._restored, self._now)
            database.overwrite(self.db, self._restored)
            self._restored.close()
            self._restored = None
            database.empty_the_wal(self.db)  # which is as large as the games
        return self.db

    def _look_for_a_loss(self, db: sqlite3.Connection, has_a_wal: bool) -> None:
        """SQLite drops all that follows a bad frame of its WAL, and says nothing."""
        was = database.read_note(self._folder / database.COUNT)
        is_ours, is_short = (
            was.get("history") == log.history(db),
            was.get("seq", 0) > log.last_seq(db),
        )
        if is_ours and is_short and has_a_wal:
            raise database.Damaged("its last events are missing")
        if was and (is_short or not is_ours) and not log.has_just_begun_a_history(db):
            with database.transaction(db):  # another file has been put here by hand
                log.begin_a_history(db)
                log.go_on_after(db, 0)

    def _salvage(self) -> None:
        folder, self._salvages = self._folder, self._salvages + 1
        if self._salvages > MOST_SALVAGES:
            raise OSError("the games are damaged again after each repair")
        count = database.read_note(folder / database.COUNT)
        spares = self._spares(folder)
        before = self._match if self._stored else salvage.ALL
        try:
            outcome = salvage.salvage(
                folder / database.GAMES, spares, count, folder / database.SALVAGED, before
            )
        except (Failure, OSError) as error:  # the disk may get better
            self._salvages -= 1
            raise OSError(str(error)) from error
        self._repair = Repair(outcome, lacks_the_match=before != salvage.ALL)

    def _take_the_salvaged(self) -> None:
        """On Windows this fails for as long as another program has the damaged games open."""
        aside = database.take_the_salvaged(self._folder)
        repair, self._repair = self._repair, None
        if repair:  # else it is from before a power cut
            self.salvaged.append((aside, repair.outcome))
            self._written, self.trouble = None, ""
            if repair.lacks_the_match:
                self._write_the_match_again()

    def _write_the_match_again(self) -> None:
        if self._restored:  # it is among those games
            return
        entries = replayed(event for event, _ in self._stored)
        self._backlog[:0] = zip(entries, (stamp for _, stamp in self._stored), strict=True)
        self._stored, self._written, self.trouble = [], None, ""


def _starts_a_match(entry: Entry | TableSet) -> bool:
    return isinstance(entry, Entry) and isinstance(entry.event, Started)
